package io.etcdadmission.policy.file;

import static io.etcdadmission.text.UserText.quoted;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.etcdadmission.cluster.ClusterDocument;
import io.etcdadmission.cluster.ClusterReader;
import io.etcdadmission.cluster.Defaults;
import io.etcdadmission.compatibility.Internal;
import io.etcdadmission.forms.Form;
import io.etcdadmission.forms.kstone.KstoneForm;
import io.etcdadmission.policy.Action;
import io.etcdadmission.policy.Finding;
import io.etcdadmission.policy.Forms;
import io.etcdadmission.policy.Glob;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Profile;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Settings;
import io.etcdadmission.policy.Settings.NamespaceActions;
import io.etcdadmission.policy.Write;
import io.etcdadmission.policy.rules.Rules;
import io.etcdadmission.yaml.ConfigFile;
import io.etcdadmission.yaml.Unreadable;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Reads the policy file, and refuses whatever in it could not work as written. */
@Internal
public final class PolicyFile {
    private static final List<Rule> RULES = Rules.all(Settings.DEFAULT);
    private static final List<String> IDS = RULES.stream().map(Rule::id).toList();
    private static final Pattern RULES_ON_DEFAULTS = Pattern.compile("(?:version|repository)-.*");
    private static final List<String> GUARDS = List.of("allowedRepositories", "waiverGroups");
    private static final Pattern NAMESPACE_PATTERN = Pattern.compile("[-a-z0-9*]+");
    private static final Pattern REPOSITORY_PATTERN =
            Pattern.compile("(?:[-\\w.:*\\[\\]]++/)?+(?!/)[-a-z0-9_.*/]++(?<!/)");

    private PolicyFile() {}

    public static Settings read(Path file) {
        Map<String, PolicyValue> root = written(
                new PolicyValue("", ConfigFile.read(file)),
                "forms",
                "profile",
                "defaults",
                "rules",
                "namespaces",
                "allowedRepositories",
                "waiverGroups");
        Settings standard = Settings.DEFAULT;
        return new Settings(
                read(root, "profile", value -> value.oneOf(List.of(Profile.values()), "profile"), standard.profile()),
                read(root, "defaults", PolicyFile::defaults, standard.defaults()),
                read(root, "rules", PolicyFile::actions, standard.actions()),
                read(root, "namespaces", each(PolicyFile::namespaceActions), standard.namespaces()),
                read(root, "allowedRepositories", PolicyFile::repositories, standard.allowedRepositories()),
                read(root, "waiverGroups", each(PolicyValue::text), standard.waiverGroups()),
                read(root, "forms", PolicyFile::forms, standard.forms()));
    }

    /**
     * Rejects defaults that the policy itself would deny. Otherwise every create that relies on a default would be
     * denied for a value that its author never wrote.
     */
    public static void requireAdmissibleDefaults(Settings settings, ClusterReader reader) {
        if (!settings.forms().contains(KstoneForm.FORM)) {
            return;
        }
        ClusterDocument empty = reader.read(JsonNodeFactory.instance.objectNode(), "");
        Write create = Write.create(settings.defaults().onCreate(empty).document());
        requireAdmissible(create, settings.withActions(Map.of()), "");
        for (int i = 0; i < settings.namespaces().size(); i++) {
            requireAdmissible(
                    create, settings.withActions(settings.namespaces().get(i).actions()), " in namespaces[" + i + "]");
        }
    }

    private static void requireAdmissible(Write create, Settings settings, String where) {
        List<Rule> rules = Rules.all(settings).stream()
                .filter(rule -> RULES_ON_DEFAULTS.matcher(rule.id()).matches())
                .toList();
        for (Finding denial : new Policy(rules, settings).validate(create).denials()) {
            throw Unreadable.file(
                    0, "defaults." + denial.field().leaf() + " would be denied" + where + ": " + denial.message());
        }
    }

    private static List<Form> forms(PolicyValue value) {
        List<PolicyValue> names = value.value().json().isTextual() ? List.of(value) : value.list();
        if (names.isEmpty()) {
            throw value.invalid("an empty list would switch every form off; name a form, or remove the key");
        }
        return Forms.named(
                names.stream().map(name -> name.oneOf(Forms.CHOICES, "form")).toList());
    }

    private static Defaults defaults(PolicyValue value) {
        Map<String, PolicyValue> members = written(value, "version", "repository");
        return new Defaults(
                read(members, "version", PolicyValue::text, Defaults.OPERATOR.version()),
                read(members, "repository", PolicyValue::text, Defaults.OPERATOR.repository()));
    }

    private static Map<String, Action> actions(PolicyValue value) {
        Map<String, Action> actions = new HashMap<>();
        value.members(IDS, "rule").forEach((id, written) -> {
            Action action = written.oneOf(List.of(Action.values()), "action");
            if (action != Action.DENY && RULES.get(IDS.indexOf(id)).isMandatory()) {
                throw written.invalid("this rule always denies; remove the entry");
            }
            actions.put(id, action);
        });
        return Map.copyOf(actions);
    }

    private static NamespaceActions namespaceActions(PolicyValue value) {
        Map<String, PolicyValue> members = written(value, "match", "rules");
        List<Glob> match =
                read(members, "match", each(entry -> glob(entry, NAMESPACE_PATTERN, "namespace", "dev-*")), List.of());
        if (match.isEmpty()) {
            throw value.invalid("it matches no namespace; add a list such as match: [\"dev-*\"]");
        }
        return new NamespaceActions(match, read(members, "rules", PolicyFile::actions, Map.of()));
    }

    private static List<Glob> repositories(PolicyValue value) {
        if (value.list().isEmpty()) {
            throw value.invalid(
                    "an empty list could mean none or any; name a repository, or remove the key to allow any");
        }
        return each(entry -> glob(entry, REPOSITORY_PATTERN, "repository", "mirror.example/*"))
                .apply(value);
    }

    private static Glob glob(PolicyValue value, Pattern form, String kind, String example) {
        if (!form.matcher(value.text()).matches()) {
            throw value.invalid(quoted(value.text()) + " can match no " + kind
                    + "; write one bare name, with * as the only wildcard, such as \"" + example + "\"");
        }
        return new Glob(value.text());
    }

    private static Map<String, PolicyValue> written(PolicyValue value, String... keys) {
        return value.members(List.of(keys), "key");
    }

    private static <T> T read(
            Map<String, PolicyValue> members, String key, Function<PolicyValue, T> reader, T byDefault) {
        PolicyValue value = members.get(key);
        // A list whose entries are all commented out could mean none or the default, so it goes to the reader, which
        // refuses it.
        return value == null || (value.isAbsent() && !GUARDS.contains(key)) ? byDefault : reader.apply(value);
    }

    private static <T> Function<PolicyValue, List<T>> each(Function<PolicyValue, T> reader) {
        return value -> value.list().stream().map(reader).toList();
    }
}
