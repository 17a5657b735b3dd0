package io.etcdadmission.extension;

import io.etcdadmission.apiserver.ApiServer;
import io.etcdadmission.document.ClusterReader;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.forms.kstone.EtcdCluster;
import io.etcdadmission.forms.kstone.KstoneForm;
import io.etcdadmission.kubeclient.Informer;
import io.etcdadmission.kubeclient.ListWatch;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Policy;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** Serves the API group {@code admission.etcd.tkestack.io} for the clusters that an API server stores. */
final class ReportsAndReviews implements AutoCloseable {
    static final String API_VERSION = "admission." + EtcdCluster.GROUP + "/v1alpha1";

    private final Policy policy;
    private final ClusterReader reader;
    private final Map<Form, Informer<EtcdClusterReport>> informers = new LinkedHashMap<>();

    /** @param maxBytes the heap that reports may take, of which each form gets an equal share, to divide among its kinds */
    ReportsAndReviews(
            Policy policy, ClusterReader reader, List<Form> forms, Function<Form, ListWatch> clusters, long maxBytes) {
        this.policy = policy;
        this.reader = reader;
        List<Form> followed = Forms.inClusters(forms);
        for (Form form : followed) {
            long kinds = followed.stream()
                    .filter(other -> other.name().equals(form.name()))
                    .count();
            informers.put(
                    form,
                    new Informer<>(
                            clusters.apply(form),
                            new Informer.Summaries<>(
                                    new Reporter(form, policy, reader)::reportOn,
                                    Reporter::bytesOf,
                                    maxBytes / Forms.namesOf(followed).size() / kinds,
                                    object -> !form.isCoveredByOwner(object) && form.describesEtcd(object),
                                    policy::expiredExceptions)));
        }
    }

    void register(ApiServer.Builder server, MeterRegistry meters) {
        ReportSources reports = new ReportSources(informers.values().stream()
                .<Supplier<Informer.State<EtcdClusterReport>>>map(informer -> informer::state)
                .toList());
        boolean isKstoneAlone = informers.keySet().equals(Set.of(KstoneForm.FORM));
        server.register(isKstoneAlone ? Reports.resource(reports) : Reports.withFormColumn(Reports.resource(reports)))
                .register(Reviews.resource(policy, reader));
        informers.forEach((form, informer) -> server.postStartHook(
                "read-"
                        + (form.equals(KstoneForm.FORM)
                                ? form.kind().resource()
                                : form.kind().qualifiedResource()
                                        + (form.isShared() ? "-" + form.kind().version() : "")),
                informer::start));
        ViolationGauges.register(reports, policy.rules(), meters);
    }

    @Override
    public void close() {
        informers.values().forEach(Informer::close);
    }
}
