package io.etcdadmission.apiserver.storage;

import java.util.stream.IntStream;

class MemoryStoreTest extends StoreContract {
    @Override
    protected Store open() {
        return EmbeddedStore.inMemory();
    }

    @Override
    protected void forgetHistory() {
        IntStream.range(0, Store.BACKLOG_CHANGES).forEach(i -> set("filler/k", ""));
    }
}
