package io.etcdadmission.report;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.InitialCluster;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.forms.container.EtcdStart;
import io.etcdadmission.policy.Form;
import io.etcdadmission.text.UserText;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What was read of a document's etcds.
 *
 * @param files those that hold its settings, with its own first
 */
public record Reading(List<Etcd> etcds, List<String> files) {
    public static final Reading NONE = new Reading(List.of(), List.of());

    /**
     * One container or service that runs etcd.
     *
     * @param name empty if the form has only one
     * @param size the members of its cluster, or 0 if that is not known
     */
    record Etcd(String name, Optional<Release> release, int size) {}

    public static Reading of(Form form, ClusterDocument document, List<String> files) {
        return new Reading(
                form.plans(document).entrySet().stream()
                        .filter(plan -> !plan.getKey().contains(EtcdStart.OTHER_WAY))
                        .map(plan ->
                                new Etcd(plan.getKey(), plan.getValue().image().release(), sizeOf(plan.getValue())))
                        .toList(),
                files);
    }

    private static int sizeOf(Plan plan) {
        Configuration configuration = plan.invocation().on(plan.image().likeliest());
        return plan.members().shareFlags()
                ? Math.max(plan.members().count(), plan.members().voters())
                : InitialCluster.in(configuration)
                        .map(InitialCluster::size)
                        .orElse(InitialCluster.isAbsentFrom(configuration) ? 1 : 0);
    }

    Stream<String> inWords(Form form) {
        return etcds.stream()
                .map(etcd -> (etcds.size() > 1 ? UserText.plain(etcd.name) + ": " : "") + "form " + form.name()
                        + ", release " + etcd.release.map(Release::number).orElse("unknown") + ", size "
                        + (etcd.size == 0 ? "unknown" : etcd.size) + ", from "
                        + UserText.oneLine(String.join(", ", files)));
    }

    void addTo(ObjectNode result) {
        etcds.forEach(etcd -> result.withArrayProperty("etcds")
                .addObject()
                .put("name", etcd.name)
                .put("release", etcd.release.map(Release::number).orElse(null))
                .put("size", etcd.size == 0 ? null : etcd.size));
        files.forEach(file -> result.withArrayProperty("files").add(file));
    }
}
