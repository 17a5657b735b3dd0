package io.etcdadmission.apiserver.storage;

import com.fasterxml.jackson.annotation.JsonTypeName;
import io.etcdadmission.Fixtures;
import io.etcdadmission.apiserver.ApiObject;
import io.etcdadmission.apiserver.Kit;
import io.etcdadmission.apiserver.Resource;
import io.etcdadmission.apiserver.Subresource;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.util.List;
import java.util.Objects;

/** Test resources, one for each way of registering. */
final class Shop {
    static final String V2 = "/apis/shop.example/v2/namespaces/prod";
    static final String V1 = "/apis/shop.example/v1/namespaces/prod";
    static final String CRATES = V2 + "/crates";

    record Crate(ObjectMeta metadata, Spec spec, Status status)
            implements ApiObject,
                    ApiObject.WithStatus<Crate, Crate.Status>,
                    ApiObject.WithScale<Crate>,
                    ApiObject.WithDefaults<Crate>,
                    ApiObject.WithSubresources<Crate> {
        record Spec(int count, String colour) {}

        record Status(int packed) {}

        @Override
        public Crate withStatus(Status other) {
            return new Crate(metadata, spec, other);
        }

        @Override
        public int wantedReplicas() {
            return spec.count();
        }

        @Override
        public int observedReplicas() {
            return status == null ? 0 : status.packed();
        }

        @Override
        public Crate withReplicas(int replicas) {
            return new Crate(metadata, new Spec(replicas, spec.colour()), status);
        }

        @Override
        public Crate withDefaults() {
            Spec stated = Objects.requireNonNullElse(spec, new Spec(1, null));
            return new Crate(metadata, new Spec(stated.count(), Objects.toString(stated.colour(), "grey")), status);
        }

        @Override
        public List<Subresource<Crate, ?>> subresources() {
            Subresource<Crate, Paint> paint = Subresource.of(
                    "paint",
                    Paint.class,
                    crate -> new Paint(crate.metadata(), crate.spec().colour()));
            return List.of(
                    paint.writtenBy((crate, sent) ->
                            new Crate(crate.metadata(), new Spec(crate.spec().count(), sent.colour()), crate.status())),
                    Subresource.of(
                            "sample",
                            Paint.class,
                            crate -> new Paint(
                                    crate.metadata(), "like " + crate.spec().colour())));
        }
    }

    record Paint(ObjectMeta metadata, String colour) implements ApiObject {}

    /** The same in other words, and with no spec around them. */
    @JsonTypeName("Crate")
    record OldCrate(ObjectMeta metadata, int items, String color, Crate.Status status)
            implements ApiObject, ApiObject.WithStatus<OldCrate, Crate.Status> {
        static OldCrate of(Crate crate) {
            return new OldCrate(
                    crate.metadata(), crate.spec().count(), crate.spec().colour(), crate.status());
        }

        Crate toCrate() {
            return new Crate(metadata, new Crate.Spec(items, color), status);
        }

        @Override
        public OldCrate withStatus(Crate.Status other) {
            return new OldCrate(metadata, items, color, other);
        }
    }

    static final Resource<Crate> CRATE = Resource.namespaced("shop.example/v2", "crates", Crate.class);
    static final Resource<OldCrate> OLD_CRATE = Resource.namespaced("shop.example/v1", "crates", OldCrate.class);

    private Shop() {}

    static Storage storage(Store store) {
        return new Storage(store, Fixtures.MAPPER, Storage.Collector.RUNS);
    }

    /** With the default storage and strategy. */
    static Kit crates(Store store) {
        return Kit.serving(storage(store).keep(CRATE));
    }
}
