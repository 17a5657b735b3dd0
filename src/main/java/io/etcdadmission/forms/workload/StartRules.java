package io.etcdadmission.forms.workload;

import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.etcd.Advice;
import io.etcdadmission.etcd.Change;
import io.etcdadmission.etcd.Folders;
import io.etcdadmission.forms.container.Bitnami;
import io.etcdadmission.forms.container.BitnamiTraps;
import io.etcdadmission.forms.container.Command;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.rules.PerFormRules;
import io.etcdadmission.shell.Shell;
import io.etcdadmission.text.UserText;
import java.util.List;
import java.util.function.Consumer;

/** Rules on what has to happen in a container before etcd itself starts. */
final class StartRules {
    static final List<Rule> ALL = List.of(
            PerFormRules.CONTAINER_COMMAND.withCheck(ContainerWrite.onFirstStart(StartRules::command)),
            PerFormRules.BITNAMI_SETTING.withCheck(ContainerWrite.onFirstStart((write, report) -> {
                EtcdContainer container = write.container();
                boolean hasVolume = container.mounts().lasting().stream()
                        .anyMatch(place -> Folders.isWithin(
                                Bitnami.DATA_FOLDER, place.folder().orElse("")));
                boolean runsFromFile = write.isOfStored()
                        && !Bitnami.keysIn(
                                        write.stored().command(), write.stored().variables())
                                .isEmpty();
                new BitnamiTraps(
                                container.command(),
                                container.variables(),
                                container.mounts(),
                                container.command().container().field("env"))
                        .all(hasVolume, runsFromFile)
                        .forEach(report);
            })));

    private StartRules() {}

    private static void command(ContainerWrite write, Consumer<Fault> report) {
        Command command = write.container().command();
        FieldPath field = command.container();
        if (command.lacksProgram()) {
            boolean isCertain = command.isBitnami() || command.image().release().isPresent();
            report.accept(Fault.advised(
                            field.field("args").index(0),
                            "args replaces the image's own command, so the container would try to run this flag as a program",
                            () -> command.isBitnami()
                                    ? Advice.of("write each flag as an ETCD_* variable under env")
                                    : Advice.safe(
                                            "add command: [etcd] to the container",
                                            new Change.FieldValue(field.field("command"), List.of("etcd"))),
                            List.of())
                    .doubtingUnknown(isCertain ? "" : "the oldest images did take flags in args")
                    .doubting(write.doubt()));
        }
        FieldPath program = field.field(write.container().json().path("command").isEmpty() ? "args" : "command")
                .index(0);
        String text = write.container().workload().document().text(program);
        if (Command.isWholeLine(text)) {
            report.accept(new Fault(
                    program,
                    "no shell splits this entry, so the container would look for a program with that whole name",
                    "write etcd and each flag as an entry of its own",
                    List.of(text)));
        } else if (Shell.isShell(text) && command.image().lacksShell()) {
            report.accept(new Fault(
                            program,
                            "this image has no shell, so the container would not start",
                            "make etcd itself the command, and write variables as $(NAME)",
                            List.of(command.image().tag()))
                    .doubting(command.lacks(text, write.container().mounts()) ? "" : "a volume may supply one"));
        }
    }

    static void versionTag(ContainerWrite write, Consumer<Fault> report) {
        Command command = write.container().command();
        if (command.image().lacksItsV()) {
            String tag = command.image().tag();
            FieldPath image = command.container().field("image");
            report.accept(Fault.advised(
                    image,
                    "every tag in this repository starts with v, so " + quoted(tag) + " cannot be pulled",
                    () -> Advice.safe(
                            "write " + UserText.plain("v" + tag),
                            new Change.FieldValue(image, command.image().repository() + ":v" + tag)),
                    List.of(tag)));
        }
    }
}
