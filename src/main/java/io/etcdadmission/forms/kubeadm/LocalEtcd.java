package io.etcdadmission.forms.kubeadm;

import com.github.zafarkhaja.semver.Version;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Versions;
import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.Folders;
import io.etcdadmission.etcd.InitialCluster;
import io.etcdadmission.etcd.Listeners;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.etcd.Url;
import io.etcdadmission.etcd.plan.DataVolume;
import io.etcdadmission.etcd.plan.Image;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.etcd.plan.PodFiles;
import io.etcdadmission.etcd.plan.Probe;
import io.etcdadmission.forms.container.ContainerEnv;
import io.etcdadmission.forms.shared.Arguments;
import io.etcdadmission.forms.shared.Expansion;
import io.etcdadmission.forms.shared.NamedValue;
import io.etcdadmission.forms.shared.Placeholders;
import io.etcdadmission.forms.shared.Variables;
import io.etcdadmission.text.UserText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.commons.lang3.Strings;

/**
 * A ClusterConfiguration's {@code etcd.local}, and the static Pod that kubeadm makes of it.
 *
 * @param configuration where the ClusterConfiguration is in the document
 * @param versionField where the version of Kubernetes is
 */
public record LocalEtcd(ClusterDocument document, FieldPath configuration, FieldPath versionField) {
    public static final String NODE_NAME = "\u2039node-name\u203a";

    // kubeadm has switched to the flags of etcd 3.6 in two steps.
    private static final int CHOOSES_FLAGS_BY_TAG = 34;
    private static final int HAS_ONLY_NEW_FLAGS = 36;
    private static final int LAST_TO_SORT_REPEATS = 34;

    private FieldPath local() {
        return configuration.field("etcd").field("local");
    }

    FieldPath tagField() {
        return local().field("imageTag");
    }

    Optional<KubernetesVersion> kubernetes() {
        return KubernetesVersion.parse(document.text(versionField));
    }

    private Optional<String> tag() {
        return written(tagField()).or(() -> kubernetes().flatMap(KubernetesVersion::etcdTag));
    }

    private Optional<String> written(FieldPath field) {
        return Optional.of(document.text(field)).filter(text -> !text.isEmpty());
    }

    Image image() {
        FieldPath ownRegistry = local().field("imageRepository");
        FieldPath registry = written(ownRegistry).isPresent() ? ownRegistry : configuration.field("imageRepository");
        String repository = written(registry).orElse("registry.k8s.io") + "/etcd";
        Optional<Release> release = tag().filter(tag -> !tag.contains("@"))
                .flatMap(Versions::releaseOfTag)
                .or(document::assumedRelease);
        return new Image(
                written(tagField()).isPresent() ? tagField() : versionField,
                tag().orElse(document.text(versionField)),
                release,
                release.isPresent() ? List.of() : Image.ANY,
                document.text(tagField()).startsWith("v") ? "v" : "",
                registry,
                Placeholders.areIn(repository) ? "" : repository,
                false);
    }

    private String dataFolder() {
        return written(local().field("dataDir")).orElse("/var/lib/etcd");
    }

    private String certificates() {
        return written(configuration.field("certificatesDir")).orElse("/etc/kubernetes/pki") + "/etcd";
    }

    DataVolume volume() {
        return Placeholders.areIn(dataFolder())
                ? DataVolume.UNKNOWN
                : new DataVolume(
                                DataVolume.Presence.PRESENT,
                                local().field("dataDir"),
                                Folders.cleaned(dataFolder()),
                                Optional.empty(),
                                false)
                        .onHostAt(local().field("dataDir"), Folders.cleaned(dataFolder()));
    }

    /** kubeadm probes the first URL for metrics. Whether the release has its paths is a matter for {@code version-unsupported}. */
    static List<Probe> probesOn(Configuration configuration) {
        return List.of(Probe.ofLauncher(
                Listeners.urls(configuration, Listeners.METRICS).findFirst().orElse(Probe.METRICS_ON_LOOPBACK), ""));
    }

    PodFiles files() {
        String folder = Folders.cleaned(certificates());
        return PodFiles.mounted(
                path -> Folders.isWithin(path, folder),
                "put the file under " + UserText.plain(folder) + ", or mount it with one of kubeadm's patches");
    }

    Invocation merge() {
        FieldPath extraEnvs = local().field("extraEnvs");
        Invocation.Builder settings = Invocation.builder("kubeadm", local().field("extraArgs"), extraEnvs);
        addOwnFlags(settings);
        Expansion expansion = Expansion.in(document);
        Variables variables = ContainerEnv.read(
                document,
                FieldPath.ROOT,
                extraEnvs,
                Map.of("status.podIP", Url.POD_ADDRESS, "status.hostIP", Url.POD_ADDRESS),
                expansion);
        settings.passDuplicates();
        for (NamedValue flag : extraArgs()) {
            Placeholders.note(flag.value(), settings);
            Optional<String> value = expansion.expand(flag.value()).filter(text -> !Placeholders.areIn(text));
            settings.add(Arguments.setting(
                    flag.field(),
                    flag.index(),
                    flag.name(),
                    value.orElse(flag.value()),
                    value.isPresent(),
                    flag.value()));
        }
        variables.addTo(settings, variable -> !Placeholders.areIn(variable.text()));
        return settings.build();
    }

    /** The user's flags, in the order in which kubeadm passes those of one name. */
    private List<NamedValue> extraArgs() {
        FieldPath field = local().field("extraArgs");
        List<NamedValue> flags = new ArrayList<>(NamedValue.allIn(field, document.written(field)));
        if (kubernetes()
                .filter(version -> version.minor() <= LAST_TO_SORT_REPEATS)
                .isPresent()) {
            Map<String, Integer> first = new HashMap<>();
            flags.forEach(flag -> first.putIfAbsent(flag.name(), flag.index()));
            flags.sort(Comparator.comparingInt((NamedValue flag) -> first.getOrDefault(flag.name(), 0))
                    .thenComparing(NamedValue::value));
        }
        return flags;
    }

    private void addOwnFlags(Invocation.Builder settings) {
        String node = "https://" + Url.POD_ADDRESS;
        settings.ownUnknownFlag("name", NODE_NAME);
        settings.ownUnknownFlag(InitialCluster.FLAG, NODE_NAME + "=" + node + ":2380");
        settings.ownFlag(Folders.DATA_DIR, dataFolder());
        settings.ownFlag(Listeners.CLIENT, "https://127.0.0.1:2379," + node + ":2379");
        settings.ownFlag("advertise-client-urls", node + ":2379");
        settings.ownFlag(Listeners.PEER, node + ":2380");
        settings.ownFlag("initial-advertise-peer-urls", node + ":2380");
        settings.ownFlag("listen-metrics-urls", "http://127.0.0.1:2381");
        settings.ownFlag("snapshot-count", "10000");
        settings.ownCertificate(
                "", certificates() + "/server.crt", certificates() + "/server.key", certificates() + "/ca.crt");
        settings.ownCertificate(
                "peer-", certificates() + "/peer.crt", certificates() + "/peer.key", certificates() + "/ca.crt");
        kubernetes().ifPresent(version -> checksOf(version.minor()).forEach(settings::ownFlag));
    }

    /** The flags for the corruption check and for watches that this minor of kubeadm sets. */
    Map<String, String> checksOf(int kubeadm) {
        // kubeadm compares by Semantic Versioning, for which 3.6.0-0 comes before 3.6.0.
        boolean isNewTag = tag().flatMap(tag -> Versions.parse(Strings.CS.removeStart(tag, "v")))
                .filter(version -> Versions.PRECEDENCE.compare(version, Version.of(3, 6, 0)) >= 0)
                .isPresent();
        Map<String, String> flags = new TreeMap<>();
        if (kubeadm >= HAS_ONLY_NEW_FLAGS || (kubeadm >= CHOOSES_FLAGS_BY_TAG && isNewTag)) {
            flags.put("feature-gates", "InitialCorruptCheck=true");
            flags.put("watch-progress-notify-interval", "5s");
            return flags;
        }
        if (kubeadm >= 24) {
            flags.put("experimental-initial-corrupt-check", "true");
        }
        if (kubeadm >= 25) {
            flags.put("experimental-watch-progress-notify-interval", "5s");
        }
        return flags;
    }
}
