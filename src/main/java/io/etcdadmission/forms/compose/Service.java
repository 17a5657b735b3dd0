package io.etcdadmission.forms.compose;

import static io.etcdadmission.text.UserText.quoted;

import com.fasterxml.jackson.databind.node.MissingNode;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.forms.shared.FileText;
import io.etcdadmission.forms.shared.Texts;
import io.etcdadmission.forms.shared.Variables;
import io.etcdadmission.shell.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/**
 * One service, as Compose merges it.
 *
 * @param layers its definitions, of which the later ones win
 * @param isWhole false if a service that it extends was not found
 */
record Service(Project project, String name, List<Written> layers, boolean isWhole) {
    FieldPath field() {
        return layers.isEmpty()
                ? FieldPath.ROOT.field("services").field(name)
                : layers.get(layers.size() - 1).field();
    }

    /** The value of a key that a later definition replaces. */
    Written get(String key) {
        return layers.stream()
                .map(layer -> layer.get(key))
                .filter(value -> !value.json().isMissingNode())
                .reduce((earlier, later) -> later)
                .orElseGet(() -> new Written(field().field(key), MissingNode.getInstance(), ""));
    }

    /** The entries of a key that a later definition adds to. */
    List<Written> all(String key) {
        return merged(key).stream().flatMap(value -> value.entries().stream()).toList();
    }

    private List<Written> merged(String key) {
        List<Written> values = new ArrayList<>();
        for (Written layer : layers) {
            if (layer.replaces(key)) {
                values.clear();
            }
            values.add(layer.get(key));
        }
        return values;
    }

    List<Text> words(String key) {
        Written value = get(key);
        return value.json().isTextual()
                ? CommandLine.wordsOf(project.textOf(value))
                : value.entries().stream().map(project::textOf).toList();
    }

    Variables variables() {
        Variables variables = new Variables(project.texts::refersTo);
        if (!isWhole) {
            variables.mayHaveMore(
                    "the service that it extends is not in the input", "put that file into the repository");
        }
        Map<String, Text> earlier = new HashMap<>();
        for (Written entry : all("env_file")) {
            Written path = entry.json().isObject() ? entry.get("path") : entry;
            Optional<FileText> file = project.pathOf(path)
                    .filter(any -> !entry.json().has("format"))
                    .flatMap(found -> FileText.find(project.around, found));
            file.ifPresentOrElse(
                    found -> project.readVariables(
                            found,
                            earlier,
                            (key, value) -> variables.add(
                                    key.toString(),
                                    value,
                                    project.texts.placeOf(key.origin(), key.toString(), entry.field()))),
                    () -> variables.mayBeReplaced(
                            "the variables in " + quoted(path.json().asText()) + " are not judged",
                            "put that file where Compose looks for it"));
        }
        for (Written environment : merged("environment")) {
            environment.entries().forEach(entry -> {
                if (environment.resets(entry.field().leaf())) {
                    variables.remove(entry.field().leaf());
                } else if (environment.json().isObject()) {
                    addMember(entry, variables);
                } else {
                    addEntry(entry, variables);
                }
            });
        }
        return variables;
    }

    private void addMember(Written member, Variables variables) {
        String key = member.field().leaf();
        if (member.isGiven()) {
            Text value = project.textOf(member);
            variables.add(
                    key,
                    Texts.valueOf(value),
                    member.json().asText(),
                    member.field(),
                    Set.of(Variables.Trait.REPLACEABLE));
        } else {
            inherit(key, member.field(), variables);
        }
    }

    private void addEntry(Written entry, Variables variables) {
        Text text = project.textOf(entry);
        String key = StringUtils.substringBefore(text.toString(), '=');
        FieldPath place = entry.field().at(new FieldPath.Excerpt("", 0, 0));
        if (key.length() == text.length()) {
            inherit(key, place, variables);
        } else {
            variables.add(
                    key,
                    Texts.valueOf(text.from(key.length() + 1)),
                    StringUtils.substringAfter(entry.json().asText(), '='),
                    place,
                    Set.of(Variables.Trait.REPLACEABLE));
        }
    }

    /** A name without a value takes that of whoever runs Compose, and is left out if there is none. */
    private void inherit(String key, FieldPath field, Variables variables) {
        Optional<Text> value = project.variable(key);
        variables.add(
                key,
                value.flatMap(Texts::valueOf),
                "${" + key + "}",
                field,
                value.isPresent()
                        ? Set.of(Variables.Trait.REPLACEABLE)
                        : Set.of(Variables.Trait.REPLACEABLE, Variables.Trait.MAY_BE_ABSENT));
    }
}
