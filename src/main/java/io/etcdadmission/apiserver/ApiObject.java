package io.etcdadmission.apiserver;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A Java type that can be served. Its JSON leaves out {@code apiVersion} and {@code kind}, which the kit adds. A type
 * gains more features by implementing the nested interfaces, with itself as {@code T}.
 */
public interface ApiObject {
    ObjectMeta metadata();

    /** A type whose status can be written only through the subresource {@code status}. */
    interface WithStatus<T, S> {
        @Nullable
        S status();

        T withStatus(@Nullable S status);
    }

    /** A type that has the subresource {@code scale}. */
    interface WithScale<T> {
        int wantedReplicas();

        int observedReplicas();

        T withReplicas(int replicas);
    }

    interface WithSubresources<T extends ApiObject> {
        /** Returns the type's subresources. It is called once, on an instance whose fields are all null. */
        List<Subresource<T, ?>> subresources();
    }

    /** A type with defaults, which apply to every object that is read from a request or from storage. */
    interface WithDefaults<T> {
        T withDefaults();
    }
}
