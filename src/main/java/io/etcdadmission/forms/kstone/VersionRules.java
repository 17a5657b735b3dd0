package io.etcdadmission.forms.kstone;

import static io.etcdadmission.forms.kstone.KstoneFields.INIT_IMAGE;
import static io.etcdadmission.forms.kstone.KstoneFields.REPOSITORY;
import static io.etcdadmission.forms.kstone.KstoneFields.VERSION;
import static io.etcdadmission.policy.Check.onFields;
import static io.etcdadmission.policy.Scope.CHANGE;
import static io.etcdadmission.policy.Scope.STATE;
import static io.etcdadmission.policy.Severity.ADVISORY;
import static io.etcdadmission.policy.Severity.HARMFUL;
import static io.etcdadmission.text.UserText.quoted;

import com.github.zafarkhaja.semver.Version;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.document.Versions;
import io.etcdadmission.etcd.Advice;
import io.etcdadmission.etcd.GoValues;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Write;
import io.etcdadmission.policy.rules.PerFormRules;
import io.etcdadmission.policy.rules.etcd.DurabilityRules;
import io.etcdadmission.policy.rules.etcd.ReleaseRules;
import io.etcdadmission.text.UserText;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

final class VersionRules {
    static final List<Rule> ALL = List.of(
            PerFormRules.VERSION_FORMAT.withCheck(onFields(VersionRules::versionFormat, VERSION)),
            PerFormRules.VERSION_UNSUPPORTED.withCheck(onFields(VersionRules::versionUnsupported, VERSION)),
            new Rule(
                    "image-not-rolled-out",
                    ADVISORY,
                    CHANGE,
                    onFields(VersionRules::notRolledOut, VERSION, REPOSITORY)),
            new Rule("init-image-empty", HARMFUL, STATE, onFields(VersionRules::initImageEmpty, INIT_IMAGE)));

    // A valid version with a prefix or stray invisible characters around it.
    private static final Pattern NEAR_MISS =
            Pattern.compile("[\\p{Z}\\p{C}]*[vV=]?((?:0|[1-9]\\d{0,8})(?:\\.(?:0|[1-9]\\d{0,8})){2})[\\p{Z}\\p{C}]*");

    private VersionRules() {}

    private static void versionFormat(Write write, Consumer<Fault> report) {
        Spec spec = Spec.of(write.object());
        if (KstoneCluster.of(write.object()).version().isEmpty()) {
            String version = spec.version();
            Matcher nearMiss = NEAR_MISS.matcher(version);
            report.accept(Fault.advised(
                    VERSION,
                    version.isEmpty() ? "no version is given" : UserText.quoted(version) + " is not a semantic version",
                    () -> nearMiss.matches()
                            ? Advice.toWrite(VERSION, nearMiss.group(1), true)
                            : Advice.of("write major.minor.patch with no leading zeros, such as "
                                    + ReleaseRules.example(write.planned())),
                    List.of(version)));
        }
    }

    static void versionUnsupported(Write write, Consumer<Fault> report) {
        String text = Spec.of(write.object()).version();
        Version version = KstoneCluster.of(write.object()).version().orElse(null);
        if (version == null) {
            return;
        }
        if (version.majorVersion() != 3) {
            report.accept(new Fault(
                    VERSION,
                    UserText.plain(text) + " is not etcd 3",
                    isStuckAbove(write)
                            ? DurabilityRules.inNewCluster(
                                    "the version cannot go down", "use a release such as " + ReleaseRules.SOUND)
                            : "use a release such as " + ReleaseRules.example(write.planned()),
                    List.of(text)));
        } else if (version.buildMetadata().isPresent()) {
            report.accept(Fault.advised(
                    VERSION,
                    UserText.plain(text) + " cannot be an image's tag, which has no +",
                    () -> Advice.toWrite(VERSION, text.substring(0, text.indexOf('+')), false),
                    List.of(text)));
        }
    }

    private static boolean isStuckAbove(Write write) {
        return StoredAdvice.isOfStored(write)
                && write.planned().runningRelease().isEmpty()
                && KstoneCluster.of(write.stored())
                        .version()
                        .filter(stored -> stored.majorVersion() > 3)
                        .isPresent();
    }

    /** Like the operator's own webhook, this also refuses an earlier patch release. */
    static void versionDowngrade(Write write, Consumer<Fault> report) {
        Version wanted = KstoneCluster.of(write.object()).version().orElse(null);
        Version stored = KstoneCluster.of(write.stored()).version().orElse(null);
        if (wanted == null || stored == null || Versions.PRECEDENCE.compare(wanted, stored) >= 0) {
            return;
        }
        // Pods keep their first image, so going back to the running version only undoes an upgrade that never arrived.
        Version running = KstoneCluster.of(write.stored()).runningVersion().orElse(stored);
        boolean isBehind = Versions.PRECEDENCE.compare(running, stored) < 0;
        if (Versions.PRECEDENCE.compare(wanted, running) == 0 || (isBehind && isSameRelease(wanted, running))) {
            return;
        }
        String problem = isSameRelease(wanted, stored)
                ? " sorts before %s as a semantic version, which counts as a downgrade"
                : " is a downgrade from %s";
        String orReturn = isBehind ? ", or return to " + text(running) + ", which the members run" : "";
        report.accept(new Fault(
                VERSION,
                text(wanted) + problem.formatted(text(stored)),
                "use " + text(stored) + " or later" + orReturn));
    }

    /** A member reports its release without the suffix of its image's tag. */
    private static boolean isSameRelease(Version one, Version other) {
        Optional<Release> release = Versions.releaseOf(one).filter(known -> !known.isPreRelease());
        return release.isPresent() && release.equals(Versions.releaseOf(other));
    }

    private static String text(Version version) {
        return UserText.plain(version.toString());
    }

    private static void notRolledOut(Write write, Consumer<Fault> report) {
        for (FieldPath field : List.of(VERSION, REPOSITORY)) {
            if (!write.stored().text(field).equals(write.object().text(field))) {
                report.accept(new Fault(
                        field,
                        "the operator never changes the image, not even for a new member",
                        RestartRules.isEphemeral(write.stored())
                                ? "move the data to a new cluster with a claim, as a new image in the TApp would restart the members without their data"
                                : "take a snapshot, then set the image in the TApp "
                                        + UserText.plain(write.object().text(Fields.NAME))
                                        + "-etcd for one member at a time"));
            }
        }
    }

    static void initImageEmpty(Write write, Consumer<Fault> report) {
        String image = write.object().text(INIT_IMAGE);
        if (!write.object().written(INIT_IMAGE).isMissingNode()
                && (image.isEmpty() || !GoValues.trim(image).equals(image))) {
            report.accept(new Fault(
                    INIT_IMAGE,
                    "Kubernetes refuses a pod with the image " + quoted(image),
                    "name an image with no space around it, or remove the annotation",
                    List.of(image)));
        }
    }
}
