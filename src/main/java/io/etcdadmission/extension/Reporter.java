package io.etcdadmission.extension;

import static io.etcdadmission.text.UserText.quoted;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.ClusterReader;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.policy.Finding;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Severity;
import io.etcdadmission.policy.Verdict;
import io.etcdadmission.policy.Write;
import io.etcdadmission.report.Remark;
import io.etcdadmission.text.Crashes;
import io.etcdadmission.text.UserText;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Judges a stored EtcdCluster as {@code audit} does, but without checking the Secrets and classes that it names. */
public final class Reporter {
    private static final Logger LOG = LoggerFactory.getLogger(Reporter.class);
    // Estimates of the heap that a report, and each finding or label, take in addition to their text.
    private static final int REPORT_BYTES = 700;
    private static final int ENTRY_BYTES = 150;

    private final Policy policy;
    private final ClusterReader reader;
    private final Comparator<Finding> worstFirst;

    private final Form form;

    public Reporter(Form form, Policy policy, ClusterReader reader) {
        this.form = form;
        this.policy = policy;
        this.reader = reader;
        Map<String, Severity> severities = policy.rules().stream().collect(Collectors.toMap(Rule::id, Rule::severity));
        worstFirst = Comparator.comparing(Finding::action)
                .thenComparing(finding -> Objects.requireNonNull(severities.get(finding.rule())));
    }

    /** Reports on one cluster. It never fails, so that one bad object cannot block the reports on the others. */
    public EtcdClusterReport reportOn(ObjectNode json) {
        ClusterDocument cluster = form.read(reader, json, "");
        ObjectMeta metadata = metadataOf(json.path("metadata"));
        try {
            if (cluster.isTooLarge()) {
                return report(metadata, cluster, Verdict.NONE, "it " + ClusterDocument.TOO_LARGE);
            }
            return report(metadata, cluster, policy.validate(Write.audit(form, cluster)), null);
        } catch (RuntimeException | StackOverflowError e) {
            LOG.error(
                    "failed to report on {}: {}",
                    quoted(metadata.getNamespace() + "/" + metadata.getName()),
                    Crashes.locate(e));
            return report(
                    metadata,
                    cluster,
                    Verdict.NONE,
                    "etcd-admission failed while judging it; report this with its line in the log");
        }
    }

    private EtcdClusterReport report(
            ObjectMeta metadata, ClusterDocument cluster, Verdict verdict, @Nullable String error) {
        // Only a shared kind needs its plan for these, and that plan cannot be made of an object that was not judged.
        Plan plan = form.isShared() && error == null
                ? Write.audit(form, cluster).planned().plan()
                : null;
        JsonNode size = cluster.written(
                plan == null
                        ? Fields.SPEC.field("size")
                        : FieldPath.of(plan.members().field()));
        String version = plan == null
                ? cluster.text(Fields.SPEC.field("version"))
                : plan.image().version();
        return new EtcdClusterReport(
                metadata,
                new EtcdClusterReport.Status(
                        form.name(),
                        form.kind().name(),
                        error == null && verdict.allowed(),
                        size.isInt() ? size.intValue() : null,
                        version.isEmpty() ? null : UserText.plain(version),
                        verdict.denials().size(),
                        verdict.warnings().size(),
                        verdict.findings().stream()
                                .min(worstFirst)
                                .map(Finding::rule)
                                .orElse(null),
                        Remark.ofFindings(verdict),
                        error));
    }

    // Annotations are left out, because kubectl apply keeps a copy of the whole spec in them.
    private static ObjectMeta metadataOf(JsonNode cluster) {
        ObjectMeta metadata = new ObjectMeta();
        metadata.setName(cluster.path("name").asText());
        metadata.setNamespace(cluster.path("namespace").asText());
        metadata.setResourceVersion(cluster.path("resourceVersion").textValue());
        metadata.setCreationTimestamp(cluster.path("creationTimestamp").textValue());
        cluster.path("labels").forEachEntry((key, value) -> metadata.getLabels().put(key, value.asText()));
        return metadata;
    }

    /** Estimates how much heap the report takes. */
    static int bytesOf(EtcdClusterReport report) {
        int bytes = REPORT_BYTES + 2 * report.metadata().getName().length();
        for (Map.Entry<String, String> label : report.metadata().getLabels().entrySet()) {
            bytes += ENTRY_BYTES + label.getKey().length() + label.getValue().length();
        }
        for (Remark finding : report.status().findings()) {
            bytes += ENTRY_BYTES
                    + finding.field().toString().length()
                    + finding.message().length();
        }
        return bytes;
    }
}
