package io.etcdadmission.cli;

import io.etcdadmission.cluster.EtcdCluster;
import io.etcdadmission.kubeclient.ApiFailure;
import io.etcdadmission.restmapper.ApiResource;
import io.etcdadmission.restmapper.GroupVersion;
import io.etcdadmission.restmapper.NoMatch;
import io.etcdadmission.restmapper.RestMapper;

/** Finds EtcdClusters in a cluster's discovery. */
final class EtcdClusterResource {
    private static final GroupVersion VERSION = GroupVersion.parse(EtcdCluster.API_VERSION);
    static final String NAME = EtcdCluster.RESOURCE + "." + EtcdCluster.GROUP;

    private EtcdClusterResource() {}

    static ApiResource find(RestMapper mapper) {
        try {
            return mapper.forKind(EtcdCluster.KIND, VERSION.group(), VERSION.version())
                    .first();
        } catch (NoMatch e) {
            throw new ApiFailure(
                    e.isCertain()
                            ? "the cluster does not serve " + NAME + " in " + VERSION.version()
                                    + "; install the CRD, or pass --context"
                            : String.valueOf(e.getMessage()));
        }
    }
}
