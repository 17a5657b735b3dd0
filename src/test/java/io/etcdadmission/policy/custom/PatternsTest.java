package io.etcdadmission.policy.custom;

import static io.etcdadmission.policy.custom.OwnRule.creating;
import static io.etcdadmission.policy.custom.OwnRule.own;
import static io.etcdadmission.policy.custom.OwnRule.statefulSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.yaml.Unreadable;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PatternsTest {

    private static final String TOO_MUCH = "more work than one rule may";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "!object.spec.text.matches('[ab]{1000}c')",
                "!matches(object.spec.text, '[ab]{1000}c')",
                "!object.spec.text.matches('([ab]{30}){30}c')",
                "object.spec.list.all(entry, !entry.matches('(a?){1000}c'))",
                "object.spec.list.all(entry, !''.matches('(a?){1000}c'))"
            })
    void aMatchCostsWhatItsPatternCompilesTo(String expression) {
        assertThat(findings(expression, withText(100_000)))
                .singleElement()
                .asString()
                .contains(TOO_MUCH);
    }

    @Test
    void theContainersOfAPodShareOneBudget() {
        String expression = "!object.spec.text.matches('[ab]{60}c')";
        ObjectNode object = withText(100_000);
        assertThat(findings(expression, object)).isEmpty();

        ArrayNode containers = object.withArray("/spec/template/spec/containers");
        containers.add(containers.get(0).<ObjectNode>deepCopy().put("name", "second"));

        assertThat(findings(expression, object)).singleElement().asString().contains(TOO_MUCH);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "(a{200}){200}",
                "((a{30}){30}){30}",
                "(?:a{1,200}b){200,}",
                "(?P<name>a{200})(?i){200}",
                "(a{200})\\Q\\E{200}",
                "(a{200}[)]){200}",
                "(a{200}[])]){200}",
                "(a{200}[[:alpha:])]){200}",
                "(a{200}\\)){200}",
                "(a{200}\\Q)\\E){200}",
                "(\\Qabcdefghijklmnopqrstuvwxyz\\E){1000}",
                "(a{1000}){15}(b{1000}){15}"
            })
    void aPatternThatGrowsTooLargeIsRefusedWithThePolicy(String pattern) {
        assertThatThrownBy(() -> OwnRule.policy(folder, "etcd.form.matches(r'" + pattern + "')"))
                .isInstanceOf(Unreadable.class)
                .hasMessageContaining("more than 20000 parts");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "aa",
                "(?i)^A+$",
                "^.{0,1000}$",
                "^[a-z]{1,63}([.][a-z]{1,63}){0,10}$",
                "^(\\x{61}|\\x{1000}|\\p{Greek}|[{1000}]){1,100}$",
                "^(?:|a|b){1000}$"
            })
    void anOrdinaryPatternStillMatches(String pattern) {
        assertThat(findings("object.spec.text.matches(r'" + pattern + "')", withText(60)))
                .isEmpty();
        assertThat(findings("'\\n'.matches(r'" + pattern + "')", withText(60)))
                .containsExactly("deny spec: too bad; mend it [own]");
    }

    @Test
    void aPatternThatWouldOverflowTheStackIsAFinding() {
        assertThat(findings("'a'.matches('(((a?)?){1000}){6}')", withText(0)))
                .singleElement()
                .asString()
                .startsWith("deny")
                .contains("too many optional parts");
    }

    @Test
    void aSmallPatternMayRunOnEveryEntryOfALongList() {
        assertThat(findings("object.spec.list.all(entry, entry.matches('^[a-z]+$'))", withText(0)))
                .isEmpty();
    }

    private static ObjectNode withText(int length) {
        ObjectNode object = statefulSet("{}");
        object.withObject("/spec").put("text", "a".repeat(length));
        IntStream.range(0, 2000).forEach(i -> object.withArray("/spec/list").add("aaaaaaaa"));
        return object;
    }

    private List<String> findings(String expression, ObjectNode object) {
        return own(OwnRule.policy(folder, expression).validate(creating(object)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"(?i)\\x{1c80}", "(?i:[a-\\x{2000}])", "(?si)\u1c85"})
    void aPatternThatWouldNeverFinishCompilingIsRefused(String pattern) {
        assertThatThrownBy(() -> Patterns.compile(pattern)).hasMessageContaining("ignores case");
    }
}
