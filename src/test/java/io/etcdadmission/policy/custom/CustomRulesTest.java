package io.etcdadmission.policy.custom;

import static io.etcdadmission.Fixtures.cluster;
import static io.etcdadmission.Fixtures.document;
import static io.etcdadmission.Fixtures.merged;
import static io.etcdadmission.Fixtures.yaml;
import static io.etcdadmission.policy.custom.OwnRule.creating;
import static io.etcdadmission.policy.custom.OwnRule.own;
import static io.etcdadmission.policy.custom.OwnRule.statefulSet;
import static io.etcdadmission.policy.custom.OwnRule.update;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.forms.kstone.KstoneForm;
import io.etcdadmission.policy.Finding;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Standing;
import io.etcdadmission.policy.Write;
import io.etcdadmission.policy.file.WrittenPolicy;
import io.etcdadmission.yaml.Unreadable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CustomRulesTest {

    private static final String RICH = """
            metadata: {labels: {team: data, a.example/tier: gold}}
            spec:
              version: 3.5.6
              template:
                extraArgs: [log-level=warn, enable-pprof]
                env: [{name: ETCD_SNAPSHOT_COUNT, value: "5000"}]
                resources: {limits: {memory: 2Gi}}
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            etcd.form == "kstone"                                        ; spec
            etcd.size == 3                                               ; spec.size
            etcd.replicas == 3                                           ; spec.size
            etcd.size > 2.5                                              ; spec.size
            etcd.version == "3.5.6"                                      ; spec.version
            etcd.version < "3.5.20"                                      ; spec.version
            etcd.version >= "3.5"                                        ; spec.version
            "3.10.0" > etcd.version                                      ; spec.version
            object.spec.version <= "v3.5.10"                             ; spec.version
            int(etcd.version.split(".")[2]) == 6                         ; spec.version
            "0.5" > "0.25" && "b" > "a"                                  ; spec
            etcd.repository.matches("^quay[.]io/")                       ; spec.repository
            etcd.memoryLimit == 2 * 1024 * 1024 * 1024                   ; spec.template.resources.limits[memory]
            has(etcd.memoryLimit)                                        ; spec.template.resources.limits[memory]
            etcd.volumeSize == 21474836480                               ; spec.template.persistentVolumeClaimSpec.resources.requests[storage]
            !etcd.spread                                                 ; spec.template.affinity.podAntiAffinity
            etcd.flags["log-level"] == "warn"                            ; spec.template.extraArgs[0]
            etcd.flags["enable-pprof"] == "true"                         ; spec.template.extraArgs[1]
            int(etcd.flags["snapshot-count"]) == 5000                    ; spec.template.env[0]
            etcd.flags.exists(name, name == "enable-pprof")              ; spec.template.extraArgs
            cel.bind(e, etcd, e.flags["log-level"] == "warn")            ; spec.template.extraArgs[0]
            "data-dir" in etcd.flags                                     ; spec.template.extraArgs
            etcd.flags[?"name-of-none"].orValue("") == ""                ; spec.template.extraArgs
            object.metadata.labels.team == "data"                        ; metadata.labels[team]
            object.metadata.labels["a.example/tier"] in ["gold"]         ; metadata.labels[a.example/tier]
            "team" in object.metadata.labels                             ; metadata.labels
            !has(object.spec.learners)                                   ; spec.learners
            object.?spec.?learners.orValue([]).size() == 0               ; spec.learners
            object.spec.template.env.all(v, v.name.startsWith("ETCD_"))  ; spec.template.env
            object.spec.template.env[0] == {"name": "ETCD_SNAPSHOT_COUNT", "value": "5000"} ; spec.template.env[0]
            object.spec.size == etcd.size                                ; spec.size
            cel.bind(m, object.metadata, m.name == "orders")             ; metadata.name
            oldObject == null                                            ; spec
            """)
    void anExpressionSeesTheClusterAndItsOppositeNamesTheField(String truth, String field) {
        assertThat(own(policy(truth).validate(creating(cluster(RICH))))).isEmpty();
        assertThat(own(policy("!(" + truth + ")").validate(creating(cluster(RICH)))))
                .containsExactly("deny " + field + ": too bad; mend it [own]");
    }

    @Test
    void whatIsNotSetIsZero() {
        ObjectNode bare = cluster("spec: {template: null}");

        assertThat(own(policy("etcd.memoryLimit == 0 && etcd.volumeSize == 0 && !has(etcd.volumeSize)")
                        .validate(creating(bare))))
                .isEmpty();
    }

    @Test
    void aManifestLooksAsTheApiServerWouldSendIt() {
        ObjectNode manifest = cluster("metadata: {namespace: null}");
        manifest.withObject("/spec").putNull("learners");

        assertThat(own(policy(
                                "object.metadata.namespace == 'prod' && !has(object.spec.learners) && !('learners' in object.spec)")
                        .preview(creating(manifest))))
                .isEmpty();
    }

    @Test
    void aStoredFaultIsToleratedUntilWhatTheRuleReadsChanges() {
        Policy policy = policy("etcd.size >= 7 || 'small' in object.metadata.labels");
        ObjectNode stored = cluster("metadata: {labels: {team: a}}");

        assertThat(own(policy.validate(
                        update(stored, "{metadata: {labels: {team: b}, finalizers: [a/b]}, spec: {version: 3.5.34}}"))))
                .containsExactly("warn metadata.labels: too bad (already stored, so not blocking); mend it [own]");
        assertThat(own(policy.validate(update(stored, "spec: {size: 5}"))))
                .singleElement()
                .asString()
                .startsWith("deny");
        assertThat(own(policy.validate(update(stored, "spec: {size: 7}")))).isEmpty();
    }

    @Test
    void replicasCountThePodsAndNotTheListedMembers() {
        ObjectNode three = statefulSet("{}");
        ObjectNode one = merged(three, yaml("spec: {replicas: 1}"));
        Policy policy = policy("etcd.replicas >= 3");

        assertThat(own(policy("etcd.size == 3 && etcd.replicas == 1").validate(creating(one))))
                .isEmpty();
        assertThat(own(policy.validate(creating(three)))).isEmpty();
        assertThat(own(policy.validate(creating(one)))).containsExactly("deny spec.replicas: too bad; mend it [own]");
        assertThat(own(policy.validate(update(three, "spec: {replicas: 1}"))))
                .containsExactly("deny spec.replicas: too bad; mend it [own]");
        assertThat(own(policy.validate(creating(merged(one, yaml("kind: Deployment"))))))
                .containsExactly("deny spec: too bad; mend it [own]");
        assertThat(own(policy.validate(creating(merged(three, yaml("kind: DaemonSet"))))))
                .singleElement()
                .asString()
                .contains("not blocking, as this document does not show etcd.replicas");
    }

    @Test
    void theExamplePolicyRefusesOnePodThatListsThreeMembers() throws IOException {
        Policy example = WrittenPolicy.of(folder, Files.readString(Path.of("examples/team-policy.yaml")));

        assertThat(example.validate(creating(merged(statefulSet("{}"), yaml("spec: {replicas: 1}"))))
                        .findings())
                .extracting(Finding::rule)
                .contains("three-members");
    }

    @Test
    void aRuleMayCompareWithTheOldObject() {
        Policy policy = policy("oldObject == null || object.spec.size >= oldObject.spec.size");
        ObjectNode stored = cluster("spec: {size: 5}");

        assertThat(own(policy.validate(update(stored, "spec: {size: 3}"))))
                .containsExactly("deny spec.size: too bad; mend it [own]");
        assertThat(own(policy.validate(update(stored, "spec: {size: 7}")))).isEmpty();
        assertThat(own(policy.validate(Write.audit(KstoneForm.FORM, document(stored)))))
                .isEmpty();
        assertThat(own(policy("'spec' in oldObject && oldObject.?spec.hasValue() && oldObject != object")
                        .validate(update(stored, "spec: {size: 3}"))))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            etcd.size >= 3                          ; deny
            etcd.replicas >= 3                      ; deny
            oldObject == null || etcd.size >= 3     ; deny
            etcd.spread && etcd.size >= 3           ; deny
            has(object.spec.a) && etcd.size >= 3    ; deny
            object.spec.size >= oldObject.spec.size ; deny
            cel.bind(s, object.spec, s.size >= 3)   ; deny
            !(etcd.spread || etcd.size < 3)         ; deny
            "a" in etcd.flags || etcd.size >= 3     ; warn
            has(oldObject.spec.a) || etcd.size >= 3 ; warn
            size(object.spec) == 1 || etcd.size > 2 ; warn
            object.spec.size >= 3                   ; deny
            etcd.size >= 3 && etcd.memoryLimit > 0  ; deny
            etcd.size >= 3 || etcd.memoryLimit > 0  ; warn
            etcd.memoryLimit > 0                    ;
            has(object.metadata.labels.team)        ;
            """)
    void aScaleRequestIsJudgedByItsSizeAlone(String expression, String action) {
        Write scale = Write.scale(
                KstoneForm.FORM,
                document((ObjectNode) yaml("{metadata: {name: a}, spec: {size: 1}}")),
                document((ObjectNode) yaml("{metadata: {name: a}, spec: {size: 3}}")));

        assertThat(own(policy(expression).validate(scale)))
                .map(finding -> finding.split(" ", 2)[0])
                .isEqualTo(action == null ? List.of() : List.of(action));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            object.spec.owner == "me"    ; key 'owner' is not present
            1 / (etcd.size - 3) > 0      ; by zero
            (object.spec.owner == "me" || false) != true ; key 'owner' is not present
            object.spec.version          ; neither true nor false
            object.spec.size > "a"       ; overload
            int(etcd.version) > 3        ; 3.5.33
            """)
    void anExpressionThatFailsDeniesAndSaysWhy(String expression, String cause) {
        assertThat(own(policy(expression).validate(creating(cluster("{}")))))
                .singleElement()
                .asString()
                .startsWith("deny ")
                .contains("too bad (the rule's expression failed: ", cause)
                .doesNotContain("evaluation error")
                .endsWith("[own]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "object.spec.list.all(a, object.spec.list.all(b, a == b || true))",
                "object.spec.list.all(a, object.spec.list.size() > 0) || true",
                "object.spec.text.replace('a', object.spec.text).size() > 0",
                "cel.bind(a, object.spec.text + object.spec.text, cel.bind(b, a + a + a + a, cel.bind(c, b + b + b + b, (c + c + c + c).size() > 0)))"
            })
    void tooMuchWorkIsAFindingEvenWhereTheResultWouldNotMatter(String expression) {
        ObjectNode large = cluster("{}");
        large.withObject("/spec").put("text", "a".repeat(100_000));
        IntStream.range(0, 5000).forEach(large.withArray("/spec/list")::add);

        assertThat(own(policy(expression).validate(creating(large))))
                .singleElement()
                .asString()
                .startsWith("deny")
                .contains("more work than one rule may");
        assertThat(own(policy(
                                "object.spec.list.map(a, a + 1).filter(a, a > 0).size() == 5000 && !object.spec.text.contains('b')")
                        .validate(creating(large))))
                .isEmpty();
    }

    @Test
    void whatADocumentDoesNotShowWarnsAndNeitherDeniesNorPasses() {
        ObjectNode unpinned =
                statefulSet("{image: 'quay.io/coreos/etcd:latest', envFrom: [{configMapRef: {name: more}}]}");

        assertThat(own(policy("etcd.version >= '3.5.20'").validate(creating(unpinned))))
                .singleElement()
                .asString()
                .startsWith(
                        "warn spec: this rule could not be checked (not blocking, as this document does not show etcd.version)");
        assertThat(own(policy("'auto-compaction-retention' in etcd.flags").validate(creating(unpinned))))
                .singleElement()
                .asString()
                .startsWith("warn")
                .contains("etcd may get flags that this document does not show");
        assertThat(own(policy("etcd.version >= '3.5.20' && etcd.size > 3").validate(creating(unpinned))))
                .containsExactly("deny spec.replicas: too bad; mend it [own]");
    }

    @Test
    void aValueFromASecretIsNotHeldAgainstTheCluster() {
        ObjectNode hidden = cluster(
                "spec: {template: {env: [{name: ETCD_LOG_LEVEL, valueFrom: {secretKeyRef: {name: s, key: k}}}]}}");

        assertThat(own(policy("etcd.flags['log-level'] == 'warn'").validate(creating(hidden))))
                .singleElement()
                .asString()
                .startsWith("warn")
                .contains("only when the pod starts");
        assertThat(own(policy("'enable-pprof' in etcd.flags").validate(creating(hidden))))
                .singleElement()
                .asString()
                .startsWith("deny");
    }

    @Test
    void namespacesFormsActionsAndWaiversApply() {
        Policy policy = WrittenPolicy.of(folder, """
                custom: [{id: own, expression: "false", namespaces: ["prod*"], forms: kstone}]
                namespaces: [{match: [prod-soft], rules: {own: warn}}, {match: [prod-new], profile: warn}]
                """);
        Function<String, List<String>> in =
                namespace -> own(policy.validate(creating(cluster("metadata: {namespace: " + namespace + "}"))));

        assertThat(in.apply("prod"))
                .containsExactly(
                        "deny spec: the policy requires false; change the cluster so that it meets this rule [own]");
        assertThat(in.apply("dev")).isEmpty();
        assertThat(in.apply("prod-soft")).singleElement().asString().startsWith("warn");
        assertThat(in.apply("prod-new")).singleElement().asString().startsWith("warn");
        assertThat(own(policy.validate(creating(statefulSet("{}"))))).isEmpty();
        Write waiving = creating(cluster("metadata: {annotations: {admission.etcd.tkestack.io/waive: own}}"));
        assertThat(policy.validate(waiving.in(Fixtures.askedBy("system:masters")))
                        .with(Standing.WAIVED))
                .extracting(Finding::rule)
                .containsExactly("own");
        assertThat(policy.validate(waiving.in(Fixtures.askedBy("dev"))).allowed())
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            etcd.sise > 1                                       ; 3 ; undefined field 'sise'
            etcd.size > "3"                                     ; 3 ; no matching overload
            etcd.size                                           ; 3 ; write a condition
            size > 1                                            ; 3 ; the variables are object, oldObject and etcd
            etcd.size = 3                                       ; 3 ; correct the expression
            etcd.size >                                         ; 3 ; correct the expression
            etcd.version.matches("(")                           ; 3 ; RE2
            etcd.version.matches(object.spec.version)           ; 3 ; no computed pattern
            |\\n      etcd.size > 1 &&\\n      etcd.verson == ""  ; 5 ; at ".verson"
            >-\\n      etcd.size > 1 &&\\n\\n      true &&\\n      none ; 7 ; at "none"
            """)
    void aMistakeIsRefusedWithItsLine(String expression, int line, String words) {
        assertThatThrownBy(() -> WrittenPolicy.of(
                        folder,
                        "custom:\n  - id: own\n    expression: " + expression.translateEscapes() + "\n    fix: none\n"))
                .isInstanceOfSatisfying(
                        Unreadable.class, error -> assertThat(error.line()).isEqualTo(line))
                .hasMessageStartingWith("custom[0].expression: ")
                .hasMessageContaining(words)
                .message()
                .hasLineCount(1);
    }

    private Policy policy(String expression) {
        return OwnRule.policy(folder, expression);
    }
}
