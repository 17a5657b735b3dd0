package io.etcdadmission.forms.distribution;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.etcd.Advice;
import io.etcdadmission.etcd.Change;
import io.etcdadmission.etcd.Flag;
import io.etcdadmission.etcd.FlagTable;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.etcd.plan.Image;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.forms.shared.ImageName;
import io.etcdadmission.forms.shared.NamedValue;
import io.etcdadmission.forms.shared.Placeholders;
import io.etcdadmission.policy.Check;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Kind;
import io.etcdadmission.policy.RuleSet;
import io.etcdadmission.policy.Write;
import io.etcdadmission.policy.rules.PerFormRules;
import io.etcdadmission.policy.rules.etcd.FlagRules;
import io.etcdadmission.policy.rules.etcd.OverrideRules;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Makes the plan of a Talos machine configuration, or of a patch for one. */
final class TalosForm extends DistributionForm {
    static final TalosForm FORM = new TalosForm();

    private static final FieldPath ETCD = FieldPath.ROOT.field("cluster").field("etcd");
    private static final FieldPath ARGUMENTS = ETCD.field("extraArgs");
    private static final FieldPath IMAGE = ETCD.field("image");
    private static final FieldPath MACHINE = FieldPath.ROOT.field("machine");
    private static final FieldPath VARIABLES = MACHINE.field("env");
    private static final FieldPath INSTALLER = MACHINE.field("install").field("image");
    private static final int FIRST_WITH_NEW_FLAGS = 14;
    private static final String CIPHER_SUITES = Stream.of(
                    "AES_128_GCM_SHA256", "AES_256_GCM_SHA384", "CHACHA20_POLY1305")
            .flatMap(cipher -> Stream.of("ECDSA", "RSA").map(key -> "TLS_ECDHE_" + key + "_WITH_" + cipher))
            .collect(joining(","));
    private static final List<String> OLD_CHECKS = List.of(
            "experimental-initial-corrupt-check",
            "experimental-watch-progress-notify-interval",
            "experimental-compact-hash-check-enabled");
    private static final Set<String> TOP_KEYS = Set.of("version", "debug", "persist", "machine", "cluster");
    private static final Set<String> ETCD_KEYS =
            Set.of("image", "ca", "extraArgs", "subnet", "advertisedSubnets", "listenSubnets");
    private static final Set<String> ALWAYS_RESERVED = Set.of(
            "name",
            "data-dir",
            "listen-client-urls",
            "listen-peer-urls",
            "auto-tls",
            "peer-auto-tls",
            "client-cert-auth",
            "cert-file",
            "key-file",
            "trusted-ca-file",
            "peer-client-cert-auth",
            "peer-cert-file",
            "peer-key-file",
            "peer-trusted-ca-file");
    private static final Set<String> RESERVED_FROM_1_14 =
            Set.of("listen-client-http-urls", "feature-gates", "watch-progress-notify-interval", "tls-min-version");

    private TalosForm() {
        super(Kind.ofFile("TalosConfig"));
    }

    /** The file states no kind, and a chart's values may have a {@code cluster.etcd} too. */
    @Override
    public boolean describesEtcd(JsonNode json) {
        JsonNode etcd = ETCD.in(json);
        boolean isWhole = json.path("version").asText().equals("v1alpha1") && json.has("machine");
        if (hasOnly(json, TOP_KEYS)
                && etcd.isMissingNode()
                && VARIABLES
                        .in(json)
                        .propertyStream()
                        .anyMatch(variable -> variable.getKey().startsWith(Flag.VARIABLE_PREFIX))) {
            return true;
        }
        return etcd.isObject()
                && (isWhole || (hasOnly(json, TOP_KEYS) && hasOnly(etcd, ETCD_KEYS) && !etcd.isEmpty()))
                && !IMAGE.in(json).isContainerNode()
                && !ARGUMENTS.in(json).isArray();
    }

    @Override
    public void configure(RuleSet rules) {
        super.configure(rules);
        rules.add(
                FlagRules.FLAG_ENV_CONFLICT,
                OverrideRules.FLAG_RESERVED.withCheck(Check.onFields(TalosForm::reserved, ETCD, MACHINE)),
                PerFormRules.VERSION_UNSUPPORTED.withCheck(Check.onFields(TalosForm::unsupported, ETCD, MACHINE)));
    }

    private static boolean hasOnly(JsonNode object, Set<String> keys) {
        return object.propertyStream().allMatch(member -> keys.contains(member.getKey()));
    }

    private static List<NamedValue> extraArgs(ClusterDocument document) {
        // A patch takes a key away with $patch: delete.
        return NamedValue.allIn(ARGUMENTS, document.written(ARGUMENTS)).stream()
                .filter(flag -> !flag.name().equals("$patch")
                        && !document.written(flag.field()).has("$patch"))
                .toList();
    }

    private static Optional<BundledEtcd.Version> versionOf(ClusterDocument document) {
        return BundledEtcd.Version.parse(
                ImageName.parse(document.text(INSTALLER)).tag());
    }

    private static Image imageOf(ClusterDocument document) {
        return document.text(IMAGE).isEmpty()
                ? Image.unstated(
                        document.assumedRelease().or(() -> versionOf(document).flatMap(BundledEtcd.TALOS::in)))
                : imageAt(IMAGE, document);
    }

    /** Talos 1.14 has changed its flags, and is the first that can run etcd 3.7. Empty if nothing tells. */
    private static Optional<Boolean> hasNewFlags(ClusterDocument document) {
        return versionOf(document)
                .map(version -> version.minor() >= FIRST_WITH_NEW_FLAGS)
                .or(() -> imageOf(document)
                        .release()
                        .filter(release -> release.minor() != 6)
                        .map(release -> release.minor() > 6));
    }

    @Override
    public Plan plan(ClusterDocument document) {
        Invocation.Builder settings = withOwnFlags("Talos", ARGUMENTS, "https://0.0.0.0:2379", "https://0.0.0.0:2380");
        if (hasNewFlags(document).orElse(false)) {
            settings.ownFlag("feature-gates", "InitialCorruptCheck=true,CompactHashCheck=true");
            settings.ownFlag("watch-progress-notify-interval", "5s");
            settings.ownFlag("listen-client-http-urls", "https://0.0.0.0:2383");
            settings.ownFlag("tls-min-version", "TLS1.3");
        } else {
            addOwnChecks(settings);
            settings.ownFlag("experimental-compact-hash-check-enabled", "true");
            settings.ownVariable("ETCD_CIPHER_SUITES", CIPHER_SUITES);
        }
        // Every service of the machine gets these, so one that is no flag may be meant for another.
        NamedValue.allIn(VARIABLES, document.written(VARIABLES)).stream()
                .filter(variable -> variable.name().startsWith(Flag.VARIABLE_PREFIX)
                        && FlagTable.inAnyRelease(Flag.nameOf(variable.name())).isPresent()
                        && !document.written(variable.field()).has("$patch"))
                .forEach(variable -> settings.add(new Setting(
                        Setting.Source.VARIABLE,
                        variable.index(),
                        variable.name(),
                        variable.value(),
                        !Placeholders.areIn(variable.value()),
                        variable.value(),
                        variable.field())));
        settings.passDuplicates();
        // Talos passes no flag for an empty value.
        extraArgs(document).stream().filter(flag -> !flag.value().isEmpty()).forEach(flag -> flag.addTo(settings));
        return Plan.ofOneMember(imageOf(document), settings.build());
    }

    /** Talos accepts any {@code extraArgs} in its configuration, and refuses its own flags only when it starts etcd. */
    private static void reserved(Write write, Consumer<Fault> report) {
        if (write.object().text(MACHINE.field("type")).equals("worker")) {
            report.accept(new Fault(
                    ETCD, "Talos refuses settings for etcd on a worker", "apply them only to the control plane"));
        }
        Optional<Boolean> isNew = hasNewFlags(write.object());
        for (NamedValue flag : extraArgs(write.object())) {
            boolean isOfNew = RESERVED_FROM_1_14.contains(flag.name()) && isNew.orElse(true);
            if (ALWAYS_RESERVED.contains(flag.name())
                    || isOfNew
                    || (OLD_CHECKS.contains(flag.name()) && !isNew.orElse(false))) {
                report.accept(Fault.advised(
                                flag.field(),
                                "Talos sets " + flag.name()
                                        + " itself, and refuses to start etcd when extraArgs has it",
                                () -> Advice.guess("remove it", new Change.FieldRemoval(flag.field())),
                                List.of(flag.name()))
                        .doubtingUnknown(isOfNew && isNew.isEmpty() ? "Talos before 1.14 allows it" : ""));
            }
        }
    }

    private static void unsupported(Write write, Consumer<Fault> report) {
        Release release = write.planned()
                .release()
                .filter(any -> !write.object().text(IMAGE).isEmpty())
                .orElse(null);
        versionOf(write.object())
                .filter(version -> release != null
                        && (version.minor() >= FIRST_WITH_NEW_FLAGS ? release.minor() < 6 : release.minor() > 6))
                .ifPresent(version -> report.accept(new Fault(
                        IMAGE,
                        "Talos 1." + version.minor() + " passes flags that etcd " + release + " does not have",
                        "leave the image out so that Talos chooses the release, or name the Talos that the machines run in "
                                + INSTALLER,
                        List.of(version.minor(), write.object().text(IMAGE)))));
    }
}
