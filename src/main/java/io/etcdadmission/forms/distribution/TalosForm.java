package io.etcdadmission.forms.distribution;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.forms.shared.NamedValue;
import io.etcdadmission.policy.Check;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Kind;
import io.etcdadmission.policy.RuleSet;
import io.etcdadmission.policy.Write;
import io.etcdadmission.policy.rules.etcd.OverrideRules;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Makes the plan of a Talos machine configuration, or of a patch for one. */
final class TalosForm extends DistributionForm {
    static final TalosForm FORM = new TalosForm();

    private static final FieldPath ETCD = FieldPath.ROOT.field("cluster").field("etcd");
    private static final FieldPath ARGUMENTS = ETCD.field("extraArgs");
    private static final FieldPath IMAGE = ETCD.field("image");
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
        return etcd.isObject()
                && (isWhole || (hasOnly(json, TOP_KEYS) && hasOnly(etcd, ETCD_KEYS) && !etcd.isEmpty()))
                && !IMAGE.in(json).isContainerNode()
                && !ARGUMENTS.in(json).isArray();
    }

    @Override
    public void configure(RuleSet rules) {
        super.configure(rules);
        rules.add(OverrideRules.FLAG_RESERVED.withCheck(Check.onFields(TalosForm::reserved, ETCD)));
    }

    private static boolean hasOnly(JsonNode object, Set<String> keys) {
        return object.propertyStream().allMatch(member -> keys.contains(member.getKey()));
    }

    private static List<NamedValue> extraArgs(ClusterDocument document) {
        return NamedValue.allIn(ARGUMENTS, document.written(ARGUMENTS));
    }

    @Override
    public Plan plan(ClusterDocument document) {
        Invocation.Builder settings = withOwnFlags("Talos", ARGUMENTS, "https://0.0.0.0:2379", "https://0.0.0.0:2380");
        addOwnChecks(settings);
        settings.ownFlag("experimental-compact-hash-check-enabled", "true");
        settings.passDuplicates();
        // Talos passes no flag for an empty value.
        extraArgs(document).stream().filter(flag -> !flag.value().isEmpty()).forEach(flag -> flag.addTo(settings));
        return Plan.ofOneMember(imageAt(IMAGE, document), settings.build());
    }

    /** Talos accepts any {@code extraArgs} in its configuration, and refuses its own flags only when it starts etcd. */
    private static void reserved(Write write, Consumer<Fault> report) {
        // Talos 1.14 is the first that can run etcd 3.7.
        boolean isRecent = write.planned()
                .release()
                .filter(release -> !release.isBefore(3, 7, 0))
                .isPresent();
        for (NamedValue flag : extraArgs(write.object())) {
            if (ALWAYS_RESERVED.contains(flag.name()) || RESERVED_FROM_1_14.contains(flag.name())) {
                report.accept(new Fault(
                                flag.field(),
                                "Talos sets " + flag.name()
                                        + " itself, and refuses to start etcd when extraArgs has it",
                                "remove it",
                                List.of(flag.name()))
                        .doubtingUnknown(
                                ALWAYS_RESERVED.contains(flag.name()) || isRecent
                                        ? ""
                                        : "Talos before 1.14 allows it"));
            }
        }
    }
}
