package io.etcdadmission.apiserver;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.objenesis.ObjenesisStd;

/** Derives a type's handler, subresources and status handling from the interfaces that it implements. */
@SuppressWarnings("unchecked") // each interface has the type itself as T
public final class Traits {
    private Traits() {}

    /** Returns an instance of the type if the type is a handler, or else a handler with no verbs. */
    static <T extends ApiObject> Handler<T> ownHandler(Class<T> type) {
        return Handler.class.isAssignableFrom(type) ? (Handler<T>) blank(type) : new Handler<T>() {};
    }

    static <T extends ApiObject> List<Subresource<T, ?>> subresourcesOf(Resource<T> resource) {
        List<Subresource<T, ?>> all = new ArrayList<>(resource.subresources());
        Class<T> type = resource.type();
        if (ApiObject.WithSubresources.class.isAssignableFrom(type)) {
            all.addAll(((ApiObject.WithSubresources<T>) blank(type)).subresources());
        }
        if (ApiObject.WithScale.class.isAssignableFrom(type)) {
            all.add(new Subresource<T, Scale>(
                    "scale",
                    parent -> Scale.KIND,
                    object -> Scale.of(object.metadata(), (ApiObject.WithScale<T>) object),
                    (object, scale) -> ((ApiObject.WithScale<T>) object).withReplicas(scale.requireReplicas())));
        }
        if (ApiObject.WithStatus.class.isAssignableFrom(type)) {
            all.add(new Subresource<T, T>("status", parent -> parent, object -> object, Traits::withStatusOf));
        }
        return all;
    }

    /**
     * Returns the object with the status of {@code source}, or with no status if that is null. An object that is not
     * {@code WithStatus} is returned unchanged.
     */
    public static <T extends ApiObject> T withStatusOf(T object, @Nullable T source) {
        if (!(object instanceof ApiObject.WithStatus)) {
            return object;
        }
        Object status = source == null ? null : ((ApiObject.WithStatus<T, ?>) source).status();
        return ((ApiObject.WithStatus<T, Object>) object).withStatus(status);
    }

    private static <T> T blank(Class<T> type) {
        return new ObjenesisStd(false).newInstance(type);
    }
}
