package io.etcdadmission.cli;

import io.etcdadmission.cli.report.Place;
import io.etcdadmission.cli.report.Report;
import io.etcdadmission.cluster.ClusterDocument;
import io.etcdadmission.cluster.Fields;
import io.etcdadmission.policy.Write;
import io.etcdadmission.text.UserText;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The commands have the same size limit as the webhook. */
final class ModelLimit {
    private ModelLimit() {}

    /** Returns whether the write's objects are within the limit, and reports a failure if they are not. */
    static boolean admits(Write write, @Nullable Place place, Report report) {
        ClusterDocument object = write.object();
        boolean fits = Stream.of(object, write.stored()).distinct().noneMatch(ClusterDocument::isTooLarge);
        if (!fits) {
            report.fail(
                    place,
                    UserText.plain(object.namespace() + "/" + object.text(Fields.NAME)) + " "
                            + ClusterDocument.TOO_LARGE);
        }
        return fits;
    }
}
