package io.etcdadmission.cli;

import io.etcdadmission.check.FixMode;
import io.etcdadmission.etcd.Advice;
import picocli.CommandLine.Option;

/** The flags with which check repairs files. */
final class FixOptions {
    @Option(
            names = "--fix",
            description =
                    "Make the safe fixes in the files, and then report what is left. For standard input, print the mended text.")
    private boolean writes;

    @Option(names = "--diff", description = "Print what --fix would change as a unified diff, and write nothing.")
    private boolean showsDiff;

    @Option(
            names = "--unsafe-fixes",
            description = "With --fix or --diff, also make the fixes that guess at what you meant.")
    private boolean guesses;

    FixMode mode() {
        return new FixMode(writes || showsDiff, showsDiff, guesses ? Advice.Safety.GUESS : Advice.Safety.SAFE);
    }
}
