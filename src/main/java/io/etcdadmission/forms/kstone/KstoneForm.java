package io.etcdadmission.forms.kstone;

import static io.etcdadmission.cluster.CertificateRole.CLIENT;
import static io.etcdadmission.cluster.CertificateRole.PEER;
import static io.etcdadmission.cluster.CertificateRole.SERVER;

import io.etcdadmission.cluster.CertificateRole;
import io.etcdadmission.cluster.ClusterDocument;
import io.etcdadmission.cluster.Defaults;
import io.etcdadmission.cluster.EtcdCluster;
import io.etcdadmission.cluster.FieldPath;
import io.etcdadmission.cluster.Fields;
import io.etcdadmission.cluster.MemberCommand;
import io.etcdadmission.cluster.PodChange;
import io.etcdadmission.cluster.Reference;
import io.etcdadmission.cluster.Secure;
import io.etcdadmission.cluster.Spec;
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
import io.etcdadmission.forms.Form;
import io.etcdadmission.forms.Kind;
import io.etcdadmission.forms.MemberPods;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes the plan of an EtcdCluster of {@code etcd.tkestack.io}. */
public final class KstoneForm implements Form {
    public static final KstoneForm FORM = new KstoneForm();

    public static final String CLUSTER_NAME = Fields.OPERATOR_PREFIX + "cluster-name";
    public static final String VOTING_MEMBER = Fields.OPERATOR_PREFIX + "voting-member";

    private static final Kind KIND = new Kind(EtcdCluster.GROUP, "v1alpha1", EtcdCluster.KIND, EtcdCluster.RESOURCE);
    private static final FieldPath STORAGE =
            Fields.CLAIM.field("resources").field("requests").key("storage");
    private static final FieldPath MEMORY = Fields.RESOURCES.field("limits").key("memory");
    private static final FieldPath MEMORY_REQUEST =
            Fields.RESOURCES.field("requests").key("memory");
    private static final FieldPath SCRATCH = Fields.RESOURCES.field("limits").key("ephemeral-storage");
    private static final List<String> PICK_A_VOLUME = List.of("volumeName", "selector", "dataSource");
    private static final Pattern PLAIN_DECIMAL = Pattern.compile("0|[1-9]\\d{0,17}");
    private static final String COMMON_NAME = "root";
    // Lists no pod inputs, because comparing values cannot tell what recreates kstone's pods; see PodChange.
    private static final Rollout ROLLOUT = new Rollout(When.NEVER, When.AT_ONCE, Map.of());

    private KstoneForm() {}

    @Override
    public String name() {
        return "kstone";
    }

    @Override
    public Kind kind() {
        return KIND;
    }

    @Override
    public Class<?> model() {
        return EtcdCluster.class;
    }

    @Override
    public Plan plan(ClusterDocument document) {
        return new Plan(
                members(document.spec()),
                image(document),
                document.launch().invocation(),
                volume(document),
                new PodLimits(
                        MEMORY, document.amount(MEMORY), document.amount(MEMORY_REQUEST), document.amount(SCRATCH)),
                // The operator passes no topologySpreadConstraints on to the pods.
                pods(document, document.text(Fields.NAME)).spread(document, Fields.AFFINITY, false),
                files(document),
                ROLLOUT,
                new Observed(!document.members().isEmpty(), document.runningRelease()));
    }

    @Override
    public Map<FieldPath, Reference> references(ClusterDocument document) {
        return Reference.in(document);
    }

    @Override
    public ClusterDocument asIfRunning(ClusterDocument document, String version) {
        return document.withVoters(version);
    }

    @Override
    public When restartsPods(ClusterDocument before, ClusterDocument after) {
        return PodChange.between(before, after).isEmpty() ? When.NEVER : When.AT_ONCE;
    }

    /** The pods of a cluster with that name, made from this document's template. */
    public static MemberPods pods(ClusterDocument document, String name) {
        Map<String, String> added = new TreeMap<>(Map.of(CLUSTER_NAME, name, VOTING_MEMBER, "true"));
        // The TApp controller adds labels of its own, and a name that is yet to be generated could be any.
        return MemberPods.of(
                document,
                Fields.POD_LABELS,
                added,
                key -> key.startsWith("tapp_") || (name.isEmpty() && key.equals(CLUSTER_NAME)));
    }

    /** The operator compares text, so only a plain decimal names a member. */
    public static boolean isPlainIndex(String learner) {
        return PLAIN_DECIMAL.matcher(learner).matches();
    }

    public static boolean isMember(String learner, int size) {
        return isPlainIndex(learner) && Long.parseLong(learner) < size;
    }

    private static Members members(Spec spec) {
        // The operator reads only the first entry.
        boolean hasLearner =
                !spec.learners().isEmpty() && isMember(spec.learners().get(0), spec.size());
        return new Members(
                Fields.SIZE,
                spec.size(),
                hasLearner ? spec.size() - 1 : spec.size(),
                Spec.MAX_SIZE,
                true,
                Optional.of(spec.size()));
    }

    private static Image image(ClusterDocument document) {
        String stock = Defaults.OPERATOR.repository();
        String repository =
                document.spec().repository().isEmpty() ? stock : document.spec().repository();
        return new Image(
                Fields.VERSION,
                document.spec().version(),
                document.release(),
                List.of(),
                "",
                Fields.REPOSITORY,
                repository,
                repository.equals(stock));
    }

    private static DataVolume volume(ClusterDocument document) {
        if (!document.spec().hasClaim()) {
            return document.isReadable(Fields.CLAIM) ? DataVolume.absent(Fields.CLAIM) : DataVolume.UNKNOWN;
        }
        return new DataVolume(
                DataVolume.Presence.PRESENT,
                Fields.CLAIM,
                MemberCommand.VOLUME,
                document.amount(STORAGE),
                PICK_A_VOLUME.stream().noneMatch(document.written(Fields.CLAIM)::has));
    }

    private static PodFiles files(ClusterDocument document) {
        Secure.Tls tls = document.spec().secure().tls();
        String service = document.text(Fields.NAME) + "-etcd";
        String domain = "." + document.namespace() + ".svc." + document.clusterDomain();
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
