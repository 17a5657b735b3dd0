package io.etcdadmission;

import io.etcdadmission.cli.PolicySource;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Profile;
import io.etcdadmission.policy.Settings;
import io.etcdadmission.policy.rules.Rules;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The flags of every command that runs rules. */
final class PolicyOptions implements PolicySource {
    @Option(
            names = "--policy",
            paramLabel = "FILE",
            description = "A policy file in YAML: defaults, actions by rule and namespace, and who may waive.")
    private @Nullable Path file;

    @Option(
            names = "--profile",
            paramLabel = "NAME",
            converter = FlagValues.ProfileName.class,
            description = "standard (the default), or compatible to deny on core rules only. It wins over the file's.")
    private @Nullable Profile profile;

    @Override
    public Policy policy(CommandLine commandLine) {
        return Rules.policy(settings(commandLine));
    }

    Settings settings(CommandLine commandLine) {
        if (file == null) {
            return withProfileFlag(Settings.DEFAULT);
        }
        try {
            Settings settings = withProfileFlag(PolicyFile.read(file));
            PolicyFile.requireAdmissibleDefaults(settings);
            return settings;
        } catch (YamlValue.Invalid e) {
            throw new ParameterException(commandLine, "--policy " + file + ": " + e.getMessage());
        }
    }

    private Settings withProfileFlag(Settings settings) {
        return profile == null ? settings : settings.withProfile(profile);
    }
}
