package io.etcdadmission.extension;

import static io.etcdadmission.Fixtures.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.RuleFixture;
import io.etcdadmission.apiserver.Kit;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.forms.kstone.KstoneForm;
import io.etcdadmission.kubeclient.Informer;
import io.etcdadmission.policy.Check;
import io.etcdadmission.policy.Finding;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Profile;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Severity;
import io.etcdadmission.policy.Verdict;
import io.etcdadmission.policy.Write;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Instant;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class ReportsTest {
    private static final String ROOT = "/apis/admission.etcd.tkestack.io/v1alpha1";

    private final Reporter reporter = new Reporter(KstoneForm.FORM, Fixtures.POLICY, Fixtures.READER);
    private final TreeMap<String, EtcdClusterReport> kept = new TreeMap<>();
    private Informer.State<EtcdClusterReport> state = new Informer.State<>(kept, "1", null, Instant.EPOCH);
    private final Kit kit = Kit.serving(Reports.resource(() -> state));

    static Stream<RuleFixture> states() {
        return RuleFixture.all()
                .filter(fixture -> fixture.reachesTheHooks() && fixture.stored() == null && !fixture.deletes());
    }

    @ParameterizedTest
    @MethodSource("states")
    void aReportHasWhatAuditFinds(RuleFixture fixture) {
        Policy policy = Forms.CATALOG.policy(fixture.settings());
        ObjectNode stored = Fixtures.merged(fixture.object(), yaml("metadata: {namespace: prod}"));
        Verdict audit = policy.validateInFull(Write.audit(fixture.form(), Fixtures.document(stored)));
        EtcdClusterReport.Status status = new Reporter(fixture.form(), policy, Fixtures.READER)
                .reportOn(stored)
                .status();
        assertThat(status.findings())
                .map(finding -> finding.field() + ": " + finding.message())
                .isEqualTo(audit.findings().stream().map(Finding::toString).toList());
        assertThat(status.allowed()).isEqualTo(audit.allowed());
    }

    @Test
    void aReportHasItsClustersNameAndLabelsButNoAnnotations() {
        store(
                "prod",
                "a",
                "{metadata: {labels: {team: data}, annotations: {secret: x}, resourceVersion: '4', creationTimestamp: '2020-01-01T00:00:00Z'}, spec: {size: 9}}");
        assertThat(kit.get(ROOT + "/namespaces/prod/etcdclusterreports/a").json())
                .isEqualTo(yaml("""
                apiVersion: admission.etcd.tkestack.io/v1alpha1
                kind: EtcdClusterReport
                metadata: {namespace: prod, name: a, labels: {team: data}, resourceVersion: '4', creationTimestamp: '2020-01-01T00:00:00Z'}
                status:
                  form: kstone
                  kind: EtcdCluster
                  allowed: false
                  size: 9
                  version: %s
                  denials: 1
                  warnings: 0
                  worstRule: size-range
                  findings: [{rule: size-range, action: deny, field: spec.size, message: "9 is outside 1 to 7; use 3, 5 or 7 [size-range]"}]
                """.formatted(Fixtures.cluster("{}").at("/spec/version"))));
    }

    @Test
    void theWorstRuleDeniesThoughWarningsComeFirst() {
        EtcdClusterReport.Status status = store(
                        "prod", "a", "spec: {size: 2, template: {extraArgs: [quota-backend-bytes=8Gi]}}")
                .status();
        assertThat(status.findings().get(0).level()).hasToString("warn");
        assertThat(status.worstRule()).isEqualTo("flag-value");
    }

    @Test
    void aNamespaceSeesNoneOfItsNeighbours() {
        Stream.of("a", "a-b", "ab", "b")
                .forEach(
                        namespace -> Stream.of("1", "2").forEach(suffix -> store(namespace, namespace + suffix, "{}")));
        assertThat(kit.get(ROOT + "/namespaces/a/etcdclusterreports").names()).containsExactly("a1", "a2");
        assertThat(kit.get(ROOT + "/namespaces/c/etcdclusterreports").names()).isEmpty();
        String fromAnother = kit.get(ROOT + "/etcdclusterreports?limit=1")
                .json()
                .at("/metadata/continue")
                .asText();
        assertThat(kit.get(ROOT + "/namespaces/b/etcdclusterreports?continue=" + fromAnother)
                        .names())
                .containsExactly("b1", "b2");
        assertThat(kit.get(ROOT + "/etcdclusterreports?continue=" + fromAnother).names())
                .containsExactly("a-b2", "a1", "a2", "ab1", "ab2", "b1", "b2");
    }

    @ParameterizedTest
    @EnumSource(Informer.Trouble.class)
    void whatIsNotCurrentIsNotServed(Informer.Trouble trouble) {
        store("prod", "a", "{}");
        state = new Informer.State<>(kept, "1", trouble, Instant.EPOCH);
        assertThat(kit.get(ROOT + "/etcdclusterreports").refusal(503)).contains("; ");
        assertThat(kit.get(ROOT + "/namespaces/prod/etcdclusterreports/a").refusal(503))
                .contains("; ");
    }

    @Test
    void aHugeClusterHasASmallReport() {
        ObjectNode cluster = Fixtures.cluster("spec: {template: {extraArgs: [], env: []}}");
        IntStream.range(0, 5000)
                .forEach(i -> cluster.withArray("/spec/template/extraArgs").add("mistyped" + i));
        assertThat(reporter.reportOn(cluster).status().findings())
                .hasSize(26)
                .last()
                .matches(finding -> finding.message().contains("4975 more"));

        IntStream.range(0, 65_001)
                .forEach(i -> cluster.withArray("/spec/template/env").addObject());
        kept.put("prod/huge", reporter.reportOn(cluster));
        assertThat(kept.get("prod/huge").status().error()).contains("too many to judge");
        assertThat(kit.get(
                                ROOT + "/etcdclusterreports?fieldSelector=status.allowed=false",
                                "Accept",
                                "application/json;as=Table;v=v1;g=meta.k8s.io")
                        .text())
                .contains("<not judged>");

        MeterRegistry meters = new SimpleMeterRegistry();
        ViolationGauges.register(() -> state, Fixtures.POLICY.rules(), meters);
        assertThat(meters.get("etcd_admission.violating.clusters")
                        .tags("rule", "not-judged", "action", "deny")
                        .gauge()
                        .value())
                .isEqualTo(1);
    }

    @Test
    void aCrashInARuleCostsOneReport() {
        Rule crashing = new Rule("crash", Severity.CORE, Scope.STATE, Check.onFields((write, report) -> {
            throw new IllegalStateException();
        }));
        EtcdClusterReport report = new Reporter(
                        KstoneForm.FORM, Fixtures.policyOf(Profile.STANDARD, crashing), Fixtures.READER)
                .reportOn(Fixtures.cluster("{}"));
        assertThat(report.status().allowed()).isFalse();
        assertThat(report.status().error()).contains("failed while judging");
    }

    @Test
    void theGaugeCountsClustersAndIsNoNumberWithoutThem() {
        MeterRegistry meters = new SimpleMeterRegistry();
        ViolationGauges.register(() -> state, Fixtures.POLICY.rules(), meters);
        Gauge gauge = meters.get("etcd_admission.violating.clusters")
                .tags("rule", "flag-value", "action", "deny")
                .gauge();
        assertThat(gauge.value()).isZero();
        store("prod", "a", "spec: {template: {extraArgs: [quota-backend-bytes=8Gi, snapshot-count=x]}}");
        store("dev", "a", "spec: {template: {extraArgs: [snapshot-count=x]}}");
        assertThat(gauge.value()).isEqualTo(2);
        state = new Informer.State<>(kept, "1", Informer.Trouble.OUT_OF_TOUCH, Instant.EPOCH);
        assertThat(gauge.value()).isNaN();
    }

    private EtcdClusterReport store(String namespace, String name, String mergePatch) {
        ObjectNode cluster = Fixtures.cluster(mergePatch);
        cluster.withObjectProperty("metadata").put("namespace", namespace).put("name", name);
        kept.put(namespace + "/" + name, reporter.reportOn(cluster));
        state = new Informer.State<>(kept, "1", null, Instant.EPOCH);
        return kept.get(namespace + "/" + name);
    }
}
