package io.etcdadmission.cli;

import io.etcdadmission.source.UnreadPolicy;
import picocli.CommandLine.Option;

/** The flag of the commands that fail on an etcd that they cannot read. */
final class UnreadOptions {
    @Option(
            names = "--allow-unread",
            description =
                    "Give only a note for an etcd whose settings cannot be read, such as one that a script starts.")
    private boolean isAllowed;

    UnreadPolicy policy() {
        return new UnreadPolicy(isAllowed);
    }
}
