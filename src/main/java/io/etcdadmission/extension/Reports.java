package io.etcdadmission.extension;

import static java.util.Objects.requireNonNullElse;

import io.etcdadmission.apiserver.ApiError;
import io.etcdadmission.apiserver.Call;
import io.etcdadmission.apiserver.Column;
import io.etcdadmission.apiserver.Handler;
import io.etcdadmission.apiserver.Resource;
import io.etcdadmission.kubeclient.Informer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Serves the reports that an informer keeps, and only while they are current. */
public final class Reports implements Handler.Getter<EtcdClusterReport>, Handler.Lister<EtcdClusterReport> {
    /** The resource of reports, without a handler. */
    public static final Resource<EtcdClusterReport> KIND = Resource.namespaced(
                    ReportsAndReviews.API_VERSION, "etcdclusterreports", EtcdClusterReport.class)
            .withColumns(List.of(
                    Column.integer(
                            "Size",
                            "The cluster's spec.size.",
                            report -> report.status().size()),
                    Column.text(
                            "Version",
                            "The cluster's spec.version.",
                            report -> report.status().version()),
                    Column.integer(
                            "Denials",
                            "Findings that deny.",
                            report -> report.status().denials()),
                    Column.integer(
                            "Warnings",
                            "Findings that warn.",
                            report -> report.status().warnings()),
                    Column.text("Worst-Rule", "The rule to look at first.", Reports::worstRuleCell)))
            .withFields(Map.of(
                    "status.form",
                    report -> report.status().form(),
                    "status.allowed",
                    report -> String.valueOf(report.status().allowed()),
                    "status.version",
                    report -> requireNonNullElse(report.status().version(), ""),
                    "status.worstRule",
                    report -> requireNonNullElse(report.status().worstRule(), "")));

    private final Supplier<Informer.State<EtcdClusterReport>> informer;

    private Reports(Supplier<Informer.State<EtcdClusterReport>> informer) {
        this.informer = informer;
    }

    static Resource<EtcdClusterReport> resource(Supplier<Informer.State<EtcdClusterReport>> informer) {
        return KIND.withHandler(new Reports(informer));
    }

    static Resource<EtcdClusterReport> withFormColumn(Resource<EtcdClusterReport> reports) {
        List<Column<EtcdClusterReport>> columns = new ArrayList<>(reports.columns());
        columns.add(Column.text(
                "Form", "How the cluster is run.", report -> report.status().form()));
        return reports.withColumns(columns);
    }

    private static String worstRuleCell(EtcdClusterReport report) {
        return report.status().error() == null
                ? requireNonNullElse(report.status().worstRule(), "<none>")
                : "<not judged>";
    }

    @Override
    public Optional<EtcdClusterReport> get(Call call, String name) {
        return Optional.ofNullable(current().byKey().get(call.namespace() + "/" + name));
    }

    @Override
    public Listing<EtcdClusterReport> list(Call call, String after) {
        Informer.State<EtcdClusterReport> state = current();
        String prefix = call.namespace().isEmpty() ? "" : call.namespace() + "/";
        return new Listing<>(
                state.resourceVersion(),
                state.byKey().tailMap(after.compareTo(prefix) > 0 ? after : prefix, false).entrySet().stream()
                        .takeWhile(entry -> entry.getKey().startsWith(prefix))
                        .map(Map.Entry::getValue));
    }

    private Informer.State<EtcdClusterReport> current() {
        Informer.State<EtcdClusterReport> state = informer.get();
        Informer.Trouble trouble = state.trouble();
        if (trouble == null) {
            return state;
        }
        throw switch (trouble) {
            case LOADING ->
                ApiError.unavailable("the EtcdClusters are still being read; try again")
                        .passing();
            case NOT_SERVED ->
                ApiError.unavailable(
                        "this cluster has no EtcdCluster CRD; install the operator, or set the chart's crd.install");
            case TOO_LARGE ->
                ApiError.unavailable(
                        "the reports do not fit etcd-admission's memory; use its command audit, or give it more heap");
            case OUT_OF_TOUCH ->
                ApiError.unavailable(
                        "etcd-admission cannot read the EtcdClusters from kube-apiserver; try again, or see its log");
        };
    }
}
