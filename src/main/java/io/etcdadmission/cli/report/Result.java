package io.etcdadmission.cli.report;

import io.etcdadmission.text.UserText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The outcome for one object.
 *
 * @param place null for a stored object
 * @param owner its controlling owner as an argument for kubectl, if it is stored and has one
 */
public record Result(
        @Nullable Place place,
        String namespace,
        String name,
        @Nullable String owner,
        List<Remark> remarks) {
    boolean has(Remark.Level level) {
        return remarks.stream().anyMatch(remark -> remark.level() == level);
    }

    /** A remark on one line that stands alone. */
    String describe(Remark remark) {
        return UserText.plain(namespace) + "/" + UserText.plain(name) + ": " + remark.field() + ": " + remark.message();
    }
}
