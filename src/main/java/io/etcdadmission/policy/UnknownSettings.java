package io.etcdadmission.policy;

import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.document.Notice;
import io.etcdadmission.document.Sops;
import io.etcdadmission.etcd.InitialCluster;
import io.etcdadmission.etcd.Origin;
import io.etcdadmission.etcd.plan.Image;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.etcd.plan.UnseenSettings;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;

/** Tells the user what a document leaves unknown. */
public final class UnknownSettings {
    private UnknownSettings() {}

    /** Why an etcd of the document is unread: it is there, but none of its settings can be judged. */
    public static Optional<UnseenSettings> whyUnread(Form form, ClusterDocument document) {
        return form.plans(document).values().stream()
                .flatMap(plan -> plan.invocation().whyUnread().stream())
                .findFirst();
    }

    /** One note on all else that was not judged, with the way to have it judged. */
    public static Optional<Notice> noteOn(Form form, ClusterDocument document) {
        Set<String> clauses = new LinkedHashSet<>();
        Origin field = Origin.NONE;
        for (Plan plan : form.plans(document).values()) {
            Invocation invocation = plan.invocation();
            if (invocation.whyUnread().isEmpty()) {
                invocation.unseen().forEach(unseen -> clauses.add(unseen.toString()));
            }
            if (invocation.unseen().isEmpty() && hasUnknownMembers(plan)) {
                clauses.add(InitialCluster.FLAG
                        + " has a value that only the pod knows, so the members are not judged; write the list out");
            }
            if (!plan.image().candidates().isEmpty()) {
                clauses.add(onRelease(form, plan.image()));
                field = plan.image().versionField();
            }
        }
        if (!form.isShared() && Sops.hasSealed(document.written(FieldPath.ROOT))) {
            clauses.add(Sops.UNSEEN.toString());
        }
        return clauses.isEmpty()
                ? Optional.empty()
                : Optional.of(new Notice(
                        FieldPath.of(clauses.size() == 1 ? field : Origin.NONE), String.join("; ", clauses)));
    }

    private static boolean hasUnknownMembers(Plan plan) {
        return plan.invocation()
                .on(plan.image().likeliest())
                .setting(InitialCluster.FLAG)
                .filter(list -> list.isFromUser() && !list.isLiteral() && !list.isBlanked())
                .isPresent();
    }

    private static String onRelease(Form form, Image image) {
        return (image.version().isEmpty()
                        ? "the release of etcd is not stated"
                        : quoted(image.version()) + " does not tell the release of etcd for certain")
                + ", so only what fails on every release is denied; name the release with check --etcd-version"
                + (form.kind().isInClusters() ? " or the annotation " + Fields.ETCD_VERSION.leaf() : "");
    }
}
