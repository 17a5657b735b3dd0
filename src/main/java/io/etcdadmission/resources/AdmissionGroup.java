package io.etcdadmission.resources;

import io.etcdadmission.apiserver.ApiServer;
import io.etcdadmission.cluster.ClusterReader;
import io.etcdadmission.cluster.EtcdCluster;
import io.etcdadmission.kubeclient.Informer;
import io.etcdadmission.kubeclient.ListWatch;
import io.etcdadmission.kubeclient.ResourcePath;
import io.etcdadmission.policy.Policy;
import io.micrometer.core.instrument.MeterRegistry;

/** The group {@code admission.etcd.tkestack.io}, over the EtcdClusters of an API server. */
public final class AdmissionGroup implements AutoCloseable {
    static final String API_VERSION = "admission." + EtcdCluster.GROUP + "/v1alpha1";

    public static final ResourcePath CLUSTERS =
            new ResourcePath(EtcdCluster.GROUP, "v1alpha1", EtcdCluster.RESOURCE, "");

    private final Policy policy;
    private final ClusterReader reader;
    private final Informer<EtcdClusterReport> reports;

    /** The reports may take so many bytes of heap. */
    public AdmissionGroup(Policy policy, ClusterReader reader, ListWatch clusters, long maxBytes) {
        this.policy = policy;
        this.reader = reader;
        reports = new Informer<>(
                clusters,
                new Informer.Summaries<>(new Reporter(policy, reader)::reportOn, Reporter::bytesOf, maxBytes));
    }

    public void register(ApiServer.Builder server, MeterRegistry meters) {
        server.register(Reports.resource(reports::state))
                .register(Reviews.resource(policy, reader))
                .postStartHook("read-etcdclusters", reports::start);
        ViolationGauges.register(reports::state, policy.rules(), meters);
    }

    @Override
    public void close() {
        reports.close();
    }
}
