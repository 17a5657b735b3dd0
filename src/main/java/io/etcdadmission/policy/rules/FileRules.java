package io.etcdadmission.policy.rules;

import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.cluster.CertificateRole;
import io.etcdadmission.cluster.Fields;
import io.etcdadmission.cluster.Launch;
import io.etcdadmission.cluster.Secure;
import io.etcdadmission.cluster.Spec;
import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.FileUse;
import io.etcdadmission.etcd.Folders;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Severity;
import io.etcdadmission.policy.Write;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

final class FileRules {
    static final Rule FLAG_FILE = new Rule(
            "flag-file",
            Severity.ADVISORY,
            Scope.STATE,
            "A certificate, key or log file that is in none of the pod's volumes. It only warns, as a custom image or another webhook may supply it.",
            FileRules::files);

    // Every image has the first two, and Kubernetes mounts the third.
    private static final List<String> IN_EVERY_POD =
            List.of("/dev", "/etc/ssl/certs", "/var/run/secrets/kubernetes.io/serviceaccount");

    private FileRules() {}

    private static void files(Write write, Consumer<Fault> report) {
        Spec spec = write.object().spec();
        Configuration configuration = FlagFaults.configuration(write);
        for (FileUse use : FileUse.in(configuration)) {
            boolean isOnVolume = spec.hasClaim() && Folders.isWithin(use.path(), Launch.VOLUME);
            // A new volume is empty, unless the claim picks one that exists.
            boolean isMissingThere = use.kind() == FileUse.Kind.READ
                    && write.operation() == Write.Operation.CREATE
                    && Stream.of("volumeName", "selector", "dataSource")
                            .allMatch(name -> write.object()
                                    .written(Fields.CLAIM.field(name))
                                    .isMissingNode());
            if ((isOnVolume && !isMissingThere)
                    || IN_EVERY_POD.stream().anyMatch(folder -> Folders.isWithin(use.path(), folder))) {
                continue;
            }
            String file = quoted(use.path());
            switch (use.kind()) {
                case READ -> {
                    if (!mayBeInASecret(use.path(), spec.secure().tls())) {
                        report.accept(fault(
                                use,
                                "needs the file " + file + ", which the operator does not put into the pod",
                                "add the file to one of the cluster's TLS Secrets, and name it under /etc/etcd/pki"));
                    }
                }
                case LOG ->
                    report.accept(fault(
                            use,
                            "writes to the file " + file
                                    + " outside the data volume, which kubectl logs does not show and etcd may be unable to create",
                            "write stderr in its place"
                                    + configuration
                                            .setting("enable-log-rotation")
                                            .map(rotation -> ", and drop " + rotation.name())
                                            .orElse("")));
                case JOURNAL ->
                    report.accept(fault(
                            use, "needs systemd's journal, which a pod does not have", "write stderr in its place"));
            }
        }
    }

    /** A supplied Secret may hold anything, and a generated one holds three files. */
    private static boolean mayBeInASecret(String path, Secure.Tls tls) {
        return Stream.of(CertificateRole.values())
                .filter(role -> tls.has(role) && path.startsWith(role.folder() + "/"))
                .anyMatch(role -> !tls.generates(role)
                        || List.of("ca.pem", role + ".pem", role + "-key.pem")
                                .contains(path.substring(role.folder().length() + 1)));
    }

    private static Fault fault(FileUse use, String problem, String fix) {
        return new Fault(
                Launch.fieldOf(use.setting()),
                use.setting().name() + " " + problem,
                fix,
                List.of(use.setting().name(), use.path()));
    }
}
