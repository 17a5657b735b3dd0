package io.etcdadmission.sandbox.store;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.admission.Hooks;
import io.etcdadmission.apiserver.ApiServer;
import io.etcdadmission.apiserver.Call;
import io.etcdadmission.apiserver.Column;
import io.etcdadmission.apiserver.Handler;
import io.etcdadmission.apiserver.Resource;
import io.etcdadmission.apiserver.SchemaCheck;
import io.etcdadmission.apiserver.Subresource;
import io.etcdadmission.apiserver.storage.Storage;
import io.etcdadmission.apiserver.storage.StoredObjects;
import io.etcdadmission.document.ClusterReader;
import io.etcdadmission.extension.EtcdClusterReport;
import io.etcdadmission.extension.Reporter;
import io.etcdadmission.extension.Reports;
import io.etcdadmission.extension.Reviews;
import io.etcdadmission.forms.kstone.EtcdCluster;
import io.etcdadmission.forms.kstone.KstoneForm;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.source.Listing;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;

/** EtcdClusters in the kit's own storage, in place of the CRD, with the reports on them. */
public final class ClusterStore {
    private final ObjectMapper mapper;
    private final Policy policy;
    private final ClusterReader reader;
    private final Reporter reporter;
    private final SchemaCheck schema;
    private final Resource<StoredCluster> clusters;

    ClusterStore(Storage storage, Hooks hooks, Policy policy, ClusterReader reader, ObjectMapper mapper) {
        this.mapper = mapper;
        this.policy = policy;
        this.reader = reader;
        reporter = new Reporter(KstoneForm.FORM, policy, reader);
        schema = new SchemaCheck(mapper);
        clusters = storage.keep(
                Resource.namespaced(EtcdCluster.API_VERSION, EtcdCluster.RESOURCE, StoredCluster.class)
                        .withShortNames(List.of("etcd"))
                        .withColumns(List.of(
                                Column.integer("Size", "The cluster's spec.size.", StoredCluster::wantedReplicas),
                                Column.text("Status", "The cluster's status.phase.", StoredCluster::phase)))
                        .withSubresources(List.of(Subresource.of("report", Reports.KIND, this::reportOn))),
                new ClusterAdmission(hooks, this::toJson));
    }

    public void register(ApiServer.Builder server) {
        server.register(clusters)
                .register(Reports.KIND.withHandler(new ReportsOnRead(Storage.objectsOf(clusters), this::reportOn)))
                .register(Reviews.resource(policy, reader));
    }

    /**
     * Stores a cluster, which must have metadata, without defaults or rules. Returns false if the name is taken.
     *
     * @param dropped takes each unknown field, which is left out as Kubernetes would
     */
    public boolean restore(ObjectNode json, boolean isDryRun, Consumer<String> dropped) {
        ObjectNode content = json.deepCopy().without(List.of("apiVersion", "kind"));
        StoredCluster cluster = schema.bind(content, StoredCluster.class, dropped);
        ObjectMeta metadata = cluster.metadata();
        metadata.setNamespace(StringUtils.defaultIfEmpty(metadata.getNamespace(), "default"));
        return Storage.objectsOf(clusters).restore(cluster, isDryRun);
    }

    private EtcdClusterReport reportOn(StoredCluster cluster) {
        return reporter.reportOn(toJson(cluster));
    }

    private ObjectNode toJson(StoredCluster cluster) {
        return mapper.<ObjectNode>valueToTree(cluster)
                .put("apiVersion", EtcdCluster.API_VERSION)
                .put("kind", EtcdCluster.KIND);
    }

    /** Judges a stored cluster each time its report is read, so that the report reflects the latest write. */
    private record ReportsOnRead(
            StoredObjects<StoredCluster> clusters, Function<StoredCluster, EtcdClusterReport> judge)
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
}
