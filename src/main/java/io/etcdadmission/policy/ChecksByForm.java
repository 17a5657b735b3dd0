package io.etcdadmission.policy;

import io.etcdadmission.forms.Form;
import io.etcdadmission.forms.kstone.KstoneForm;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The checks behind one rule id.
 *
 * @param common the check for forms without one of their own, or null when the rule does not cover those forms
 * @param own the checks for single forms, keyed by form name
 * @param exempt the names of the forms that the common check does not cover
 */
record ChecksByForm(Rule.@Nullable Check common, Map<String, Rule.Check> own, Set<String> exempt)
        implements Rule.Check {
    ChecksByForm(Rule.@Nullable Check common, Map<String, Rule.Check> own) {
        this(common, own, Set.of());
    }
    /** Wraps a check. One that is not already a {@code ChecksByForm} applies to kstone only. */
    static ChecksByForm of(Rule.Check check) {
        return check instanceof ChecksByForm byForm
                ? byForm
                : new ChecksByForm(null, Map.of(KstoneForm.FORM.name(), check));
    }

    static boolean covers(Rule.Check check, Form form) {
        return check instanceof ChecksByForm byForm ? byForm.checkOf(form) != null : form.equals(KstoneForm.FORM);
    }

    ChecksByForm with(Form form, Rule.Check check) {
        Map<String, Rule.Check> more = new HashMap<>(own);
        more.put(form.name(), check);
        return new ChecksByForm(common, more, exempt);
    }

    ChecksByForm without(List<String> forms) {
        return new ChecksByForm(common, own, Set.copyOf(forms));
    }

    private Rule.@Nullable Check checkOf(Form form) {
        Rule.Check check = own.get(form.name());
        return check != null || exempt.contains(form.name()) ? check : common;
    }

    @Override
    public void findFaults(Write write, Consumer<Fault> report) {
        Rule.Check check = checkOf(write.form());
        if (check != null) {
            check.findFaults(write, report);
        }
    }
}
