package io.etcdadmission.cli;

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

    boolean areWanted() {
        return writes || showsDiff;
    }

    boolean showsDiff() {
        return showsDiff;
    }

    Advice.Safety worst() {
        return guesses ? Advice.Safety.GUESS : Advice.Safety.SAFE;
    }

    /** Whether this run was asked to make such a fix. */
    boolean covers(Advice.Safety safety) {
        return areWanted() && safety.compareTo(worst()) <= 0;
    }
}
