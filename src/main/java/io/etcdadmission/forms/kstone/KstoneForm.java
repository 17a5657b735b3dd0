package io.etcdadmission.forms.kstone;

import static io.etcdadmission.forms.kstone.CertificateRole.CLIENT;
import static io.etcdadmission.forms.kstone.CertificateRole.PEER;
import static io.etcdadmission.forms.kstone.CertificateRole.SERVER;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.Defaulted;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.document.Versions;
import io.etcdadmission.etcd.TlsHandshakes;
import io.etcdadmission.etcd.plan.DataVolume;
import io.etcdadmission.etcd.plan.Image;
import io.etcdadmission.etcd.plan.Members;
import io.etcdadmission.etcd.plan.Observed;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.etcd.plan.PodFiles;
import io.etcdadmission.etcd.plan.PodLimits;
import io.etcdadmission.etcd.plan.Rollout;
import io.etcdadmission.etcd.plan.Rollout.When;
import io.etcdadmission.forms.shared.MemberPods;
import io.etcdadmission.policy.Defaulter;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Kind;
import io.etcdadmission.policy.RuleSet;
import io.etcdadmission.policy.Write;
import io.etcdadmission.running.PodLayout;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An EtcdCluster of {@code etcd.tkestack.io}. */
public final class KstoneForm extends Form implements Defaulter {
    public static final KstoneForm FORM = new KstoneForm();

    static final String CLUSTER_NAME = KstoneFields.OPERATOR_PREFIX + "cluster-name";
    static final String VOTING_MEMBER = KstoneFields.OPERATOR_PREFIX + "voting-member";

    private static final FieldPath STORAGE =
            KstoneFields.CLAIM.field("resources").field("requests").key("storage");
    private static final FieldPath MEMORY =
            KstoneFields.RESOURCES.field("limits").key("memory");
    private static final FieldPath MEMORY_REQUEST =
            KstoneFields.RESOURCES.field("requests").key("memory");
    private static final FieldPath SCRATCH =
            KstoneFields.RESOURCES.field("limits").key("ephemeral-storage");
    private static final List<String> PICK_A_VOLUME = List.of("volumeName", "selector", "dataSource");
    private static final Pattern PLAIN_DECIMAL = Pattern.compile("0|[1-9]\\d{0,17}");
    private static final String COMMON_NAME = "root";
    private static final String TAPP_SUFFIX = "-etcd";
    // Lists no pod inputs, because comparing values cannot tell what recreates kstone's pods; see PodChange.
    private static final Rollout ROLLOUT = new Rollout(When.NEVER, When.AT_ONCE, Map.of());

    private KstoneForm() {
        super(
                "kstone",
                new Kind(EtcdCluster.GROUP, "v1alpha1", EtcdCluster.KIND, EtcdCluster.RESOURCE),
                EtcdCluster.class);
    }

    @Override
    public Plan plan(ClusterDocument document) {
        return new Plan(
                members(Spec.of(document)),
                image(document),
                KstoneCluster.of(document).command().invocation(),
                volume(document),
                new PodLimits(
                        MEMORY, document.amount(MEMORY), document.amount(MEMORY_REQUEST), document.amount(SCRATCH)),
                // The operator passes no topologySpreadConstraints on to the pods.
                pods(document, document.text(Fields.NAME)).spread(document, KstoneFields.AFFINITY, false),
                files(document),
                ROLLOUT,
                List.of(),
                new Observed(
                        !KstoneCluster.of(document).members().isEmpty(),
                        KstoneCluster.of(document).runningVersion().flatMap(Versions::releaseOf)));
    }

    @Override
    public Map<String, Plan> plans(ClusterDocument document) {
        return KstoneCluster.of(document).plans();
    }

    @Override
    public void configure(RuleSet rules) {
        KstoneRules.configure(rules);
    }

    @Override
    public Defaulted withDefaults(Write write, Defaulter.ImageDefaults image) {
        return Defaults.of(image).appliedTo(write);
    }

    @Override
    public void reuse(ClusterDocument document, ClusterDocument earlier) {
        KstoneCluster.of(document).reuse(KstoneCluster.of(earlier));
    }

    @Override
    public Optional<String> howTheImageArrives() {
        return Optional.of(
                "kstone's operator does not roll out a new image, so a new spec.version upgrades no member."
                        + " With a claim, you set the image in the TApp yourself, for one member at a time, and each keeps its data."
                        + " Without a claim, a member that gets a new image loses its data, so restore a snapshot into a new cluster instead.");
    }

    @Override
    public Optional<FieldPath> scaleField() {
        return Optional.of(KstoneFields.SIZE);
    }

    @Override
    public boolean dependsOnNamespace(FieldPath field) {
        return field.equals(KstoneFields.CREDENTIAL_NAMESPACE);
    }

    /** The Pods belong to a TApp, which belongs to the EtcdCluster. */
    @Override
    public boolean manages(JsonNode owner) {
        return super.manages(owner)
                || (owner.path("kind").asText().equals("TApp")
                        && owner.path("name").asText().endsWith(TAPP_SUFFIX));
    }

    @Override
    public String clusterNameOf(JsonNode owner) {
        String name = super.clusterNameOf(owner);
        return super.manages(owner) ? name : name.substring(0, name.length() - TAPP_SUFFIX.length());
    }

    @Override
    public Optional<PodLayout> layout(ClusterDocument document) {
        Spec spec = Spec.of(document);
        return Optional.of(PodLayout.ofOperator(
                document.text(Fields.NAME) + TAPP_SUFFIX, spec.size(), new HashSet<>(spec.learners())));
    }

    @Override
    public String linePrefix() {
        return "";
    }

    @Override
    public ClusterDocument asIfRunning(ClusterDocument document, String version) {
        return document.with(
                KstoneFields.MEMBERS,
                IntStream.range(0, Math.min(Spec.of(document).size(), Spec.MAX_SIZE))
                        .mapToObj(i -> new EtcdCluster.Member("etcd-" + i, "Follower", version))
                        .toList());
    }

    @Override
    public When restartsPods(ClusterDocument before, ClusterDocument after) {
        return PodChange.between(before, after).isEmpty() ? When.NEVER : When.AT_ONCE;
    }

    /** The pods of a cluster with that name, made from this document's template. */
    static MemberPods pods(ClusterDocument document, String name) {
        Map<String, String> added = new TreeMap<>(Map.of(CLUSTER_NAME, name, VOTING_MEMBER, "true"));
        // The TApp controller adds labels of its own, and a name that is yet to be generated could be any.
        return MemberPods.of(
                document,
                KstoneFields.POD_LABELS,
                added,
                key -> key.startsWith("tapp_") || (name.isEmpty() && key.equals(CLUSTER_NAME)));
    }

    /** The operator compares text, so only a plain decimal names a member. */
    static boolean isPlainIndex(String learner) {
        return PLAIN_DECIMAL.matcher(learner).matches();
    }

    static boolean isMember(String learner, int size) {
        return isPlainIndex(learner) && Long.parseLong(learner) < size;
    }

    private static Members members(Spec spec) {
        // The operator reads only the first entry.
        boolean hasLearner =
                !spec.learners().isEmpty() && isMember(spec.learners().get(0), spec.size());
        return new Members(
                KstoneFields.SIZE,
                spec.size(),
                hasLearner ? spec.size() - 1 : spec.size(),
                Spec.MAX_SIZE,
                true,
                Optional.of(spec.size()));
    }

    private static Image image(ClusterDocument document) {
        String stock = Defaults.OPERATOR.repository();
        String repository = Spec.of(document).repository().isEmpty()
                ? stock
                : Spec.of(document).repository();
        return new Image(
                KstoneFields.VERSION,
                Spec.of(document).version(),
                KstoneCluster.of(document).version().flatMap(Versions::releaseOf),
                List.of(),
                "",
                KstoneFields.REPOSITORY,
                repository,
                repository.equals(stock));
    }

    private static DataVolume volume(ClusterDocument document) {
        if (!Spec.of(document).hasClaim()) {
            return document.isReadable(KstoneFields.CLAIM) ? DataVolume.absent(KstoneFields.CLAIM) : DataVolume.UNKNOWN;
        }
        return new DataVolume(
                DataVolume.Presence.PRESENT,
                KstoneFields.CLAIM,
                MemberCommand.VOLUME,
                document.amount(STORAGE),
                PICK_A_VOLUME.stream().noneMatch(document.written(KstoneFields.CLAIM)::has));
    }

    private static PodFiles files(ClusterDocument document) {
        Secure.Tls tls = Spec.of(document).secure().tls();
        String service = document.text(Fields.NAME) + "-etcd";
        String domain = "." + document.namespace() + ".svc." + KstoneCluster.domainOf(document);
        List<String> hosts =
                List.of(service + domain, service + "-headless" + domain, "*." + service + "-headless" + domain);
        return new PodFiles(
                true,
                path -> mayBeInASecret(path, tls),
                "add the file to one of the cluster's TLS Secrets, and name it under /etc/etcd/pki",
                generated(SERVER, tls, hosts),
                generated(PEER, tls, hosts),
                tls.has(SERVER) ? generated(CLIENT, tls, List.of()) : Optional.empty());
    }

    private static Optional<PodFiles.Generated> generated(CertificateRole role, Secure.Tls tls, List<String> hosts) {
        return tls.generates(role)
                ? Optional.of(new PodFiles.Generated(role.folder(), new TlsHandshakes.Certificate(COMMON_NAME, hosts)))
                : Optional.empty();
    }

    /** A supplied Secret may hold anything, and a generated one holds three files. */
    private static boolean mayBeInASecret(String path, Secure.Tls tls) {
        return Stream.of(CertificateRole.values())
                .filter(role -> tls.has(role) && path.startsWith(role.folder() + "/"))
                .anyMatch(role -> !tls.generates(role)
                        || List.of("ca.pem", role + ".pem", role + "-key.pem")
                                .contains(path.substring(role.folder().length() + 1)));
    }
}
