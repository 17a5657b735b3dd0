package io.etcdadmission.resources;

import io.etcdadmission.cluster.ClusterReader;
import io.etcdadmission.cluster.EtcdCluster;
import io.etcdadmission.extension.ReportsAndReviews;
import io.etcdadmission.forms.kstone.KstoneForm;
import io.etcdadmission.kubeclient.ListWatch;
import io.etcdadmission.kubeclient.ResourcePath;
import io.etcdadmission.policy.Policy;
import java.util.List;

/** Serves the API group {@code admission.etcd.tkestack.io} for the kstone EtcdClusters that an API server stores. */
public final class AdmissionGroup extends ReportsAndReviews {
    public static final ResourcePath CLUSTERS =
            new ResourcePath(EtcdCluster.GROUP, "v1alpha1", EtcdCluster.RESOURCE, "");

    /** The reports may take up to {@code maxBytes} of heap. */
    public AdmissionGroup(Policy policy, ClusterReader reader, ListWatch clusters, long maxBytes) {
        super(policy, reader, List.of(KstoneForm.FORM), form -> clusters, maxBytes);
    }
}
