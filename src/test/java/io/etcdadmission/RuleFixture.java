package io.etcdadmission;

import static java.util.stream.Collectors.toSet;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.Fields;
import io.etcdadmission.document.Related;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.forms.kstone.KstoneForm;
import io.etcdadmission.forms.shared.ClusterMember;
import io.etcdadmission.policy.Context;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Glob;
import io.etcdadmission.policy.Lookup;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Profile;
import io.etcdadmission.policy.Reference;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Settings;
import io.etcdadmission.policy.Severity;
import io.etcdadmission.policy.Verdict;
import io.etcdadmission.policy.Write;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/**
 * One case of one rule. Those of kstone are in {@code src/test/resources/rules/<id>.yaml}, and those of another form in
 * {@code src/test/resources/forms/<form>.yaml}. The forms that only {@code check} reads have theirs in {@code FileFormsTest}. A form's file has its sound cluster under the key "sound",
 * and the lists of cases by rule id under "rules". A case has these keys:
 *
 * <ul>
 *   <li>{@code stored} is a merge patch on the form's sound cluster, and makes the case an update.
 *   <li>{@code object} is a merge patch on the stored object, or else on the sound cluster. A pod's containers are
 *       merged one by one.
 *   <li>{@code deny} and {@code warn} list the rule's findings, without its id.
 *   <li>{@code others} lists merge patches on the object, which make the other members of its cluster.
 *   <li>{@code related} has the objects around it, by kind and name.
 *   <li>{@code delete: true} deletes the object.
 *   <li>{@code disruption} makes the case a request to the guard, with the keys of {@link DisruptionFixture}.
 *   <li>{@code health} says how the members are doing, with the keys of {@link HealthFixture}. Without {@code stored}, the case is an audit.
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
    private static final List<RuleFixture> ALL = Forms.namesOf(Forms.inClusters(Forms.ALL)).stream()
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
            return Fixtures.rulesOf(KstoneForm.FORM).stream()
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
        if (entry.has("related")) {
            object.set(Related.ALL.leaf(), entry.get("related"));
        }
        if (entry.has("others")) {
            object = withOthers(form, object, entry.get("others"));
        }
        return new RuleFixture(
                form,
                entry,
                rule,
                entry.required("name").asText(),
                settings(rule, entry.path("allowedRepositories")).withForms(Forms.CATALOG.named(List.of(form.name()))),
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

    private static ObjectNode withOthers(Form form, ObjectNode object, JsonNode patches) {
        ArrayNode others = object.arrayNode();
        for (JsonNode patch : patches) {
            ClusterDocument other = Fixtures.document(patched(object, patch));
            others.add(ClusterMember.of(form.kind().name() + " " + other.text(Fields.NAME), form.plan(other))
                    .orElseThrow()
                    .toJson());
        }
        return Related.with(object, Map.of(Related.MEMBERS.key("etcd"), others));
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
        return Fixtures.settings(
                listed(rule).severity() == Severity.PRODUCTION ? Profile.PRODUCTION : Profile.STANDARD,
                allowed,
                Forms.DEFAULT_SETTINGS.waiverGroups());
    }

    private static List<String> findings(String rule, JsonNode texts) {
        return texts.valueStream()
                .map(text -> text.asText() + " [" + rule + "]")
                .toList();
    }

    public boolean hasTheDefaultPolicy() {
        return settings.withForms(Forms.ALL).equals(Forms.DEFAULT_SETTINGS);
    }

    public boolean passes() {
        return denials.isEmpty() && warnings.isEmpty();
    }

    public Verdict verdict() {
        Policy policy = Forms.CATALOG.policy(settings);
        return List.of(Scope.MANIFEST, Scope.REMOVAL, Scope.LIVE_CHANGE)
                        .contains(listed(rule).scope())
                ? policy.preview(write())
                : policy.validate(write());
    }

    public boolean reachesTheHooks() {
        return missing == null
                && !source.has("disruption")
                && listed(rule).scope().isServedByHooks();
    }

    private static Rule listed(String rule) {
        return Fixtures.POLICY.rules().stream()
                .filter(listed -> listed.id().equals(rule))
                .findFirst()
                .orElseThrow();
    }

    public Write write() {
        if (source.has("health")) {
            Write write = stored == null
                    ? Write.audit(form, Fixtures.document(object))
                    : Write.update(form, Fixtures.document(object), Fixtures.document(stored));
            return write.in(Context.NONE.seeing(
                    () -> Optional.of(HealthFixture.read(source.get("health"), form, write.stored()))));
        }
        if (source.has("disruption")) {
            ClusterDocument cluster = Fixtures.document(object);
            return Write.disrupt(
                    form,
                    cluster,
                    Optional.empty(),
                    DisruptionFixture.read(source.get("disruption"), form.layout(cluster)));
        }

        if (missing != null) {
            return Write.audit(form, Fixtures.document(object)).in(Context.ofCluster(this::lookUp));
        }
        if (deletes) {
            return Write.delete(form, Fixtures.document(object));
        }
        return stored == null
                ? Write.create(form, Fixtures.document(object))
                : Write.update(form, Fixtures.document(object), Fixtures.document(stored));
    }

    private Lookup lookUp(Reference reference) {
        if (missing.contains(reference.name())) {
            return Lookup.ABSENT;
        }
        ObjectNode secret = Fixtures.MAPPER.createObjectNode();
        if (!missing.contains("CA_CERTIFICATE")) {
            secret.withObjectProperty("data")
                    .put("ca.pem", pem("CERTIFICATE", assertDoesNotThrow(RuleFixture::anyCertificate)));
        }
        if (!missing.contains("CA_KEY")) {
            secret.withObjectProperty("data").put("ca-key.pem", pem("RSA PRIVATE KEY", new byte[1]));
        }
        return Lookup.found(secret);
    }

    private static byte[] anyCertificate() throws GeneralSecurityException {
        TrustManagerFactory trusted = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trusted.init((KeyStore) null);
        return ((X509TrustManager) trusted.getTrustManagers()[0]).getAcceptedIssuers()[0].getEncoded();
    }

    private static String pem(String type, byte[] content) {
        Base64.Encoder base64 = Base64.getEncoder();
        return base64.encodeToString("-----BEGIN %s-----\n%s\n-----END %1$s-----\n"
                .formatted(type, base64.encodeToString(content))
                .getBytes(StandardCharsets.US_ASCII));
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
