package io.etcdadmission.apiserver.storage;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.etcdadmission.apiserver.ApiObject;
import io.etcdadmission.apiserver.Resource;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Gives resources a handler that keeps their objects in a store. */
public final class Storage {
    /** Whether a garbage collector runs. If none does, a delete must not wait for one. */
    public enum Collector {
        RUNS,
        ABSENT
    }

    private final Store store;
    private final ObjectMapper mapper;
    private final Collector collector;
    private final Map<String, StoredObjects<?>> byResource = new HashMap<>();

    public Storage(Store store, ObjectMapper mapper, Collector collector) {
        this.store = store;
        this.mapper = mapper;
        this.collector = collector;
    }

    /** Stores the resource with the default strategy. A resource that already has a handler is returned unchanged. */
    public <T extends ApiObject> Resource<T> keep(Resource<T> resource) {
        return resource.hasHandler() ? resource : keep(resource, new Strategy<>() {});
    }

    public <T extends ApiObject> Resource<T> keep(Resource<T> resource, Strategy<T> strategy) {
        return keep(resource, strategy, UnaryOperator.identity());
    }

    /**
     * Stores the resource in the store that {@code adjust} returns. The function takes the shared store, and wraps it
     * or returns another store, which its owner must close.
     */
    public <T extends ApiObject> Resource<T> keep(Resource<T> resource, UnaryOperator<Store> adjust) {
        return keep(resource, new Strategy<>() {}, adjust);
    }

    public <T extends ApiObject> Resource<T> keep(
            Resource<T> resource, Strategy<T> strategy, UnaryOperator<Store> adjust) {
        StoredObjects<T> objects = new StoredObjects<>(resource, adjust.apply(store), mapper, strategy, collector);
        if (byResource.putIfAbsent(resource.fullName(), objects) != null) {
            throw new IllegalStateException(
                    resource.fullName() + " is stored already; keep its other versions with keepAs");
        }
        return resource.withHandler(objects);
    }

    /**
     * Serves another version of a stored resource, with the same objects and strategy. Both conversions must carry
     * every field over, or an update through this version loses data.
     */
    public <V extends ApiObject, T extends ApiObject> Resource<V> keepAs(
            Resource<T> stored, Resource<V> version, Function<V, T> toStored, Function<T, V> fromStored) {
        if (!version.fullName().equals(stored.fullName()) || version.isNamespaced() != stored.isNamespaced()) {
            throw new IllegalStateException(version.fullName() + " is no version of " + stored.fullName()
                    + "; give both one group, plural and scope");
        }
        StoredObjects<T> objects = objectsOf(stored);
        Function<V, T> converted = toStored.andThen(stored::defaulted);
        objects.codec().alsoRead(version, converted);
        return version.withHandler(new OtherVersion<>(objects, converted, fromStored.andThen(version::defaulted)));
    }

    /** Returns the stored objects of a resource that {@code keep} returned. */
    public static <T extends ApiObject> StoredObjects<T> objectsOf(Resource<T> kept) {
        if (kept.handler() instanceof StoredObjects<T> objects) {
            return objects;
        }
        throw new IllegalStateException(
                kept.fullName() + " is not stored in " + kept.version() + "; pass what keep returned");
    }
}
