package io.etcdadmission.apiserver;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A Java type that can be served. Its JSON leaves out {@code apiVersion} and {@code kind}, which the kit adds. It gains
 * more by implementing the interfaces here, with itself as {@code T}.
 */
public interface ApiObject {
    ObjectMeta metadata();

    /** Its status is written through the subresource {@code status}, and in no other way. */
    interface WithStatus<T, S> {
        @Nullable
        S status();

        T withStatus(@Nullable S status);
    }

    /** It has the subresource {@code scale}. */
    interface WithScale<T> {
        int wantedReplicas();

        int observedReplicas();

        T withReplicas(int replicas);
    }

    interface WithSubresources<T extends ApiObject> {
        /** Asked once, of an instance whose fields are all null. */
        List<Subresource<T, ?>> subresources();
    }

    /** They apply to whatever is read, from a request or from storage. */
    interface WithDefaults<T> {
        T withDefaults();
    }
}
