package io.etcdadmission.policy.rules;

import static io.etcdadmission.cluster.Fields.VERSION;

import com.github.zafarkhaja.semver.Version;
import io.etcdadmission.cluster.Spec;
import io.etcdadmission.cluster.UserText;
import io.etcdadmission.cluster.Versions;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Severity;
import io.etcdadmission.policy.Write;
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

    static final Rule VERSION_DOWNGRADE = new Rule(
            "version-downgrade",
            Severity.CORE,
            Scope.CHANGE,
            "A version below the stored one, unless it is the one that the members run (the lowest, if they differ)."
                    + " An unreadable stored version is not compared.",
            VersionRules::versionDowngrade);

    static final String EXAMPLE = "3.5.33";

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
                            : "write major.minor.patch with no leading zeros, such as " + EXAMPLE,
                    List.of(version)));
        }
    }

    private static void versionDowngrade(Write write, Consumer<Fault> report) {
        Version wanted = Versions.parse(write.object().spec().version()).orElse(null);
        Version stored = Versions.parse(write.stored().spec().version()).orElse(null);
        if (wanted == null || stored == null || Versions.PRECEDENCE.compare(wanted, stored) >= 0) {
            return;
        }
        // Pods keep the image they were created with, so this only undoes an upgrade that never reached them.
        Version running = write.stored().cluster().runningVersion().orElse(stored);
        if (Versions.PRECEDENCE.compare(wanted, running) == 0) {
            return;
        }
        String fix = "use " + text(stored) + " or later";
        if (Versions.PRECEDENCE.compare(running, stored) < 0) {
            fix += ", or return to " + text(running) + ", which the members run";
        }
        report.accept(new Fault(VERSION, text(wanted) + " is a downgrade from " + text(stored), fix));
    }

    private static String text(Version version) {
        return UserText.plain(version.toString());
    }
}
