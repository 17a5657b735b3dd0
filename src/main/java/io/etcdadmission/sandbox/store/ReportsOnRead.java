package io.etcdadmission.sandbox.store;

import io.etcdadmission.apiserver.Call;
import io.etcdadmission.apiserver.Handler;
import io.etcdadmission.apiserver.storage.StoredObjects;
import io.etcdadmission.extension.EtcdClusterReport;
import java.util.Optional;
import java.util.function.Function;

/** Judges a stored cluster each time its report is read, so that the report reflects the latest write. */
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
