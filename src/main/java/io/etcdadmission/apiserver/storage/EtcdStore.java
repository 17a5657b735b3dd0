package io.etcdadmission.apiserver.storage;

import static io.etcdadmission.text.UserText.quoted;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import io.etcd.jetcd.ByteSequence;
import io.etcd.jetcd.KeyValue;
import io.etcd.jetcd.kv.TxnResponse;
import io.etcd.jetcd.op.Cmp;
import io.etcd.jetcd.op.CmpTarget;
import io.etcd.jetcd.op.Op;
import io.etcd.jetcd.options.DeleteOption;
import io.etcd.jetcd.options.GetOption;
import io.etcd.jetcd.options.OptionsUtil;
import io.etcd.jetcd.options.PutOption;
import io.etcdadmission.apiserver.ApiError;
import io.etcdadmission.apiserver.Changes;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.commons.lang3.math.NumberUtils;

/** A store under a prefix in etcd. It keeps nothing itself, so replicas can share one. It never compacts etcd. */
public final class EtcdStore implements Store {
    private final EtcdConnection etcd;
    private final String root;
    private final ByteSequence formatKey;
    private final EtcdStreams streams;
    // Every watcher of a change holds the same copy of it.
    private final Interner<Entry> watched = Interners.newWeakInterner();

    private EtcdStore(EtcdAccess access) {
        etcd = new EtcdConnection(access);
        streams = new EtcdStreams(etcd);
        // The /objects segment keeps these keys apart from kube-apiserver's, whatever the prefix is.
        root = access.prefix() + "/objects/";
        formatKey = bytes(access.prefix() + "/format");
    }

    /** Connects to etcd and checks the stored format. Fails with {@link UnusableStore}. */
    public static Store on(EtcdAccess access) {
        EtcdStore store = new EtcdStore(access);
        try {
            store.requireFormat("the prefix " + quoted(access.prefix()) + " in etcd");
            return store;
        } catch (ApiError | UnusableStore e) {
            store.close();
            throw new UnusableStore(String.valueOf(e.getMessage()));
        }
    }

    private void requireFormat(String where) {
        TxnResponse marked = etcd.callPatiently(kv -> kv.txn()
                .If(isAt(formatKey, ABSENT))
                .Then(Op.put(formatKey, bytes(Integer.toString(FORMAT)), PutOption.DEFAULT))
                .Else(Op.get(formatKey, GetOption.DEFAULT))
                .commit());
        long format = marked.isSucceeded()
                ? FORMAT
                : NumberUtils.toLong(
                        text(marked.getGetResponses().get(0).getKvs().get(0).getValue())
                                .strip());
        if (format > FORMAT) {
            throw UnusableStore.newer(where, format);
        }
        if (format < 1) {
            throw new UnusableStore(where + " holds something else; use another prefix");
        }
    }

    @Override
    public long revision() {
        return etcd.call(kv -> kv.get(formatKey)).getHeader().getRevision();
    }

    @Override
    public Optional<Entry> get(String key) {
        return etcd.call(kv -> kv.get(bytes(root + key))).getKvs().stream()
                .findFirst()
                .map(this::entryOf);
    }

    @Override
    public List<Entry> range(String prefix, String afterKey, int limit, long revision) {
        String first = afterKey.compareTo(prefix) < 0 ? prefix : afterKey + "\0";
        GetOption range = GetOption.builder()
                .withRange(OptionsUtil.prefixEndOf(bytes(root + prefix)))
                .withLimit(limit)
                .withRevision(revision)
                .build();
        return etcd.callAt(revision, kv -> kv.get(bytes(root + first), range)).getKvs().stream()
                .map(this::entryOf)
                .toList();
    }

    @Override
    public OptionalLong put(String key, String value, long expectedRevision) {
        return write(key, expectedRevision, Op.put(bytes(root + key), bytes(value), PutOption.DEFAULT));
    }

    @Override
    public OptionalLong delete(String key, long expectedRevision) {
        return write(key, expectedRevision, Op.delete(bytes(root + key), DeleteOption.DEFAULT));
    }

    private OptionalLong write(String key, long expectedRevision, Op write) {
        TxnResponse response = etcd.call(kv -> kv.txn()
                .If(isAt(bytes(root + key), expectedRevision))
                .Then(write)
                .commit());
        return response.isSucceeded() ? OptionalLong.of(response.getHeader().getRevision()) : OptionalLong.empty();
    }

    @Override
    public Changes<Entry> watch(String prefix, long afterRevision) {
        return new EtcdWatch(
                streams, bytes(root + prefix), stored -> watched.intern(entryOf(stored)), afterRevision, revision());
    }

    @Override
    public void requireWritable() {
        // The put never happens, but etcd still refuses it without a majority or past its quota.
        etcd.call(kv -> kv.txn()
                .If(isAt(formatKey, Long.MAX_VALUE))
                .Then(Op.put(formatKey, ByteSequence.EMPTY, PutOption.DEFAULT))
                .commit());
    }

    private static Cmp isAt(ByteSequence key, long revision) {
        return new Cmp(key, Cmp.Op.EQUAL, CmpTarget.modRevision(revision));
    }

    private Entry entryOf(KeyValue stored) {
        return new Entry(
                text(stored.getKey()).substring(root.length()), text(stored.getValue()), stored.getModRevision());
    }

    private static ByteSequence bytes(String text) {
        return ByteSequence.from(text, StandardCharsets.UTF_8);
    }

    private static String text(ByteSequence bytes) {
        return bytes.toString(StandardCharsets.UTF_8);
    }

    @Override
    public void close() {
        etcd.close();
    }
}
