package io.etcdadmission.policy;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.etcdadmission.Fixtures;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.forms.kstone.KstoneForm;
import java.time.Clock;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compares the policy with one that runs every rule on every write. {@code -Dskipping.cases} tries more updates. */
class SkippingPropertiesTest {
    private static final int CASES = Integer.getInteger("skipping.cases", 4000);

    static Stream<Named<Settings>> policies() {
        Settings standard = Fixtures.settings(Profile.STANDARD, List.of(new Glob("quay.io/*")), List.of());
        Function<Action, Settings> every = action ->
                standard.withActions(Fixtures.POLICY.rules().stream().collect(toMap(Rule::id, rule -> action)));
        return Stream.of(
                Named.of("the profile standard", standard),
                Named.of("every rule warns", every.apply(Action.WARN)),
                Named.of("every rule denies", every.apply(Action.DENY)));
    }

    @ParameterizedTest
    @MethodSource("policies")
    void skippingChangesNoVerdictAndNoWarning(Settings settings) {
        AtomicInteger callsWith = new AtomicInteger();
        AtomicInteger callsWithout = new AtomicInteger();
        Policy skipping = policy(settings, check -> counted(check, callsWith));
        Policy thorough = policy(settings, check -> counted(check, callsWithout).withContext());

        assertThat(differences(skipping, thorough)).isEmpty();
        assertThat(callsWith.get()).isPositive().isLessThan(callsWithout.get());
    }

    @Test
    void checksThatDeclareTooLittleChangeAVerdict() {
        Policy careless = policy(
                Forms.DEFAULT_SETTINGS,
                check -> new Check(
                        check.parts().stream().skip(1).toList(),
                        check.fields().stream().skip(1).toList(),
                        false,
                        check.finder()));
        assertThat(differences(careless, policy(Forms.DEFAULT_SETTINGS, Check::withContext))
                        .findAny())
                .isPresent();
    }

    @Test
    void aChangeOfLabelsSparesTheRulesThatOnlyWarnOrJudgeAChange() {
        Set<String> called = new HashSet<>();
        Policy policy = policyOfRules(
                Forms.DEFAULT_SETTINGS,
                rule -> rule.withCheck(rule.check().wrappedBy((write, report) -> called.add(rule.id()))));
        policy.validate(Write.update(
                KstoneForm.FORM,
                Fixtures.document(Fixtures.cluster("metadata: {labels: {team: other}}")),
                Fixtures.document(Fixtures.cluster("{}"))));

        assertThat(called)
                .contains("flag-value", "size-range")
                .doesNotContain("flag-risky", "storage-small", "version-skip", "storage-immutable", "tls-san");
    }

    private static Stream<String> differences(Policy one, Policy other) {
        return IntStream.range(0, CASES).boxed().flatMap(seed -> {
            Write update = SampleWrites.randomUpdate(new Random(seed * 7919L));
            List<Verdict> found = List.of(one.validate(update), one.preview(update));
            List<Verdict> expected = List.of(other.validate(update), other.preview(update));
            return found.equals(expected)
                    ? Stream.empty()
                    : Stream.of("seed " + seed + ": " + found + " in place of " + expected);
        });
    }

    private static Check counted(Check check, AtomicInteger calls) {
        return check.wrappedBy((write, report) -> {
            calls.incrementAndGet();
            check.findFaults(write, report);
        });
    }

    private static Policy policy(Settings settings, UnaryOperator<Check> checks) {
        return policyOfRules(settings, rule -> rule.withCheck(checks.apply(rule.check())));
    }

    private static Policy policyOfRules(Settings settings, UnaryOperator<Rule> rules) {
        Map<Form, List<Rule>> byForm = Forms.ALL.stream()
                .collect(toMap(
                        form -> form,
                        form -> Forms.CATALOG.builtInRulesOf(form, settings).stream()
                                .map(rules)
                                .toList()));
        return new Policy(new RuleTable(Fixtures.POLICY.rules(), byForm), settings, Clock.systemUTC());
    }
}
