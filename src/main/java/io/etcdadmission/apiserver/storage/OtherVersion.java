package io.etcdadmission.apiserver.storage;

import io.etcdadmission.apiserver.ApiObject;
import io.etcdadmission.apiserver.Call;
import io.etcdadmission.apiserver.Changes;
import io.etcdadmission.apiserver.Handler;
import io.fabric8.kubernetes.api.model.DeleteOptions;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Serves a version that is not the stored one, by converting on the way in and out. */
record OtherVersion<V extends ApiObject, T extends ApiObject>(
        StoredObjects<T> objects, Function<V, T> toStored, Function<T, V> fromStored)
        implements Handler.Watcher<V>, Handler.Creator<V>, Handler.Updater<V>, Handler.Deleter<V> {
    @Override
    public Optional<V> get(Call call, String name) {
        return objects.get(call, name).map(fromStored);
    }

    @Override
    public Listing<V> list(Call call, String after) {
        return objects.list(call, after).map(fromStored);
    }

    @Override
    public Listing<V> listAt(Call call, String after, long version) {
        return objects.listAt(call, after, version).map(fromStored);
    }

    @Override
    public Changes<V> watch(Call call, long afterVersion) {
        return objects.watch(call, afterVersion).map(fromStored);
    }

    @Override
    public V create(Call call, V object) {
        return fromStored.apply(objects.create(call, toStored.apply(object)));
    }

    @Override
    public Optional<V> update(Call call, String name, UnaryOperator<V> change) {
        return objects.update(call, name, stored -> toStored.apply(change.apply(fromStored.apply(stored))))
                .map(fromStored);
    }

    @Override
    public Optional<Deleted<V>> delete(Call call, String name, DeleteOptions options) {
        return objects.delete(call, name, options)
                .map(deleted -> new Deleted<>(fromStored.apply(deleted.object()), deleted.isGone()));
    }
}
