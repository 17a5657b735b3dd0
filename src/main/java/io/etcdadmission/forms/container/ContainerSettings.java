package io.etcdadmission.forms.container;

import io.etcdadmission.etcd.plan.Image;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.forms.container.Command.Start;
import io.etcdadmission.forms.shared.Arguments;
import io.etcdadmission.forms.shared.Variables;
import io.etcdadmission.shell.Shell;
import io.etcdadmission.shell.Text;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** Works out the flags and variables that etcd gets in a container. */
public record ContainerSettings(Command command, Image image, Environment environment) {
    /**
     * Returns each way in which the container starts etcd, with the first start first.
     *
     * @param expansion fills in the variables of an entry of the command line
     * @param flags adds the command's flags, if no script is in the way
     */
    public List<EtcdStart> starts(
            Function<Arguments.Entry, Text> expansion, Consumer<Invocation.Builder> flags, Shell shell) {
        if (command.start() == Start.SCRIPT) {
            return new Script(command.flags().stream().map(expansion).toList(), environment, shell, this::addImage)
                    .starts();
        }
        Invocation.Builder settings = environment.newSettings();
        Variables variables = environment.variables();
        addImage(settings);
        variables.addUnseenTo(settings);
        flags.accept(settings);
        if (command.isBitnami()) {
            new Bitnami(command, image, variables, environment.files()).addTo(settings);
        } else {
            // An unknown image may be built on Bitnami's.
            variables.addTo(
                    settings, variable -> command.start() == Start.DIRECT || !Bitnami.readsItself(variable.name()));
        }
        return List.of(new EtcdStart("", environment.build(settings), command.start() != Start.DIRECT, true));
    }

    private void addImage(Invocation.Builder settings) {
        // An entry point may add settings, and Bitnami's image may have variables of its own even without its script.
        if (command.mayHaveEntryPoint() || (command.image().isBitnami() && !command.isBitnami())) {
            settings.mayGetMore();
        }
        if (command.image().repository().isEmpty()) {
            settings.doubt("the container names no image, as in a patch");
        } else if (command.image().isOfEtcd2()
                || image.release().filter(release -> release.isBefore(3, 3, 0)).isPresent()) {
            settings.doubt("the flags of releases before 3.3 are not known");
        } else if (command.start() == Start.UNKNOWN_IMAGE && image.release().isEmpty()) {
            settings.doubtUntilReleaseIsNamed("the image may start another program than etcd");
        }
    }
}
