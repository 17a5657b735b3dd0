package io.etcdadmission.apiserver.storage;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import com.google.common.collect.Iterators;
import com.google.common.collect.Streams;
import io.etcdadmission.apiserver.ApiError;
import io.etcdadmission.apiserver.ApiObject;
import io.etcdadmission.apiserver.Call;
import io.etcdadmission.apiserver.Changes;
import io.etcdadmission.apiserver.Handler;
import io.etcdadmission.apiserver.Precondition;
import io.etcdadmission.apiserver.Resource;
import io.etcdadmission.apiserver.SchemaCheck;
import io.fabric8.kubernetes.api.model.DeleteOptions;
import io.fabric8.kubernetes.api.model.Preconditions;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Every verb of one resource, on a store. A write reads, decides, and stores only if nobody wrote in between. */
public final class StoredObjects<T extends ApiObject>
        implements Handler.Watcher<T>, Handler.Creator<T>, Handler.Updater<T>, Handler.Deleter<T> {
    private static final int READ_AT_ONCE = 100;
    private static final int NAMES_TO_TRY = 8;
    private static final Duration LONGEST_CONTENTION = Duration.ofSeconds(30);

    // Lists that run side by side hold the same copy of an entry.
    private final Interner<Store.Entry> listed = Interners.newWeakInterner();
    private final Resource<T> resource;
    private final Store store;
    private final Codec<T> codec;
    private final SchemaCheck schema;
    private final Strategy<T> strategy;
    private final Storage.Collector collector;

    StoredObjects(
            Resource<T> resource, Store store, ObjectMapper mapper, Strategy<T> strategy, Storage.Collector collector) {
        this.resource = resource;
        this.store = store;
        this.strategy = strategy;
        this.collector = collector;
        codec = new Codec<>(resource, mapper);
        schema = new SchemaCheck(mapper);
    }

    Codec<T> codec() {
        return codec;
    }

    @Override
    public Optional<T> get(Call call, String name) {
        return store.get(keyOf(call.namespace(), name)).map(codec::decode);
    }

    @Override
    public Listing<T> list(Call call, String after) {
        return snapshot(call, after, store.revision());
    }

    @Override
    public Listing<T> listAt(Call call, String after, long version) {
        return snapshot(call, after, requireReached(version));
    }

    private Listing<T> snapshot(Call call, String after, long revision) {
        Function<String, List<Store.Entry>> read =
                afterKey -> store.range(prefixOf(call), afterKey, READ_AT_ONCE, revision).stream()
                        .map(listed::intern)
                        .toList();
        Stream<List<Store.Entry>> parts = Stream.iterate(
                read.apply(root() + after),
                part -> !part.isEmpty(),
                part -> part.size() < READ_AT_ONCE
                        ? List.of()
                        : read.apply(part.get(part.size() - 1).key()));
        // With flatMap, an iterator would decode a whole part at once.
        Iterator<Store.Entry> entries =
                Iterators.concat(parts.map(List::iterator).iterator());
        return new Listing<>(Long.toString(revision), Streams.stream(entries).map(codec::decode));
    }

    @Override
    public Changes<T> watch(Call call, long afterVersion) {
        return store.watch(prefixOf(call), requireReached(afterVersion)).map(codec::decode);
    }

    private long requireReached(long version) {
        long newest = store.revision();
        if (version > newest) {
            throw ApiError.futureVersion(version, newest);
        }
        return version;
    }

    @Override
    public T create(Call call, T sent) {
        boolean isUnnamed = SystemFields.needsName(sent.metadata());
        for (int tries = 1; ; tries++) {
            if (isUnnamed) {
                SystemFields.generateName(sent.metadata());
            }
            T object = strategy.prepareForCreate(call, sent);
            MetadataRules.requireOnCreate(object.metadata());
            SystemFields.setForCreate(object.metadata());
            schema.require(object, null);
            strategy.validateCreate(call, object);
            Optional<T> created = insert(object, call.isDryRun());
            if (created.isPresent() || !isUnnamed || tries == NAMES_TO_TRY) {
                return created.orElseThrow(
                        () -> ApiError.alreadyExists(resource, object.metadata().getName()));
            }
        }
    }

    /** Stores an object from elsewhere as it is, bypassing the strategy. Returns false if its name is taken. */
    public boolean restore(T object, boolean isDryRun) {
        MetadataRules.requireOnRestore(object.metadata());
        SystemFields.fillGaps(object.metadata());
        return insert(object, isDryRun).isPresent();
    }

    private Optional<T> insert(T object, boolean isDryRun) {
        String key = keyOf(
                requireNonNullElse(object.metadata().getNamespace(), ""),
                object.metadata().getName());
        Optional<T> written = write(key, object, Store.ABSENT, isDryRun);
        return isDryRun && store.get(key).isPresent() ? Optional.empty() : written;
    }

    @Override
    public Optional<T> update(Call call, String name, UnaryOperator<T> change) {
        return untilUncontended(call, name, entry -> {
            T stored = codec.decode(entry);
            // The change gets a copy of its own, as metadata can be changed in place.
            T object = strategy.prepareForUpdate(call, change.apply(codec.decode(entry)), stored);
            MetadataRules.requireOnUpdate(object.metadata(), stored.metadata());
            SystemFields.setForUpdate(object.metadata(), stored.metadata(), !codec.haveEqualIntent(object, stored));
            schema.require(object, stored);
            strategy.validateUpdate(call, object, stored);
            if (SystemFields.isFinalized(object.metadata())) {
                return remove(entry, call) ? Optional.of(object) : Optional.empty();
            }
            return replace(entry, stored, object, call);
        });
    }

    @Override
    public Optional<Deleted<T>> delete(Call call, String name, DeleteOptions options) {
        Preconditions only = requireNonNullElse(options.getPreconditions(), new Preconditions());
        return untilUncontended(call, name, entry -> {
            T stored = codec.decode(entry);
            Precondition.require(only.getUid(), only.getResourceVersion(), resource, stored.metadata());
            strategy.validateDelete(call, stored);
            T object = codec.decode(entry);
            SystemFields.setForDelete(
                    object.metadata(), collector == Storage.Collector.RUNS ? options.getPropagationPolicy() : null);
            if (SystemFields.isFinalized(object.metadata())) {
                return remove(entry, call) ? Optional.of(new Deleted<>(stored, true)) : Optional.empty();
            }
            return replace(entry, stored, object, call).map(waiting -> new Deleted<>(waiting, false));
        });
    }

    /**
     * Retries while the attempt returns empty, meaning another writer came first. Returns empty if the object is
     * absent.
     */
    private <R> Optional<R> untilUncontended(Call call, String name, Function<Store.Entry, Optional<R>> attempt) {
        Instant deadline = Instant.now().plus(LONGEST_CONTENTION);
        while (Instant.now().isBefore(deadline)) {
            Optional<Store.Entry> entry = store.get(keyOf(call.namespace(), name));
            Optional<R> result = entry.flatMap(attempt);
            if (entry.isEmpty() || result.isPresent()) {
                return result;
            }
        }
        throw ApiError.conflict(resource, name, "other clients keep changing the object first; try again");
    }

    // A write that changes nothing gets no new version and no event, or controllers would wake themselves for ever.
    private Optional<T> replace(Store.Entry entry, T stored, T object, Call call) {
        return codec.areEqual(object, stored)
                ? Optional.of(stored)
                : write(entry.key(), object, entry.revision(), call.isDryRun());
    }

    private Optional<T> write(String key, T object, long expectedRevision, boolean isDryRun) {
        String value = codec.encode(object);
        OptionalLong revision = isDryRun ? OptionalLong.of(expectedRevision) : store.put(key, value, expectedRevision);
        return revision.isPresent()
                ? Optional.of(codec.decode(new Store.Entry(key, value, revision.getAsLong())))
                : Optional.empty();
    }

    private boolean remove(Store.Entry entry, Call call) {
        return call.isDryRun() || store.delete(entry.key(), entry.revision()).isPresent();
    }

    private String root() {
        return resource.fullName() + "/";
    }

    private String prefixOf(Call call) {
        return call.namespace().isEmpty() ? root() : keyOf(call.namespace(), "");
    }

    private String keyOf(String namespace, String name) {
        return root() + namespace + "/" + name;
    }
}
