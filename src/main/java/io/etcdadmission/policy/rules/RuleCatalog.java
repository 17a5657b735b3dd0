package io.etcdadmission.policy.rules;

import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.RuleTable;
import io.etcdadmission.policy.Settings;
import java.time.Clock;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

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
        Map<String, Integer> places = new HashMap<>();
        order.forEach(id -> places.put(id, places.size()));
        Comparator<Rule> byPlace = Comparator.comparing(rule -> places.getOrDefault(rule.id(), places.size()));
        return new Policy(new RuleTable(forms, SharedRules.all(settings), byPlace, settings.custom()), settings, clock);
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
