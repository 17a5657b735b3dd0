package io.etcdadmission;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.cluster.ClusterDocument;
import io.etcdadmission.cluster.Defaults;
import io.etcdadmission.cluster.Reference;
import io.etcdadmission.forms.Form;
import io.etcdadmission.forms.kstone.KstoneForm;
import io.etcdadmission.policy.Forms;
import io.etcdadmission.policy.Glob;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Profile;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Settings;
import io.etcdadmission.policy.Severity;
import io.etcdadmission.policy.Verdict;
import io.etcdadmission.policy.Write;
import io.etcdadmission.policy.rules.Rules;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One case of one rule. Those of kstone are in {@code src/test/resources/rules/<id>.yaml}, and those of another form in
 * {@code src/test/resources/forms/<form>.yaml}. The forms that only {@code check} reads have theirs in {@code FileFormsTest}. A case has these keys:
 *
 * <ul>
 *   <li>{@code stored} is a merge patch on the form's sound cluster, and makes the case an update.
 *   <li>{@code object} is a merge patch on the stored object, or else on the sound cluster. A pod's containers are
 *       merged one by one.
 *   <li>{@code deny} and {@code warn} list the rule's findings, without its id.
 *   <li>{@code delete: true} deletes the object.
 *   <li>{@code allowedRepositories} goes into the policy.
 *   <li>{@code missing} makes the case an audit. It lists the names that the audit does not find, or the parts that a
 *       CA's Secret lacks.
 *   <li>{@code running} gives the stored or audited object a status in which all members run that version.
 *   <li>{@code example: true} shows the case in the rule reference, in place of the first that fails or passes. A
 *       text in place of {@code true} is shown as a comment above it.
 * </ul>
 */
public record RuleFixture(
        Form form,
        JsonNode source,
        String rule,
        String name,
        Settings settings,
        boolean deletes,
        Set<String> missing,
        ObjectNode object,
        ObjectNode stored,
        List<String> denials,
        List<String> warnings) {
    public static final Path FOLDER = Path.of("src/test/resources/rules");
    // Read once, as mutation testing asks for them all to run each one.
    private static final List<RuleFixture> ALL = Stream.of("kstone", "etcd-operator", "workload", "kubeadm")
            .flatMap(RuleFixture::readAll)
            .toList();

    public static Stream<RuleFixture> all() {
        return ALL.stream();
    }

    public static Stream<RuleFixture> of(String rule) {
        return all().filter(fixture -> fixture.rule.equals(rule));
    }

    public static Stream<RuleFixture> ofKstone() {
        return all().filter(fixture -> fixture.form == KstoneForm.FORM);
    }

    private static Stream<RuleFixture> readAll(String form) {
        if (form.equals("kstone")) {
            return Fixtures.POLICY.rules().stream()
                    .filter(rule -> rule.covers(KstoneForm.FORM))
                    .map(Rule::id)
                    .flatMap(rule -> Fixtures.yaml(FOLDER.resolve(rule + ".yaml"))
                            .valueStream()
                            .map(entry -> read(Fixtures.cluster("{}"), rule, entry)));
        }
        JsonNode file = Fixtures.yaml(FOLDER.resolveSibling("forms/" + form + ".yaml"));
        return file.get("rules")
                .propertyStream()
                .flatMap(cases ->
                        cases.getValue().valueStream().map(entry -> read(file.get("sound"), cases.getKey(), entry)));
    }

    private static RuleFixture read(JsonNode sound, String rule, JsonNode entry) {
        ObjectNode stored = entry.has("stored") ? patched(sound, entry.get("stored")) : null;
        if (stored != null && entry.has("running")) {
            stored = Fixtures.running(stored, entry.get("running").asText());
        }
        ObjectNode object = patched(stored == null ? sound : stored, entry.required("object"));
        Form form = sound.get("kind").asText().equals("EtcdCluster") ? Fixtures.formOf(sound) : Fixtures.formOf(object);
        if (stored == null && entry.has("running")) {
            object = Fixtures.running(object, entry.get("running").asText());
        }
        return new RuleFixture(
                form,
                entry,
                rule,
                entry.required("name").asText(),
                settings(rule, entry.path("allowedRepositories")).withForms(Forms.named(List.of(form.name()))),
                entry.path("delete").asBoolean(),
                entry.has("missing")
                        ? entry.get("missing")
                                .valueStream()
                                .map(JsonNode::asText)
                                .collect(toSet())
                        : null,
                object,
                stored,
                findings(rule, entry.path("deny")),
                findings(rule, entry.path("warn")));
    }

    private static ObjectNode patched(JsonNode base, JsonNode patch) {
        ObjectNode merged = Fixtures.merged(base, patch);
        String containers = "/spec/template/spec/containers";
        for (int i = 0;
                i < Math.min(base.at(containers).size(), patch.at(containers).size());
                i++) {
            merged.withArray(containers)
                    .set(
                            i,
                            Fixtures.merged(
                                    base.at(containers).get(i),
                                    patch.at(containers).get(i)));
        }
        return merged;
    }

    private static Settings settings(String rule, JsonNode repositories) {
        List<Glob> allowed =
                repositories.valueStream().map(glob -> new Glob(glob.asText())).toList();
        return new Settings(
                listed(rule).severity() == Severity.PRODUCTION ? Profile.PRODUCTION : Profile.STANDARD,
                Defaults.OPERATOR,
                Map.of(),
                List.of(),
                allowed,
                Settings.DEFAULT.waiverGroups());
    }

    private static List<String> findings(String rule, JsonNode texts) {
        return texts.valueStream()
                .map(text -> text.asText() + " [" + rule + "]")
                .toList();
    }

    public boolean hasTheDefaultPolicy() {
        return settings.withForms(Forms.ALL).equals(Settings.DEFAULT);
    }

    public boolean passes() {
        return denials.isEmpty() && warnings.isEmpty();
    }

    public Verdict verdict() {
        Policy policy = Rules.policy(settings);
        return List.of(Scope.MANIFEST, Scope.REMOVAL).contains(listed(rule).scope())
                ? policy.preview(write())
                : policy.validate(write());
    }

    public boolean reachesTheHooks() {
        return missing == null && listed(rule).scope().isServedByHooks();
    }

    private static Rule listed(String rule) {
        return Fixtures.POLICY.rules().stream()
                .filter(listed -> listed.id().equals(rule))
                .findFirst()
                .orElseThrow();
    }

    public Write write() {
        return writeOfDocuments().in(form);
    }

    private Write writeOfDocuments() {
        if (missing != null) {
            ClusterDocument audited = Fixtures.document(object);
            return Write.audit(
                    audited,
                    Stream.concat(
                                    form.references(audited).values().stream()
                                            .filter(reference -> missing.contains(reference.name())),
                                    Reference.withinAuthority(audited).stream()
                                            .filter(part ->
                                                    missing.contains(part.kind().name())))
                            .collect(toSet()));
        }
        if (deletes) {
            return Write.delete(Fixtures.document(object));
        }
        return stored == null
                ? Write.create(Fixtures.document(object))
                : Write.update(Fixtures.document(object), Fixtures.document(stored));
    }

    public ObjectNode review() {
        if (deletes) {
            return Fixtures.review("DELETE", null, object);
        }
        return stored == null ? Fixtures.createReview(object) : Fixtures.updateReview(object, stored);
    }

    @Override
    public String toString() {
        return rule + " (" + form.name() + "): " + name;
    }
}
