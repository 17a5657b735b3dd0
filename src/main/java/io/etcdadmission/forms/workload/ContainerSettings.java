package io.etcdadmission.forms.workload;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.etcd.plan.Image;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.forms.shared.Arguments;
import io.etcdadmission.forms.shared.Expansion;
import io.etcdadmission.forms.shared.Variables;
import io.etcdadmission.forms.workload.Command.Start;

/** Works out the flags and variables that etcd gets in a container. */
record ContainerSettings(Command command, JsonNode json, Image image, Variables variables, Mounts mounts) {
    Invocation merge(Expansion expansion) {
        FieldPath field = command.container();
        Invocation.Builder settings = Invocation.builder(
                command.isBitnami() ? "Bitnami's script" : "the workload",
                field.field(json.path("args").isEmpty() && !json.path("command").isEmpty() ? "command" : "args"),
                field.field("env"));
        addDoubt(settings);
        if (command.start() == Start.SCRIPT) {
            settings.mayGetMore();
            settings.noteUnseen(
                    "a script or another program starts etcd, so its flags and variables are not judged",
                    "make etcd itself the container's command");
            return settings.build();
        }
        if (!json.path("envFrom").isEmpty()) {
            settings.mayGetMore();
            settings.noteUnseen(
                    "the variables from envFrom are not judged", "move those for etcd that are not secret to env");
        }
        // An entry point may add settings, and Bitnami's image may have variables of its own even without its script.
        if (command.start() == Start.UNKNOWN_IMAGE || (command.image().isBitnami() && !command.isBitnami())) {
            settings.mayGetMore();
        }
        Arguments.parse(command.flags(), expansion, settings);
        if (command.isBitnami()) {
            new Bitnami(command, image, variables, mounts).addTo(settings);
        } else {
            // An unknown image may be built on Bitnami's.
            variables.addTo(
                    settings, variable -> command.start() == Start.DIRECT || !Bitnami.readsItself(variable.name()));
        }
        return settings.build();
    }

    private void addDoubt(Invocation.Builder settings) {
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
