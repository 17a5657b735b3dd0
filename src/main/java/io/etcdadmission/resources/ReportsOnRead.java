package io.etcdadmission.resources;

import io.etcdadmission.apiserver.Call;
import io.etcdadmission.apiserver.Handler;
import io.etcdadmission.apiserver.storage.StoredObjects;
import java.util.Optional;
import java.util.function.Function;

/** Judges stored clusters as their reports are asked for, so that a report shows the write just before it. */
record ReportsOnRead(StoredObjects<StoredCluster> clusters, Function<StoredCluster, EtcdClusterReport> judge)
        implements Handler.Getter<EtcdClusterReport>, Handler.Lister<EtcdClusterReport> {
    @Override
    public Optional<EtcdClusterReport> get(Call call, String name) {
        return clusters.get(call, name).map(judge);
    }

    @Override
    public Listing<EtcdClusterReport> list(Call call, String after) {
        return clusters.list(call, after).map(judge);
    }
}
