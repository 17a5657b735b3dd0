package io.etcdadmission.cli;

import io.etcdadmission.admission.Json;
import io.etcdadmission.document.ClusterReader;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Profile;
import io.etcdadmission.policy.Settings;
import io.etcdadmission.policy.file.PolicyFile;
import io.etcdadmission.text.Spelling;
import io.etcdadmission.yaml.Unreadable;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;

/** The flags of every command that runs rules. */
public final class PolicyOptions {
    static final String FORMS = "--forms";

    // Not a bare list, which picocli would take for an option that can be repeated.
    record Chosen(List<Form> forms) {}

    @Option(
            names = "--policy",
            paramLabel = "FILE",
            description = "A policy file, which makes rules stricter or softer.")
    private @Nullable Path file;

    @Option(
            names = "--profile",
            paramLabel = "NAME",
            converter = ProfileName.class,
            description =
                    "standard (the default), production for more advice, compatible to deny only what kstone's own webhook denies, or warn to deny only field-type. It replaces the policy file's top-level profile. The file's rules still win over it, except that warn softens their denials too, and a namespace keeps its own profile.")
    private @Nullable Profile profile;

    @Option(
            names = FORMS,
            paramLabel = "LIST",
            converter = FormList.class,
            description =
                    "The ways of running etcd to judge, with commas between them: ${bundle:formNames}, or all. The default is all. It replaces the list in the policy file.")
    private @Nullable Chosen forms;

    public PolicyOptions() {}

    /** For a command with other forms by default, whatever the policy file lists. */
    PolicyOptions(List<Form> byDefault) {
        forms = new Chosen(byDefault);
    }

    /** Fails with a {@link BadUsage} when the flags or the file are wrong. */
    public Policy policy() {
        return Forms.CATALOG.policy(settings());
    }

    public Settings settings() {
        if (file == null) {
            return withFlags(Forms.DEFAULT_SETTINGS);
        }
        try {
            PolicyFile reader = new PolicyFile(Forms.CATALOG);
            Settings settings = withFlags(reader.read(file));
            reader.requireAdmissibleDefaults(settings, new ClusterReader(Json.newMapper()));
            return settings;
        } catch (Unreadable e) {
            throw new BadUsage(
                    "--policy " + file + ": " + (e.line() > 0 ? "line " + e.line() + ": " : "") + e.getMessage());
        }
    }

    /** For a command that works on a cluster, where a form of files alone would leave nothing to do. */
    public static void requireObjects(Settings settings) {
        if (Forms.inClusters(settings.forms()).isEmpty()) {
            throw new BadUsage("the form " + String.join(" and ", Forms.namesOf(settings.forms()))
                    + " has only files, which the command check reads; add another to --forms");
        }
    }

    private Settings withFlags(Settings settings) {
        Settings chosen = forms == null ? settings : settings.withForms(forms.forms());
        return profile == null ? chosen : chosen.withProfile(profile);
    }

    static final class ProfileName implements ITypeConverter<Profile> {
        @Override
        public Profile convert(String text) {
            return Converters.oneOf(
                    List.of(Profile.values()), text, "a profile; use standard, production, compatible or warn");
        }
    }

    static final class FormList implements ITypeConverter<Chosen> {
        @Override
        public Chosen convert(String text) {
            List<String> names =
                    Stream.of(text.split(",", -1)).map(String::strip).toList();
            List<String> choices = Forms.CATALOG.choices();
            for (String name : names) {
                if (!choices.contains(name)) {
                    String fix = Spelling.fix(name, choices, "use " + String.join(", ", choices));
                    throw Converters.isNot(name, "a form; " + fix);
                }
            }
            return new Chosen(Forms.CATALOG.named(names));
        }
    }
}
