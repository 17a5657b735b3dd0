package io.etcdadmission.apiserver.selectors;

import static io.etcdadmission.text.UserText.quoted;
import static java.util.Objects.requireNonNullElse;

import io.etcdadmission.apiserver.ApiError;
import io.etcdadmission.apiserver.ApiObject;
import io.etcdadmission.apiserver.Resource;
import io.etcdadmission.text.UserText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Kubernetes' field selectors, such as {@code metadata.name!=orders,status.allowed=false}. */
public record FieldSelector(List<Term> terms) {
    record Term(String field, boolean isEqual, String value) {}

    private static final String NAME = "metadata.name";
    private static final Pattern TERM = Pattern.compile(
            ",*+(?<field>[^,=]*?)(?<operator>!=|==?+)(?<value>(?:[^\\\\,=]|\\\\[\\\\,=])*+)(?:,++|\\z)|,++\\z");

    public static FieldSelector parse(String text) {
        List<Term> terms = new ArrayList<>();
        Matcher next = TERM.matcher(text);
        for (int at = 0; at < text.length(); at = next.end()) {
            if (!next.region(at, text.length()).lookingAt()) {
                throw ApiError.badRequest("the field selector " + quoted(text) + " cannot be read from "
                        + quoted(text.substring(at)) + "; write terms such as a=b or a!=b, with commas between");
            }
            if (next.group("field") != null) {
                terms.add(new Term(
                        next.group("field"),
                        !next.group("operator").equals("!="),
                        next.group("value").replaceAll("\\\\(.)", "$1")));
            }
        }
        return new FieldSelector(terms);
    }

    /** Returns the name that the selector requires, or an empty string if it requires none. */
    public String requiredName() {
        return terms.stream()
                .filter(term -> term.field.equals(NAME) && term.isEqual)
                .map(Term::value)
                .findFirst()
                .orElse("");
    }

    public <T extends ApiObject> Predicate<T> on(Resource<T> resource) {
        Map<String, Function<T, String>> fields = new TreeMap<>(resource.fields());
        fields.put(NAME, object -> object.metadata().getName());
        fields.put(
                "metadata.namespace",
                object -> requireNonNullElse(object.metadata().getNamespace(), ""));
        List<Predicate<T>> tests = new ArrayList<>();
        for (Term term : terms) {
            Function<T, String> field = fields.get(term.field);
            if (field == null) {
                throw ApiError.badRequest("field label not supported: " + UserText.plain(term.field) + "; use "
                        + String.join(", ", fields.keySet()));
            }
            tests.add(object -> field.apply(object).equals(term.value) == term.isEqual);
        }
        return object -> tests.stream().allMatch(test -> test.test(object));
    }
}
