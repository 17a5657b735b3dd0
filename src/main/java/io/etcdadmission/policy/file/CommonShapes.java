package io.etcdadmission.policy.file;

import io.etcdadmission.forms.Form;
import io.etcdadmission.policy.Action;
import io.etcdadmission.policy.Forms;
import io.etcdadmission.policy.Glob;
import java.util.List;

/** The shapes of names that several parts of the policy file take. */
final class CommonShapes {

    static final Shape<List<Glob>> NAMESPACES = Shape.matching("[-a-z0-9*]+", refusalOfGlob("namespace", "dev-*"))
            .map(Glob::new)
            .list("it matches no namespace; add one, such as \"dev-*\"");

    static final Shape<Action> ACTION = Shape.oneOf(List.of(Action.values()), "action");

    private static final Shape<String> FORM = Shape.oneOf(Forms.CHOICES, "form");
    private static final Shape<List<String>> LIST_OF_FORMS =
            FORM.list("an empty list would switch every form off; name a form, or remove the key");

    /** A list of forms, or a single one. */
    static final Shape<List<Form>> FORMS = new Shape<>(
                    value -> value.value().json().isTextual() ? List.of(FORM.read(value)) : LIST_OF_FORMS.read(value),
                    LIST_OF_FORMS.schema().andThen(schema -> {
                        schema.withArrayProperty("type").add("string");
                        schema.put("pattern", "^(?:" + String.join("|", Forms.CHOICES) + ")$");
                    }))
            .map(Forms::named);

    private CommonShapes() {}

    static String refusalOfGlob(String kind, String example) {
        return "can match no " + kind + "; write one bare name, with * as the only wildcard, such as \"" + example
                + "\"";
    }
}
