package io.etcdadmission.cli;

import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.Fields;
import io.etcdadmission.policy.Write;
import io.etcdadmission.text.UserText;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The commands have the same size limit as the webhook. */
final class ModelLimit {
    private ModelLimit() {}

    /** Returns whether the write's objects are within the limit, and reports a failure if they are not. */
    static boolean admits(Write write, Consumer<String> failures) {
        ClusterDocument object = write.object();
        boolean fits = Stream.of(object, write.stored()).distinct().noneMatch(ClusterDocument::isTooLarge);
        if (!fits) {
            failures.accept(UserText.plain(object.namespace() + "/" + object.text(Fields.NAME)) + " "
                    + ClusterDocument.TOO_LARGE);
        }
        return fits;
    }
}
