package io.etcdadmission.forms;

import static io.etcdadmission.Fixtures.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Versions;
import io.etcdadmission.etcd.Origin;
import io.etcdadmission.etcd.plan.Image;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.etcd.plan.Members;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.forms.shared.Arguments;
import io.etcdadmission.forms.shared.Expansion;
import io.etcdadmission.policy.Check;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Finding;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Kind;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.RuleSet;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Settings;
import io.etcdadmission.policy.Severity;
import io.etcdadmission.policy.Verdict;
import io.etcdadmission.policy.Write;
import io.etcdadmission.policy.rules.RuleCatalog;
import io.etcdadmission.policy.rules.SharedRules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

/** Adds a form in the way that the architecture page shows, without a change to any rule. */
class ToyFormTest {
    static final class ToyForm extends Form {
        private static final FieldPath REPLICAS = FieldPath.ROOT.field("spec").field("replicas");
        private static final FieldPath RELEASE = FieldPath.ROOT.field("spec").field("release");
        private static final FieldPath ARGS = FieldPath.ROOT.field("spec").field("args");

        record Toy(Spec spec) {}

        record Spec(int replicas, String release, List<String> args) {}

        ToyForm() {
            super("toy", new Kind("example.com", "v1", "Toy", "toys"), Toy.class);
        }

        @Override
        public Plan plan(ClusterDocument document) {
            String release = document.text(RELEASE);
            Invocation.Builder flags = Invocation.builder("the toy", ARGS, Origin.NONE);
            Arguments.parse(Arguments.Entry.allIn(ARGS, document.decoded(ARGS)), new Expansion(), flags);
            return Plan.of(
                    Members.sharingFlags(REPLICAS, document.decoded(REPLICAS).asInt()),
                    Image.ofVersion(RELEASE, release, Versions.parse(release).flatMap(Versions::releaseOf)),
                    flags.build());
        }

        @Override
        public void configure(RuleSet rules) {
            rules.remove(SharedRules.FOR_PODS);
            rules.add(new Rule("toy-large", Severity.ADVISORY, Scope.STATE, Check.onFields(ToyForm::large, REPLICAS)));
        }

        private static void large(Write write, Consumer<Fault> report) {
            int replicas = write.object().decoded(REPLICAS).asInt();
            if (replicas > 9) {
                report.accept(new Fault(REPLICAS, replicas + " members make writes slow", "use 5", List.of(replicas)));
            }
        }
    }

    private static final Form TOY = new ToyForm();
    private static final Policy POLICY =
            new RuleCatalog(List.of(TOY), Forms.CATALOG.order()).policy(Settings.byDefault(List.of(TOY)));

    @Test
    void thePageShowsThisForm() throws IOException {
        String shown =
                StringUtils.substringsBetween(Files.readString(Path.of("docs/development.md")), "```java\n", "```")[1];
        assertThat(shown).contains("class ToyForm", "Plan.of(");
        assertThat(Files.readString(Path.of("src/test/java/io/etcdadmission/forms/ToyFormTest.java")))
                .containsIgnoringWhitespaces(shown);
    }

    @Test
    void aSoundToyHasNoFinding() {
        assertThat(create("{replicas: 9, release: 3.6.12, args: [--log-level, warn]}")
                        .findings())
                .isEmpty();
    }

    @Test
    void theRulesAboutEtcdNameItsFields() {
        assertThat(create("{replicas: 2, release: 3.5.1, args: [--quota-backend-bytes=8Gi]}")
                        .findings())
                .map(finding -> finding.field() + " " + finding.rule())
                .containsExactly(
                        "spec.replicas fault-tolerance", "spec.release version-advisory", "spec.args[0] flag-value");
        assertThat(create("{replicas: three, release: 3.6.12}").denials())
                .map(Finding::rule)
                .containsExactly("field-type");
    }

    @Test
    void itHasARuleOfItsOwn() {
        assertThat(create("{replicas: 11, release: 3.6.12}").warnings())
                .map(Finding::rule)
                .containsExactly("toy-large");
    }

    @Test
    void aChangeIsJudgedAndAStoredFaultIsTolerated() {
        String faulty = "{replicas: 3, release: %s, args: [--quota-backend-bytes=8Gi]}";
        Verdict verdict =
                POLICY.validate(Write.update(TOY, toy(faulty.formatted("3.7.0")), toy(faulty.formatted("3.5.33"))));
        assertThat(verdict.denials()).map(Finding::rule).contains("version-skip");
        Verdict resized = POLICY.validate(Write.update(
                TOY, toy(faulty.formatted("3.6.12").replace("3,", "5,")), toy(faulty.formatted("3.6.12"))));
        assertThat(resized.allowed()).isTrue();
        assertThat(resized.warnings()).map(Finding::rule).containsExactly("flag-value");
    }

    @Test
    void whatItLeavesUnknownIsNotDenied() {
        assertThat(create("{args: [--enable-v2=true, --wal-dir=/wal]}").denials())
                .isEmpty();
    }

    private static Verdict create(String spec) {
        return POLICY.validate(Write.create(TOY, toy(spec)));
    }

    private static ClusterDocument toy(String spec) {
        return TOY.read(Fixtures.READER, (ObjectNode) yaml("spec: " + spec), "prod");
    }
}
