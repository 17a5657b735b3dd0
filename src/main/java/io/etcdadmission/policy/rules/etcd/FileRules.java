package io.etcdadmission.policy.rules.etcd;

import static io.etcdadmission.policy.Check.onPlan;
import static io.etcdadmission.policy.Scope.STATE;
import static io.etcdadmission.policy.Severity.ADVISORY;
import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.FileUse;
import io.etcdadmission.etcd.Folders;
import io.etcdadmission.etcd.plan.DataVolume;
import io.etcdadmission.etcd.plan.PodFiles;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.PlanPart;
import io.etcdadmission.policy.PlannedWrite;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.text.Secrets;
import java.util.List;
import java.util.function.Consumer;

public final class FileRules {
    public static final Rule FLAG_FILE = new Rule(
            "flag-file", ADVISORY, STATE, onPlan(FileRules::files, PlanPart.SETTINGS, PlanPart.FILES, PlanPart.VOLUME));

    // Every image has the first two, and Kubernetes mounts the third.
    private static final List<String> IN_EVERY_POD =
            List.of("/dev", "/etc/ssl/certs", "/var/run/secrets/kubernetes.io/serviceaccount");

    private FileRules() {}

    private static void files(PlannedWrite write, Consumer<Fault> report) {
        PodFiles files = write.plan().files();
        DataVolume volume = write.plan().volume();
        if (!files.areKnown()) {
            return;
        }
        Configuration configuration = write.configuration();
        for (FileUse use : FileUse.in(configuration)) {
            boolean isOnVolume = volume.holds(use.path());
            boolean isMissingThere = use.kind() == FileUse.Kind.READ && !write.isOfStored() && volume.startsEmpty();
            if ((isOnVolume && !isMissingThere)
                    || IN_EVERY_POD.stream().anyMatch(folder -> Folders.isWithin(use.path(), folder))) {
                continue;
            }
            // People paste a key where the path of its file belongs.
            String file = Secrets.areUnder(use.setting().flagName()) ? "that it names" : quoted(use.path());
            switch (use.kind()) {
                case READ -> {
                    if (!files.mayHold().test(use.path())) {
                        report.accept(fault(
                                use,
                                "needs the file " + file + ", which "
                                        + write.plan().invocation().launcher() + " does not put into the pod",
                                files.howToAdd()));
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

    private static Fault fault(FileUse use, String problem, String fix) {
        return new Fault(
                use.setting().origin(),
                use.setting().name() + " " + problem,
                fix,
                List.of(use.setting().name(), use.path()));
    }
}
