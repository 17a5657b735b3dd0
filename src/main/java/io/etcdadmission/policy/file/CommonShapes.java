package io.etcdadmission.policy.file;

import io.etcdadmission.policy.Action;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Glob;
import io.etcdadmission.policy.rules.RuleCatalog;
import java.util.List;

/** The shapes of names that several parts of the policy file take. */
final class CommonShapes {

    static final Shape<List<Glob>> NAMESPACES = Shape.matching("[-a-z0-9*]+", refusalOfGlob("namespace", "dev-*"))
            .map(Glob::new)
            .list("it matches no namespace; add one, such as \"dev-*\"");

    static final Shape<Action> ACTION = Shape.oneOf(List.of(Action.values()), "action");

    private CommonShapes() {}

    /** A list of forms, or a single one. */
    static Shape<List<Form>> forms(RuleCatalog catalog) {
        Shape<String> form = Shape.oneOf(catalog.choices(), "form");
        Shape<List<String>> list =
                form.list("an empty list would switch every form off; name a form, or remove the key");
        return new Shape<>(
                        value -> value.value().json().isTextual() ? List.of(form.read(value)) : list.read(value),
                        list.schema().andThen(schema -> {
                            schema.withArrayProperty("type").add("string");
                            schema.put("pattern", "^(?:" + String.join("|", catalog.choices()) + ")$");
                        }))
                .map(catalog::named);
    }

    static String refusalOfGlob(String kind, String example) {
        return "can match no " + kind + "; write one bare name, with * as the only wildcard, such as \"" + example
                + "\"";
    }
}
