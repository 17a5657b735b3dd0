package io.etcdadmission;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.cluster.ClusterDocument;
import io.etcdadmission.cluster.Defaults;
import io.etcdadmission.cluster.Reference;
import io.etcdadmission.policy.Glob;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Profile;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Settings;
import io.etcdadmission.policy.Verdict;
import io.etcdadmission.policy.Write;
import io.etcdadmission.policy.rules.Rules;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One case from {@code src/test/resources/rules/<id>.yaml}. {@code stored} is a merge patch on the sound cluster and
 * makes the case an update; {@code object} is a merge patch on that. {@code deny} and {@code warn} list the rule's
 * findings, less its id. {@code delete: true} deletes the object, and {@code allowedRepositories} is the policy's.
 * {@code missing} makes the case an audit, which finds nothing under those names, nor those kinds of content in a CA's Secret.
 * {@code running} gives the stored or audited object a status in which all of its members run that version.
 */
public record RuleFixture(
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
    private static final List<RuleFixture> ALL =
            Fixtures.POLICY.rules().stream().flatMap(rule -> of(rule.id())).toList();

    public static Stream<RuleFixture> all() {
        return ALL.stream();
    }

    public static Stream<RuleFixture> of(String rule) {
        return Fixtures.yaml(FOLDER.resolve(rule + ".yaml")).valueStream().map(entry -> read(rule, entry));
    }

    private static RuleFixture read(String rule, JsonNode entry) {
        ObjectNode sound = Fixtures.cluster("{}");
        ObjectNode stored = entry.has("stored") ? Fixtures.merged(sound, entry.get("stored")) : null;
        if (stored != null && entry.has("running")) {
            stored = Fixtures.running(stored, entry.get("running").asText());
        }
        ObjectNode object = Fixtures.merged(stored == null ? sound : stored, entry.required("object"));
        if (stored == null && entry.has("running")) {
            object = Fixtures.running(object, entry.get("running").asText());
        }
        return new RuleFixture(
                rule,
                entry.required("name").asText(),
                settings(entry.path("allowedRepositories")),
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

    private static Settings settings(JsonNode repositories) {
        List<Glob> allowed =
                repositories.valueStream().map(glob -> new Glob(glob.asText())).toList();
        return new Settings(
                Profile.STANDARD, Defaults.OPERATOR, Map.of(), List.of(), allowed, Settings.DEFAULT.waiverGroups());
    }

    private static List<String> findings(String rule, JsonNode texts) {
        return texts.valueStream()
                .map(text -> text.asText() + " [" + rule + "]")
                .toList();
    }

    public boolean passes() {
        return denials.isEmpty() && warnings.isEmpty();
    }

    public Verdict verdict() {
        Policy policy = Rules.policy(settings);
        return scope() == Scope.MANIFEST ? policy.preview(write()) : policy.validate(write());
    }

    public boolean reachesTheHooks() {
        return missing == null && scope().isServedByHooks();
    }

    private Scope scope() {
        return Fixtures.POLICY.rules().stream()
                .filter(listed -> listed.id().equals(rule))
                .findFirst()
                .orElseThrow()
                .scope();
    }

    public Write write() {
        if (missing != null) {
            ClusterDocument audited = Fixtures.document(object);
            return Write.audit(
                    audited,
                    Stream.concat(
                                    Reference.in(audited).values().stream()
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
        return rule + ": " + name;
    }
}
