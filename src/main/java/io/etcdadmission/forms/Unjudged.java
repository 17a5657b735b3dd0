package io.etcdadmission.forms;

import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.cluster.ClusterDocument;
import io.etcdadmission.cluster.FieldPath;
import io.etcdadmission.cluster.Fields;
import io.etcdadmission.cluster.Notice;
import io.etcdadmission.compatibility.Internal;
import io.etcdadmission.etcd.Origin;
import io.etcdadmission.etcd.plan.Image;
import io.etcdadmission.etcd.plan.Plan;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;

/** Tells the user what a document leaves unknown. */
@Internal
public final class Unjudged {
    private Unjudged() {}

    /** One note on all that was not judged, with the way to have it judged. */
    public static Optional<Notice> noteOn(Form form, ClusterDocument document) {
        Set<String> clauses = new LinkedHashSet<>();
        Origin field = Origin.NONE;
        for (Plan plan : form.plans(document).values()) {
            clauses.addAll(plan.invocation().unseen());
            if (!plan.image().candidates().isEmpty()) {
                clauses.add(onRelease(form, plan.image()));
                field = plan.image().versionField();
            }
        }
        return clauses.isEmpty()
                ? Optional.empty()
                : Optional.of(new Notice(
                        FieldPath.of(clauses.size() == 1 ? field : Origin.NONE), String.join("; ", clauses)));
    }

    private static String onRelease(Form form, Image image) {
        return (image.version().isEmpty()
                        ? "the release of etcd is not stated"
                        : quoted(image.version()) + " does not tell the release of etcd for certain")
                + ", so only what fails on every release is denied; name the release with check --etcd-version"
                + (form.kind().isInClusters() ? " or the annotation " + Fields.ETCD_VERSION.leaf() : "");
    }
}
