package io.etcdadmission.policy.rules;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.RuleFixture;
import java.util.Comparator;
import java.util.stream.Stream;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/** Turns fixtures into the examples that the rule reference and the command {@code rules} show. */
final class RuleExamples {
    private RuleExamples() {}

    /** The passing example comes from the same form as the failing one. */
    static ObjectNode of(String rule) {
        // Most readers run a StatefulSet.
        boolean showsWorkload = RuleFixture.of(rule)
                        .filter(fixture -> fixture.form().kind().name().equals("StatefulSet"))
                        .map(RuleFixture::passes)
                        .distinct()
                        .count()
                == 2;
        RuleFixture failing = choose(RuleFixture.of(rule)
                .filter(fixture -> !fixture.passes()
                        && (!showsWorkload || fixture.form().kind().name().equals("StatefulSet"))));
        RuleFixture passing =
                choose(RuleFixture.of(rule).filter(fixture -> fixture.passes() && fixture.form() == failing.form()));
        ObjectNode pair = Fixtures.MAPPER.createObjectNode();
        pair.set("failing", example(failing));
        pair.set("passing", example(passing));
        return pair;
    }

    private static RuleFixture choose(Stream<RuleFixture> fixtures) {
        return fixtures.min(Comparator.comparing(
                        (RuleFixture fixture) -> !fixture.source().has("example")))
                .orElseThrow();
    }

    private static ObjectNode example(RuleFixture fixture) {
        ObjectNode example = Fixtures.MAPPER
                .createObjectNode()
                .put("form", fixture.form().name())
                .put("input", input(fixture));
        Stream.concat(fixture.denials().stream(), fixture.warnings().stream())
                .forEach(example.putArray("findings")::add);
        return example;
    }

    private static String input(RuleFixture fixture) {
        JsonNode source = fixture.source();
        StringBuilder text = new StringBuilder();
        if (source.has("allowedRepositories")) {
            text.append("# The policy allows ")
                    .append(words(source.get("allowedRepositories")))
                    .append("\n");
        }
        if (source.path("example").isTextual()) {
            text.append("# ").append(source.get("example").asText()).append("\n");
        }
        if (source.has("running")) {
            text.append("# The members run ")
                    .append(source.get("running").asText())
                    .append("\n");
        }
        if (fixture.deletes()) {
            text.append("# This cluster is deleted\n");
        }
        if (fixture.stored() != null) {
            text.append("# Before\n")
                    .append(yaml(Fixtures.merged(
                            valuesAt(source.get("object"), fixture.stored()),
                            valuesAt(source.get("stored"), fixture.stored()))));
            text.append("# The change\n");
        }
        return text + yaml(source.get("object"));
    }

    /** The values that the object has at the fields of a merge patch. */
    private static JsonNode valuesAt(JsonNode patch, JsonNode object) {
        if (!patch.isObject() || !object.isObject()) {
            return object;
        }
        ObjectNode values = Fixtures.MAPPER.createObjectNode();
        patch.forEachEntry((name, part) -> {
            JsonNode value = object.has(name) ? valuesAt(part, object.get(name)) : null;
            if (value != null && !(value.isObject() && value.isEmpty())) {
                values.set(name, value);
            }
        });
        return values;
    }

    private static String words(JsonNode list) {
        return list.valueStream().map(JsonNode::asText).collect(joining(", "));
    }

    static String yaml(JsonNode json) {
        DumperOptions options = new DumperOptions();
        options.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
        options.setSplitLines(false);
        return json.isEmpty()
                ? "# (an ordinary cluster)\n"
                : new Yaml(options).dump(Fixtures.MAPPER.convertValue(json, Object.class));
    }
}
