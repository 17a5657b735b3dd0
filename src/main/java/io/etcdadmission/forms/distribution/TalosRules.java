package io.etcdadmission.forms.distribution;

import io.etcdadmission.forms.shared.NamedValue;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Write;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Talos accepts any {@code extraArgs} in its configuration, and refuses its own flags only when it starts etcd. */
final class TalosRules {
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

    private TalosRules() {}

    static void reserved(Write write, Consumer<Fault> report) {
        // Talos 1.14 is the first that can run etcd 3.7.
        boolean isRecent = write.planned()
                .release()
                .filter(release -> !release.isBefore(3, 7, 0))
                .isPresent();
        for (NamedValue flag : TalosForm.extraArgs(write.object())) {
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
