package io.etcdadmission.forms.etcdoperator;

import static io.etcdadmission.document.Fields.STATUS;
import static io.etcdadmission.forms.etcdoperator.OperatorCluster.ACCESS_MODE;
import static io.etcdadmission.forms.etcdoperator.OperatorCluster.OPTIONS;
import static io.etcdadmission.forms.etcdoperator.OperatorCluster.POD_TEMPLATE;
import static io.etcdadmission.forms.etcdoperator.OperatorCluster.REGISTRY;
import static io.etcdadmission.forms.etcdoperator.OperatorCluster.SIZE;
import static io.etcdadmission.forms.etcdoperator.OperatorCluster.STORAGE;
import static io.etcdadmission.forms.etcdoperator.OperatorCluster.TLS;
import static io.etcdadmission.forms.etcdoperator.OperatorCluster.VERSION;
import static io.etcdadmission.forms.etcdoperator.OperatorCluster.VOLUME_SIZE;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.zafarkhaja.semver.Version;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.Fields;
import io.etcdadmission.document.Versions;
import io.etcdadmission.etcd.Origin;
import io.etcdadmission.etcd.plan.DataVolume;
import io.etcdadmission.etcd.plan.Image;
import io.etcdadmission.etcd.plan.Members;
import io.etcdadmission.etcd.plan.Observed;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.etcd.plan.PodFiles;
import io.etcdadmission.etcd.plan.PodLimits;
import io.etcdadmission.etcd.plan.Rollout;
import io.etcdadmission.etcd.plan.Rollout.When;
import io.etcdadmission.etcd.plan.Spread;
import io.etcdadmission.forms.shared.MemberPods;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Kind;
import io.etcdadmission.policy.RuleSet;
import io.etcdadmission.running.PodLayout;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Makes the plan of an EtcdCluster of {@code operator.etcd.io}. */
public final class EtcdOperatorForm extends Form {
    public static final EtcdOperatorForm FORM = new EtcdOperatorForm();

    /** The operator's default registry. An operator flag can change it, but no object shows that. */
    private static final String DEFAULT_REGISTRY = "gcr.io/etcd-development/etcd";

    private static final Set<String> STOCK_REGISTRIES = Set.of(DEFAULT_REGISTRY, "quay.io/coreos/etcd");
    private static final PodFiles FILES = PodFiles.none("remove it, or build the file into an image of your own");

    private EtcdOperatorForm() {
        super(
                "etcd-operator",
                new Kind("operator.etcd.io", "v1alpha1", "EtcdCluster", "etcdclusters"),
                OperatorCluster.class);
    }

    @Override
    public Plan plan(ClusterDocument document) {
        int size = (int) Math.max(0, Math.min(document.decoded(SIZE).asLong(), Integer.MAX_VALUE));
        Image image = image(document);
        return new Plan(
                Members.sharingFlags(SIZE, size),
                image,
                EtcdOptions.merge(document),
                volume(document),
                PodLimits.UNKNOWN,
                spread(document),
                FILES,
                new Rollout(When.ON_RESIZE, When.ON_RESIZE, podInputs(document, image)),
                List.of(),
                observed(document, image));
    }

    @Override
    public void configure(RuleSet rules) {
        OperatorRules.configure(rules);
    }

    @Override
    public ClusterDocument asIfRunning(ClusterDocument document, String version) {
        return document.with(STATUS, Map.of("currentVersion", withoutV(version)));
    }

    @Override
    public Optional<PodLayout> layout(ClusterDocument document) {
        return Optional.of(PodLayout.ofOperator(
                document.text(Fields.NAME), document.decoded(SIZE).asInt(), Set.of()));
    }

    static boolean sharesAClaim(ClusterDocument document) {
        return document.text(ACCESS_MODE).equals(OperatorCluster.SHARED);
    }

    /** The version is the image's tag, exactly as it is written. */
    private static Image image(ClusterDocument document) {
        String tag = document.text(VERSION);
        String registry = document.text(REGISTRY).isEmpty() ? DEFAULT_REGISTRY : document.text(REGISTRY);
        boolean isStock = STOCK_REGISTRIES.contains(registry);
        return new Image(
                VERSION,
                tag,
                Versions.parse(withoutV(tag)).flatMap(Versions::releaseOf).or(document::assumedRelease),
                List.of(),
                isStock || !tag.startsWith("3") ? "v" : "",
                REGISTRY,
                registry,
                isStock);
    }

    private static String withoutV(String tag) {
        return tag.startsWith("v") ? tag.substring(1) : tag;
    }

    private static DataVolume volume(ClusterDocument document) {
        if (document.decoded(STORAGE).isMissingNode()) {
            return document.isReadable(STORAGE) ? DataVolume.absent(STORAGE) : DataVolume.UNKNOWN;
        }
        boolean isShared = sharesAClaim(document);
        return new DataVolume(
                DataVolume.Presence.PRESENT,
                STORAGE,
                EtcdOptions.DATA_DIR,
                isShared ? Optional.empty() : document.amount(VOLUME_SIZE),
                !isShared);
    }

    private static Spread spread(ClusterDocument document) {
        String name = document.text(Fields.NAME);
        Map<String, String> added = new TreeMap<>(Map.of("app", name, "controller", name));
        return MemberPods.of(
                        document,
                        POD_TEMPLATE.field("metadata").field("labels"),
                        added,
                        key -> name.isEmpty() && added.containsKey(key))
                .spread(document, POD_TEMPLATE.field("spec").field("affinity"), false);
    }

    private static Map<Origin, Object> podInputs(ClusterDocument document, Image image) {
        Map<Origin, Object> inputs = new LinkedHashMap<>();
        inputs.put(VERSION, image.version());
        inputs.put(REGISTRY, image.repository());
        inputs.put(OPTIONS, document.decoded(OPTIONS).valueStream().toList());
        inputs.put(POD_TEMPLATE, withoutEmptyParts(document.decoded(POD_TEMPLATE)));
        // spec.tls adds two volumes to the pods, though they mount neither.
        inputs.put(TLS, document.decoded(TLS).isObject());
        return inputs;
    }

    private static Map<String, JsonNode> withoutEmptyParts(JsonNode template) {
        Map<String, JsonNode> parts = new HashMap<>();
        template.forEach(half -> half.forEachEntry(parts::put));
        // Unlike an empty list or map, an empty affinity is written into the pod.
        parts.entrySet()
                .removeIf(part -> part.getValue().isEmpty() && !part.getKey().equals("affinity"));
        return parts;
    }

    private static Observed observed(ClusterDocument document, Image image) {
        JsonNode members = document.decoded(STATUS).path("members");
        String ofLeader = document.decoded(STATUS).path("currentVersion").asText();
        Optional<Version> reported = Versions.lowest(Stream.concat(
                Stream.of(ofLeader),
                members.valueStream().map(member -> member.path("version").asText())));
        return new Observed(
                !members.isEmpty() || !ofLeader.isEmpty(),
                reported.flatMap(Versions::releaseOf).or(image::release));
    }
}
