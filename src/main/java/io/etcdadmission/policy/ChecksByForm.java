package io.etcdadmission.policy;

import io.etcdadmission.forms.Form;
import io.etcdadmission.forms.kstone.KstoneForm;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The checks behind one rule id.
 *
 * @param common the check for forms without one of their own, or null when the rule does not cover those forms
 * @param own the checks for single forms, keyed by form name
 */
record ChecksByForm(Rule.@Nullable Check common, Map<String, Rule.Check> own) implements Rule.Check {
    /** Wraps a check. One that is not already a {@code ChecksByForm} applies to kstone only. */
    static ChecksByForm of(Rule.Check check) {
        return check instanceof ChecksByForm byForm
                ? byForm
                : new ChecksByForm(null, Map.of(KstoneForm.FORM.name(), check));
    }

    static boolean covers(Rule.Check check, Form form) {
        return check instanceof ChecksByForm byForm
                ? byForm.common != null || byForm.own.containsKey(form.name())
                : form.equals(KstoneForm.FORM);
    }

    ChecksByForm with(Form form, Rule.Check check) {
        Map<String, Rule.Check> more = new HashMap<>(own);
        more.put(form.name(), check);
        return new ChecksByForm(common, more);
    }

    @Override
    public void findFaults(Write write, Consumer<Fault> report) {
        Rule.Check check = own.getOrDefault(write.form().name(), common);
        if (check != null) {
            check.findFaults(write, report);
        }
    }
}
