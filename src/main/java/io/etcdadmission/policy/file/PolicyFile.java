package io.etcdadmission.policy.file;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.document.ClusterReader;
import io.etcdadmission.policy.Action;
import io.etcdadmission.policy.Defaulter;
import io.etcdadmission.policy.ExceptionEntry;
import io.etcdadmission.policy.Finding;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Glob;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Profile;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.RuleTable;
import io.etcdadmission.policy.Settings;
import io.etcdadmission.policy.Settings.NamespaceActions;
import io.etcdadmission.policy.Write;
import io.etcdadmission.policy.rules.RuleCatalog;
import io.etcdadmission.text.UserText;
import io.etcdadmission.yaml.ConfigFile;
import io.etcdadmission.yaml.Unreadable;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Reads the policy file, and refuses whatever in it could not work as written. */
public record PolicyFile(RuleCatalog catalog) {
    private static final Pattern RULES_ON_DEFAULTS = Pattern.compile("(?:version|repository)-.*");
    private static final Pattern REPOSITORY_PATTERN =
            Pattern.compile("(?:[-\\w.:*\\[\\]]++/)?+(?!/)[-a-z0-9_.*/]++(?<!/)");

    private static final Key<Profile> PROFILE = new Key<>(
            "profile", Shape.oneOf(List.of(Profile.values()), "profile"), "Which rules run, and which of them deny.");
    private static final Key<String> VERSION =
            new Key<>("version", Shape.TEXT, "The version of a new cluster that states none.");
    private static final Key<String> REPOSITORY =
            new Key<>("repository", Shape.TEXT, "The repository of a new cluster that states none.");
    private static final Key<Defaulter.ImageDefaults> DEFAULTS = new Key<>(
            "defaults",
            Shape.object(VERSION, REPOSITORY)
                    .map(members -> new Defaulter.ImageDefaults(members.find(VERSION), members.find(REPOSITORY))),
            "What the webhook fills into a kstone cluster.");
    private static final Key<List<Glob>> MATCH = new Key<>(
                    "match", CommonShapes.NAMESPACES, "The namespaces, with * as a wildcard.")
            .required("it matches no namespace; add a list such as match: [\"dev-*\"]");
    private static final Key<List<Glob>> REPOSITORIES = new Key<>(
                    "allowedRepositories",
                    Shape.TEXT
                            .then(PolicyFile::repository)
                            .list(
                                    "an empty list could mean none or any; name a repository, or remove the key to allow any"),
                    "The repositories that etcd's image may come from, with * as a wildcard. The default is any.")
            .asGuard();
    private static final Key<List<String>> WAIVER_GROUPS = new Key<>(
                    "waiverGroups",
                    Shape.TEXT.list(),
                    "The groups whose members may waive a rule. The default is system:masters.")
            .asGuard();

    public Settings read(Path file) {
        return shape(file, () -> ConfigFile.lines(file)).read(new PolicyValue("", ConfigFile.read(file)));
    }

    /** The file's JSON Schema, for editors. It cannot check expressions, or that a rule's id exists. */
    public ObjectNode schema() {
        ObjectNode schema = JsonNodeFactory.instance
                .objectNode()
                .put("$schema", "http://json-schema.org/draft-07/schema#")
                .put("title", "etcd-admission policy file");
        shape(Path.of(""), List::of).schema().accept(schema);
        schema.withArrayProperty("type").add("null");
        return schema;
    }

    private Shape<Settings> shape(Path file, Supplier<List<String>> fileLines) {
        Settings standard = Settings.byDefault(catalog.forms());
        RuleIds ids = new RuleIds(catalog);
        Key<List<Form>> forms = new Key<>(
                "forms", CommonShapes.forms(catalog), "The ways of running etcd to judge. The default is all of them.");
        Key<List<CustomEntries.Entry>> custom = new Key<>(
                "custom", new CustomEntries(catalog, ids, fileLines).shape(), "Your own rules, written in CEL.");
        Key<Map<String, Action>> rules =
                new Key<>("rules", ids.actions(), "Actions by rule id, in place of the profile's.");
        Key<List<NamespaceActions>> namespaces = new Key<>(
                "namespaces",
                Shape.object(MATCH, PROFILE, rules)
                        .map(members -> new NamespaceActions(
                                members.get(MATCH), members.find(rules).orElse(Map.of()), members.find(PROFILE)))
                        .list(),
                "Another profile or other actions for some namespaces. Later entries win.");
        Key<List<ExceptionEntry>> exceptions =
                new Key<>("exceptions", ExceptionEntries.shape(ids, file), "Single objects that may break some rules.");
        return Shape.object(
                        forms, PROFILE, DEFAULTS, rules, namespaces, REPOSITORIES, WAIVER_GROUPS, exceptions, custom)
                .map(root -> {
                    // The custom rules are read first, because the other keys may name them.
                    List<CustomEntries.Entry> own = root.find(custom).orElse(List.of());
                    Map<String, Action> actions = new HashMap<>(root.find(rules).orElse(Map.of()));
                    own.forEach(entry -> entry.action()
                            .ifPresent(action ->
                                    actions.putIfAbsent(entry.rule().rule().id(), action)));

                    return new Settings(
                            root.find(PROFILE).orElse(standard.profile()),
                            root.find(DEFAULTS).orElse(standard.defaults()),
                            Map.copyOf(actions),
                            root.find(namespaces).orElse(List.of()),
                            root.find(REPOSITORIES).orElse(List.of()),
                            root.find(WAIVER_GROUPS).orElse(standard.waiverGroups()),
                            root.find(forms).orElse(standard.forms()),
                            own.stream().map(CustomEntries.Entry::rule).toList(),
                            root.find(exceptions).orElse(List.of()));
                });
    }

    private static Glob repository(String text, PolicyValue value) {
        if (!REPOSITORY_PATTERN.matcher(text).matches()) {
            throw value.invalid(
                    UserText.quoted(text) + " " + CommonShapes.refusalOfGlob("repository", "mirror.example/*"));
        }
        return new Glob(text);
    }

    /**
     * Rejects defaults that a built-in rule would deny. Otherwise every create that relies on a default would be
     * denied for a value that its author never wrote.
     */
    public void requireAdmissibleDefaults(Settings settings, ClusterReader reader) {
        for (Form form :
                settings.forms().stream().filter(Defaulter.class::isInstance).toList()) {
            // The other rules would object to what an empty object lacks.
            List<Rule> rules = catalog.builtInRulesOf(form, settings).stream()
                    .filter(rule -> RULES_ON_DEFAULTS.matcher(rule.id()).matches())
                    .toList();
            Policy policy = new Policy(new RuleTable(rules, Map.of(form, rules)), settings, Clock.systemUTC());
            Write create = policy.withDefaults(
                    Write.create(form, form.read(reader, JsonNodeFactory.instance.objectNode(), "")));
            requireAdmissible(create, policy.with(settings.withActions(Map.of())), "");
            for (int i = 0; i < settings.namespaces().size(); i++) {
                requireAdmissible(
                        create, policy.with(settings.under(settings.namespaces().get(i))), " in namespaces[" + i + "]");
            }
        }
    }

    private static void requireAdmissible(Write create, Policy policy, String where) {
        for (Finding denial : policy.validate(create).denials()) {
            throw Unreadable.file(
                    0, "defaults." + denial.field().leaf() + " would be denied" + where + ": " + denial.message());
        }
    }
}
