package io.etcdadmission.sandbox.store;

import io.etcdadmission.Fixtures;
import io.etcdadmission.admission.InProcess;
import io.etcdadmission.apiserver.ApiServer;
import io.etcdadmission.apiserver.Kit;
import io.etcdadmission.apiserver.storage.Storage;
import io.etcdadmission.apiserver.storage.Store;
import io.etcdadmission.policy.Policy;

/** Stored EtcdClusters, served without a port. */
public record ClusterKit(ClusterStore clusters, Kit kit) {
    public static final String ALL = "/apis/etcd.tkestack.io/v1alpha1/etcdclusters";
    public static final String PROD = "/apis/etcd.tkestack.io/v1alpha1/namespaces/prod/etcdclusters";

    public static ClusterKit on(Store store, Policy policy) {
        ClusterStore clusters = new ClusterStore(
                new Storage(store, Fixtures.MAPPER, Storage.Collector.ABSENT),
                InProcess.hooks(policy),
                policy,
                Fixtures.READER,
                Fixtures.MAPPER);
        ApiServer.Builder server = Kit.builder();
        clusters.register(server);
        return new ClusterKit(clusters, new Kit(server.build(Kit.OPEN, Kit.UNLIMITED)));
    }
}
