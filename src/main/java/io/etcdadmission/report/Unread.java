package io.etcdadmission.report;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.etcd.plan.UnseenSettings;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An etcd none of whose settings were judged.
 *
 * @param title the object's name, or empty
 * @param whyAllowed why it does not fail the run, in words that follow "as"
 */
public record Unread(@Nullable Place place, String title, UnseenSettings reason, Optional<String> whyAllowed) {
    static final String RULE = "settings-unread";

    public boolean failsTheRun() {
        return whyAllowed.isEmpty();
    }

    /** Leaves out the name, for a result that has one. */
    Remark asNote() {
        return new Remark(Remark.Level.NOTE, RULE, FieldPath.ROOT, place, message());
    }

    Failure asFailure() {
        return new Failure(place, (title.isEmpty() ? "" : title + ": ") + message(), true);
    }

    private String message() {
        return "this etcd is unread"
                + whyAllowed.map(why -> " (not blocking, as " + why + ")").orElse("") + ": " + reason
                + (failsTheRun() ? ", or pass --allow-unread" : "") + " [" + RULE + "]";
    }
}
