package io.etcdadmission.forms.distribution;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.forms.shared.NamedValue;
import io.etcdadmission.policy.Check;
import io.etcdadmission.policy.Kind;
import io.etcdadmission.policy.RuleSet;
import io.etcdadmission.policy.rules.etcd.OverrideRules;
import java.util.List;
import java.util.Set;

/** Makes the plan of a Talos machine configuration, or of a patch for one. */
final class TalosForm extends DistributionForm {
    static final TalosForm FORM = new TalosForm();

    private static final FieldPath ETCD = FieldPath.ROOT.field("cluster").field("etcd");
    private static final FieldPath ARGUMENTS = ETCD.field("extraArgs");
    private static final FieldPath IMAGE = ETCD.field("image");
    private static final Set<String> TOP_KEYS = Set.of("version", "debug", "persist", "machine", "cluster");
    private static final Set<String> ETCD_KEYS =
            Set.of("image", "ca", "extraArgs", "subnet", "advertisedSubnets", "listenSubnets");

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
        rules.add(OverrideRules.FLAG_RESERVED.withCheck(Check.onFields(TalosRules::reserved, ETCD)));
    }

    private static boolean hasOnly(JsonNode object, Set<String> keys) {
        return object.propertyStream().allMatch(member -> keys.contains(member.getKey()));
    }

    static List<NamedValue> extraArgs(ClusterDocument document) {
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
}
