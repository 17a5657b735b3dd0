package io.etcdadmission.policy.rules;

import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.etcdadmission.policy.CustomRule;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.RuleSet;
import io.etcdadmission.policy.RuleTable;
import io.etcdadmission.policy.RuleText;
import io.etcdadmission.policy.Settings;
import java.time.Clock;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;

/**
 * The forms that the program knows, with their rules.
 *
 * @param order rule ids in the order of their findings; a rule that is not named comes after those that are
 */
public record RuleCatalog(List<Form> forms, List<String> order) {
    public Policy policy(Settings settings) {
        return policy(settings, Clock.systemUTC());
    }

    public Policy policy(Settings settings, Clock clock) {
        Map<Form, List<Rule>> byForm = new LinkedHashMap<>();
        Map<String, Rule> byId = new LinkedHashMap<>();
        for (Form form : forms) {
            List<Rule> builtIn = builtInRulesOf(form, settings);
            builtIn.forEach(rule -> byId.putIfAbsent(rule.id(), rule));
            byForm.put(
                    form, withCustom(builtIn, settings, custom -> custom.forms().contains(form)));
        }
        List<Rule> all = withCustom(inOrder(byId.values().stream()), settings, custom -> true);
        return new Policy(new RuleTable(all, byForm), settings, clock);
    }

    public List<Rule> builtInRulesOf(Form form, Settings settings) {
        RuleSet rules = new RuleSet(SharedRules.all(settings));
        form.configure(rules);
        return inOrder(rules.stream());
    }

    private List<Rule> inOrder(Stream<Rule> rules) {
        Map<String, Integer> places = new HashMap<>();
        order.forEach(id -> places.put(id, places.size()));
        return rules.sorted(Comparator.comparing(rule -> places.getOrDefault(rule.id(), places.size())))
                .toList();
    }

    private static List<Rule> withCustom(List<Rule> builtIn, Settings settings, Predicate<CustomRule> wanted) {
        return Stream.concat(
                        builtIn.stream(),
                        settings.custom().stream().filter(wanted).map(CustomRule::rule))
                .toList();
    }

    /** Reads the texts of the built-in rules by id. Those of a form's own rules lie in that form's package. */
    public Map<String, RuleText> texts() {
        Map<String, RuleText> texts = new HashMap<>();
        ObjectReader reader = new YAMLMapper().readerForMapOf(RuleText.class);
        Stream.concat(Stream.of(SharedRules.class), forms.stream().map(Form::getClass))
                .distinct()
                .map(owner -> owner.getResourceAsStream("rule-texts.yaml"))
                .filter(Objects::nonNull)
                .forEach(file -> texts.putAll(Uncheck.get(() -> reader.readValue(file))));
        return texts;
    }

    /** What a user may write in a list of forms. */
    public List<String> choices() {
        return Stream.concat(forms.stream().map(Form::name).distinct(), Stream.of("all"))
                .toList();
    }

    /** Returns the forms with these names, which are {@link #choices} in any order. */
    public List<Form> named(Collection<String> names) {
        return forms.stream()
                .filter(form -> names.contains("all") || names.contains(form.name()))
                .toList();
    }
}
