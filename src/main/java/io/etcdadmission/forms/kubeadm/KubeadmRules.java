package io.etcdadmission.forms.kubeadm;

import static io.etcdadmission.policy.Check.onFields;
import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.etcd.Endpoint;
import io.etcdadmission.etcd.FlagTable;
import io.etcdadmission.etcd.Folders;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.etcd.plan.DataVolume;
import io.etcdadmission.etcd.plan.Image;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.PlannedWrite;
import io.etcdadmission.policy.RuleSet;
import io.etcdadmission.policy.Write;
import io.etcdadmission.policy.rules.PerFormRules;
import io.etcdadmission.policy.rules.SharedRules;
import io.etcdadmission.policy.rules.etcd.DataDirRules;
import io.etcdadmission.policy.rules.etcd.OverrideRules;
import io.etcdadmission.policy.rules.etcd.ProbeRules;
import io.etcdadmission.policy.rules.etcd.ProductionRules;
import io.etcdadmission.policy.rules.etcd.ReleaseRules;
import io.etcdadmission.policy.rules.etcd.ServingRules;
import io.etcdadmission.text.UserText;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** kubeadm's checks and advice for shared rules. */
final class KubeadmRules {
    private static final int FIRST_TO_PROBE_LIVEZ = 31;
    private static final String UNPIN =
            "leave imageTag out so that kubeadm chooses the release, or use a Kubernetes that suits this one";

    private static final FieldPath ENDPOINT = FieldPath.ROOT.field("controlPlaneEndpoint");

    private KubeadmRules() {}

    static void configure(RuleSet rules, FieldPath spec) {
        rules.remove(SharedRules.FOR_OPERATORS);
        rules.remove(SharedRules.FOR_PODS);
        rules.remove(SharedRules.FOR_RUNNING);
        // This etcd serves kube-apiserver, which compacts it.
        rules.remove(List.of(ProductionRules.COMPACTION_OFF, ServingRules.SETTING_IGNORED));
        rules.add(
                PerFormRules.VERSION_UNSUPPORTED.withCheck(onFields(KubeadmRules::versionUnsupported, spec)),
                DataDirRules.FLAG_DATA_DIR.withCheck(onFields(KubeadmRules::dataDir, spec)),
                ProbeRules.PROBE_FAILS,
                DataDirRules.DATA_AT_RISK,
                // Without a shared endpoint, no second node can join.
                OverrideRules.FLAG_LISTENER.alsoFinding(OverrideRules.ON_EVERY_NODE
                        .alsoReading(ENDPOINT)
                        .wrappedBy((write, report) -> {
                            if (!write.object().text(ENDPOINT).isEmpty()) {
                                OverrideRules.ON_EVERY_NODE.findFaults(write, report);
                            }
                        })),
                ReleaseRules.VERSION_ADVISORY.advising(KubeadmRules::adviceOnRelease));
    }

    private static LocalEtcd etcdOf(Write write) {
        return ((KubeadmForm) write.form()).localEtcd(write.object());
    }

    private static String adviceOnRelease(Write write, Fault fault) {
        return fault.field().equals(etcdOf(write).tagField())
                ? fault.fix().get()
                : "move to Kubernetes 1.26 or later, whose kubeadm installs a sound release";
    }

    /** A release that the user has pinned must take what kubeadm gives it. */
    private static void versionUnsupported(Write write, Consumer<Fault> report) {
        LocalEtcd etcd = etcdOf(write);
        Image image = write.planned().plan().image();
        Release release = image.release().filter(Release::isKnown).orElse(null);
        int minor = etcd.kubernetes().map(KubernetesVersion::minor).orElse(0);
        if (release == null || minor == 0 || !image.versionField().equals(etcd.tagField())) {
            return;
        }
        List<Object> inputs = List.of(release, minor);
        Optional<String> unknown = unknownFlag(etcd, minor, release);
        if (unknown.isPresent()) {
            // kubeadm can also set up the minor of Kubernetes before its own.
            report.accept(new Fault(
                            etcd.tagField(),
                            "kubeadm 1." + minor + " sets the flag " + unknown.get() + ", which etcd " + release
                                    + " does not have",
                            UNPIN,
                            inputs)
                    .doubting(
                            unknownFlag(etcd, minor + 1, release).isPresent()
                                    ? ""
                                    : "kubeadm 1." + (minor + 1) + " may be used instead"));
        } else if (minor >= FIRST_TO_PROBE_LIVEZ && !Endpoint.hasLivez(release)) {
            report.accept(new Fault(
                    etcd.tagField(),
                    "kubeadm 1." + minor + " probes /livez and /readyz, which etcd " + release
                            + " does not serve, so the kubelet would keep killing it",
                    UNPIN,
                    inputs));
        }
    }

    private static Optional<String> unknownFlag(LocalEtcd etcd, int kubeadm, Release release) {
        return etcd.checksOf(kubeadm).keySet().stream()
                .filter(flag -> FlagTable.of(release).named(flag).isEmpty())
                .findFirst();
    }

    private static void dataDir(Write write, Consumer<Fault> report) {
        PlannedWrite planned = write.planned();
        DataVolume volume = planned.plan().volume();
        if (!volume.isPresent()) {
            return;
        }
        for (String flag : List.of(Folders.DATA_DIR, Folders.WAL_DIR)) {
            planned.configuration()
                    .setting(flag)
                    .filter(setting -> setting.isFromUser()
                            && setting.isLiteral()
                            && !volume.holds(Folders.cleaned(setting.text())))
                    .ifPresent(setting -> report.accept(new Fault(
                                    setting.origin(),
                                    quoted(setting.text())
                                            + " is outside dataDir, the only folder that kubeadm mounts for data, so it is lost with the container",
                                    "before the member first starts, remove this setting or use a folder under "
                                            + UserText.plain(volume.folder()),
                                    setting.content())
                            .doubting(
                                    flag.equals(Folders.WAL_DIR)
                                            ? "one of kubeadm's patches may mount a disk there"
                                            : "")));
        }
        // Cluster API replaces the machines, and so their data, with every change.
        String before =
                Folders.of(planned.storedConfiguration(), Folders.DATA_DIR).orElse("");
        Folders.of(planned.configuration(), Folders.DATA_DIR)
                .filter(after -> !write.form().kind().name().startsWith("KubeadmControlPlane")
                        && !before.isEmpty()
                        && !after.equals(before)
                        && volume.holds(after))
                .ifPresent(after -> report.accept(new Fault(
                                volume.field(),
                                "the data folder moves to " + quoted(after)
                                        + ", where the member would not find its data",
                                "keep the stored value")
                        .doubting("the data may have been moved too")));
    }
}
