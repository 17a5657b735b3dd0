package io.etcdadmission.forms.container;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.etcd.Folders;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.forms.shared.ConfigFileEntries;
import io.etcdadmission.forms.shared.Texts;
import io.etcdadmission.forms.shared.Variables;
import io.etcdadmission.shell.Text;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * All that a command line meets when it is run.
 *
 * @param launcher what runs it, as a message names it
 * @param mayHaveVariable whether there may be a variable of this name that is not among the known ones
 * @param folder the working folder, if it is known
 */
public record Environment(
        String launcher,
        FieldPath argumentsField,
        FieldPath variablesField,
        Texts texts,
        Variables variables,
        Predicate<String> mayHaveVariable,
        ContainerFiles files,
        Optional<String> hostName,
        Optional<String> folder) {

    Invocation.Builder newSettings() {
        Invocation.Builder settings = Invocation.builder(launcher, argumentsField, variablesField);
        settings.startIn(folder);
        return settings;
    }

    /** Adds the configuration file that the settings name, if it is in sight. */
    Invocation build(Invocation.Builder settings) {
        ConfigFileEntries.addNamed(
                path -> files.textOf(Folders.cleaned(path.startsWith("/") ? path : folder.orElse("") + "/" + path)),
                settings);
        return settings.build();
    }

    Map<String, Text> shellVariables() {
        Map<String, Text> values = variables.values();
        hostName.ifPresent(name -> values.putIfAbsent("HOSTNAME", Text.of(name)));
        return values;
    }
}
