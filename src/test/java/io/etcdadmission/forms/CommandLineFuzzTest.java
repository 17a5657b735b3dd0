package io.etcdadmission.forms;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.Fuzzing;
import io.etcdadmission.RuleFixture;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Write;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** An input is a container's image, then a line for each word. It starts with c for command, e for env, or a for args. */
class CommandLineFuzzTest extends Fuzzing {
    private static final ObjectNode SOUND = (ObjectNode) Fixtures.yaml(Path.of("examples/statefulset.yaml"));
    private static final String CONTAINER = "/spec/template/spec/containers/0";

    @Override
    protected Stream<String> seeds() {
        return RuleFixture.all()
                .map(fixture -> fixture.object().at(CONTAINER))
                .filter(JsonNode::isObject)
                .map(container -> Stream.of(
                                Stream.of(container.path("image").asText()),
                                container.path("command").valueStream().map(word -> "c" + word.asText()),
                                container.path("args").valueStream().map(word -> "a" + word.asText()),
                                container
                                        .path("env")
                                        .valueStream()
                                        .map(entry -> "e" + entry.path("name").asText() + "="
                                                + entry.path("value").asText()))
                        .flatMap(lines -> lines)
                        .collect(joining("\n")))
                .distinct();
    }

    @Override
    protected void check(byte[] input) {
        List<String> lines = List.of(text(input).split("\n", -1));
        ObjectNode object = SOUND.deepCopy();
        ObjectNode container =
                object.withObject(CONTAINER).put("image", lines.get(0)).without(List.of("command", "args"));
        for (String line : lines.subList(1, lines.size())) {
            String word = StringUtils.substring(line, 1);
            if (line.startsWith("e")) {
                container
                        .withArrayProperty("env")
                        .addObject()
                        .put("name", StringUtils.substringBefore(word, '='))
                        .put("value", StringUtils.substringAfter(word, '='));
            } else {
                container
                        .withArrayProperty(line.startsWith("c") ? "command" : "args")
                        .add(word);
            }
        }

        Form form = Fixtures.formOf(SOUND);
        if (form.describesEtcd(object)) {
            assertIsJudged(Write.create(form, Fixtures.document(object)));
            assertIsJudged(Write.update(
                    form, Fixtures.document(object), Fixtures.document(Fixtures.running(SOUND, "3.6.14"))));
        }
    }
}
