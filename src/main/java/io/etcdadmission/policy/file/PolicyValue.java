package io.etcdadmission.policy.file;

import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.text.Spelling;
import io.etcdadmission.yaml.Located;
import io.etcdadmission.yaml.Unreadable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A value in the policy file, with the path and the line by which an error names it. */
record PolicyValue(String path, Located value) {
    private static final String SPACE_AFTER_COLON = "write a space after each colon";

    boolean isAbsent() {
        return value.json().isMissingNode() || value.json().isNull();
    }

    String text() {
        if (!value.json().isTextual() || value.json().textValue().isBlank()) {
            throw invalid("expected a single value; write one");
        }
        return value.json().textValue();
    }

    /** The choice that prints as this value. */
    <T> T oneOf(List<T> choices, String kind) {
        List<String> names = choices.stream().map(String::valueOf).toList();
        return choices.get(names.indexOf(requireKnown(text(), names, kind)));
    }

    List<PolicyValue> list() {
        if (!value.json().isArray()) {
            throw invalid("expected a list; write its entries in square brackets");
        }
        return value.children().entrySet().stream()
                .map(entry -> new PolicyValue(path + "[" + entry.getKey() + "]", entry.getValue()))
                .toList();
    }

    /** The members that are written, each of which must have one of the keys. An absent value has none. */
    Map<String, PolicyValue> members(List<String> keys, String kind) {
        if (!value.json().isObject() && !isAbsent()) {
            throw invalid("expected name: value pairs; "
                    + (value.json().isArray() ? "write them without dashes or brackets" : SPACE_AFTER_COLON));
        }
        Map<String, PolicyValue> members = new LinkedHashMap<>();
        value.children().forEach((name, member) -> {
            new PolicyValue(path, member).requireKnown(name, keys, kind);
            members.put(name, new PolicyValue(path.isEmpty() ? name : path + "." + name, member));
        });
        return members;
    }

    Unreadable invalid(String message) {
        return invalid(value.line(), message);
    }

    Unreadable invalid(int line, String message) {
        return Unreadable.file(line, (path.isEmpty() ? "" : path + ": ") + message);
    }

    private String requireKnown(String name, List<String> known, String kind) {
        if (!known.contains(name)) {
            String choices =
                    known.size() > 10 ? "run etcd-admission rules for the list" : "use " + String.join(", ", known);
            throw invalid("unknown " + kind + " " + quoted(name) + "; "
                    + Spelling.fix(name, known, name.contains(":") ? SPACE_AFTER_COLON : choices));
        }
        return name;
    }
}
