package io.etcdadmission.admission;

import static io.etcdadmission.Fixtures.MAPPER;
import static io.etcdadmission.Fixtures.POLICY;
import static io.etcdadmission.Fixtures.document;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.fge.jsonpatch.JsonPatch;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.forms.kstone.KstoneForm;
import io.etcdadmission.policy.Write;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class AdmitPropertiesTest {
    private static final Admit MUTATING = new MutatingAdmit(POLICY);
    private static final Admit VALIDATING = new ValidatingAdmit(POLICY, Optional.empty());
    private static final List<String> DEFAULTED_PATHS = List.of(
            "/spec/provider",
            "/spec/version",
            "/spec/repository",
            "/spec/secure/auth/credentialSecret/namespace",
            "/spec/secure/tls/externalCerts/serverSecret",
            "/spec/secure/tls/externalCerts/peerSecret",
            "/spec/secure/tls/externalCerts/clientSecret",
            "/status/phase");

    @Provide
    Arbitrary<ObjectNode> wellTyped() {
        return Clusters.wellTyped();
    }

    @Provide
    Arbitrary<ObjectNode> broken() {
        return Clusters.broken();
    }

    @Property(seed = "11", tries = 2000)
    void aCreateIsPatchedSoundly(@ForAll("wellTyped") ObjectNode object) throws Exception {
        ObjectNode patched = patchSoundly(object, json -> Write.create(KstoneForm.FORM, document(json)));
        assertThat(patched.at("/status/phase").asText()).isEqualTo("Creating");
        assertThat(List.of("provider", "version", "repository"))
                .allSatisfy(field ->
                        assertThat(patched.get("spec").get(field).textValue()).isNotEmpty());
    }

    @Property(seed = "12", tries = 2000)
    void anUpdateIsPatchedSoundly(@ForAll("wellTyped") ObjectNode object, @ForAll("broken") ObjectNode stored)
            throws Exception {
        ObjectNode patched =
                patchSoundly(object, json -> Write.update(KstoneForm.FORM, document(json), document(stored)));
        assertThat(patched.get("status")).isEqualTo(object.get("status"));
    }

    @Property(seed = "13", tries = 2000)
    void anyStoredObjectCanChangeItsLabelsAndFinalizers(@ForAll("broken") ObjectNode stored) throws Exception {
        ObjectNode object = stored.deepCopy();
        object.withObject("/metadata/labels").put("etcdcluster.etcd.tkestack.io/control-paused", "true");
        ObjectNode before = stored.deepCopy();
        before.withObject("/metadata").putArray("finalizers").add("example.com/backup");
        Function<ObjectNode, Write> update = json -> Write.update(KstoneForm.FORM, document(json), document(before));

        ObjectNode patched = patchSoundly(object, update);

        assertThat(VALIDATING.admit(update.apply(patched)).verdict().denials()).isEmpty();
        assertThat(VALIDATING.admit(update.apply(object)).verdict().denials()).isEmpty();
    }

    @Property(seed = "14", tries = 2000)
    void everyFindingIsOneLineWithAFixAndAnId(
            @ForAll("broken") ObjectNode object, @ForAll("broken") ObjectNode stored) {
        assertThat(VALIDATING
                        .admit(Write.update(KstoneForm.FORM, document(object), document(stored)))
                        .verdict()
                        .findings())
                .allSatisfy(finding ->
                        assertThat(finding.toString()).matches("(metadata|spec|status)\\S*: .+; .+ \\[[a-z-]+]"));
    }

    /** Applies the patch, which must change only documented paths and leave nothing for a second pass. */
    private static ObjectNode patchSoundly(ObjectNode object, Function<ObjectNode, Write> writeOf) throws Exception {
        ObjectNode untouched = object.deepCopy();
        Decision decision = MUTATING.admit(writeOf.apply(object));
        assertThat(decision.verdict().denials()).isEmpty();
        assertThat(object).isEqualTo(untouched);

        JsonNode wire = MAPPER.valueToTree(new JsonPatch(decision.patch()));
        ObjectNode patched = (ObjectNode) JsonPatch.fromJson(wire).apply(object);

        assertThat(otherValues(patched)).isEqualTo(otherValues(object));
        assertThat(decision.patch().isEmpty()).isEqualTo(patched.equals(object));
        assertThat(MUTATING.admit(writeOf.apply(patched)).patch()).isEmpty();
        assertThat(POLICY.mutate(writeOf.apply(object)).defaulted().document().written(FieldPath.ROOT))
                .isEqualTo(patched);
        return patched;
    }

    private static Map<String, JsonNode> otherValues(JsonNode object) {
        Map<String, JsonNode> values = new HashMap<>();
        collectOtherValues("", object, values);
        return values;
    }

    private static void collectOtherValues(String path, JsonNode value, Map<String, JsonNode> values) {
        boolean aboveADefault = DEFAULTED_PATHS.stream().anyMatch(defaulted -> defaulted.startsWith(path + "/"));
        if (aboveADefault && (value.isObject() || value.isNull())) {
            value.forEachEntry((name, child) -> collectOtherValues(path + "/" + name, child, values));
        } else if (!DEFAULTED_PATHS.contains(path)) {
            values.put(path, value);
        }
    }
}
