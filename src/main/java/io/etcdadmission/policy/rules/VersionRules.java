package io.etcdadmission.policy.rules;

import static io.etcdadmission.cluster.Fields.VERSION;

import com.github.zafarkhaja.semver.Version;
import io.etcdadmission.cluster.Spec;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Severity;
import io.etcdadmission.policy.Write;
import io.etcdadmission.text.UserText;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

final class VersionRules {
    static final Rule VERSION_FORMAT = new Rule(
            "version-format",
            Severity.CORE,
            Scope.STATE,
            "A version that is not strict Semantic Versioning 2.0.",
            VersionRules::versionFormat);

    static final Rule VERSION_UNSUPPORTED = new Rule(
            "version-unsupported",
            Severity.HARMFUL,
            Scope.STATE,
            "A version whose major is not 3, or that has `+build`. There is no such image.",
            VersionRules::versionUnsupported);

    static final Rule VERSION_ADVISORY = new Rule(
            "version-advisory",
            Severity.ADVISORY,
            Scope.STATE,
            "3.5.0 to 3.5.5, whose members' data can diverge, and 3.4 or older, which get no more fixes.",
            VersionRules::versionAdvisory);

    /** A sound release to name in a fix. */
    static final String EXAMPLE = Release.newestOf(5).orElseThrow().toString();

    // A sound version with a prefix or stray invisible characters around it.
    private static final Pattern NEAR_MISS =
            Pattern.compile("[\\p{Z}\\p{C}]*[vV=]?((?:0|[1-9]\\d{0,8})(?:\\.(?:0|[1-9]\\d{0,8})){2})[\\p{Z}\\p{C}]*");

    private VersionRules() {}

    private static void versionFormat(Write write, Consumer<Fault> report) {
        Spec spec = write.object().spec();
        if (Constraints.isViolated(spec, VERSION)) {
            String version = spec.version();
            Matcher nearMiss = NEAR_MISS.matcher(version);
            report.accept(new Fault(
                    VERSION,
                    version.isEmpty() ? "no version is given" : UserText.quoted(version) + " is not a semantic version",
                    nearMiss.matches()
                            ? "write " + nearMiss.group(1)
                            : "write major.minor.patch with no leading zeros, such as " + example(write),
                    List.of(version)));
        }
    }

    private static void versionUnsupported(Write write, Consumer<Fault> report) {
        String text = write.object().spec().version();
        Version version = write.object().version().orElse(null);
        if (version == null) {
            return;
        }
        if (version.majorVersion() != 3) {
            report.accept(new Fault(
                    VERSION,
                    UserText.plain(text) + " is not etcd 3",
                    isStuckAbove(write)
                            ? StoredAdvice.inNewCluster(
                                    "the version cannot go down", "use a release such as " + EXAMPLE)
                            : "use a release such as " + example(write),
                    List.of(text)));
        } else if (version.buildMetadata().isPresent()) {
            report.accept(new Fault(
                    VERSION,
                    UserText.plain(text) + " cannot be an image's tag, which has no +",
                    "write " + UserText.plain(text.substring(0, text.indexOf('+'))),
                    List.of(text)));
        }
    }

    private static void versionAdvisory(Write write, Consumer<Fault> report) {
        String text = write.object().spec().version();
        Release release = write.object().release().orElse(null);
        if (release == null || !release.isBefore(5, 6)) {
            return;
        }
        String problem;
        if (release.isBefore(5, 0)) {
            problem = " is of a series that has reached its end of life";
        } else if (release.isBefore(5, 3)) {
            problem = " can lose committed writes on a member that is killed under load";
        } else {
            problem = " can leave members inconsistent after a crash in defragmentation, or a snapshot with auth on";
        }
        // Every old series is the same fault, so that a step towards a current one is never blocked as a new fault.
        report.accept(new Fault(
                VERSION,
                UserText.plain(text) + problem,
                () -> wayForward(write),
                List.of(release.isBefore(5, 0) ? problem : text)));
    }

    private static String wayForward(Write write) {
        if (!StoredAdvice.isOfStored(write)) {
            return WhatIf.advise("use " + EXAMPLE + " or later", write.object(), VERSION, EXAMPLE);
        }
        long minor = write.runningRelease().map(Release::minor).orElse(4L);
        long stated = write.stored().release().map(Release::minor).orElse(minor);
        if (minor < 4 && stated > minor) {
            return "give the members the image of that version first, and then go on to " + EXAMPLE
                    + " one minor at a time";
        }
        String next = UpgradeRules.newestOf(minor < 4 ? minor + 1 : Math.max(5, Math.max(minor, stated)));
        return WhatIf.advise(
                "use " + next + (minor < 4 ? " on the way to " + EXAMPLE : ""), write.object(), VERSION, next);
    }

    /** A version that the rules on a change let a cluster take. */
    static String example(Write write) {
        return write.hasRun()
                ? write.runningRelease()
                        .map(running -> "3." + running.minor() + "." + running.patch())
                        .orElse(EXAMPLE)
                : EXAMPLE;
    }

    private static boolean isStuckAbove(Write write) {
        return StoredAdvice.isOfStored(write)
                && write.runningRelease().isEmpty()
                && write.stored()
                        .version()
                        .filter(stored -> stored.majorVersion() > 3)
                        .isPresent();
    }
}
