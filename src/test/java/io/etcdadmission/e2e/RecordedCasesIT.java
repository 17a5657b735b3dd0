package io.etcdadmission.e2e;

import static io.etcdadmission.Fixtures.yaml;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.RecordedCase;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The recorded verdicts, as kubectl gets them from a real API server with both hooks. */
@ExtendWith(KubeTools.class)
class RecordedCasesIT {
    private static final Pattern DENIED_FIELD = Pattern.compile("(?m)(?:^\\* |is invalid: )((?:spec|metadata)\\S*): ");

    @Test
    void everyVerdictHolds(@TempDir Path folder) throws Exception {
        TestCertificate certificate = TestCertificate.writeTo(folder.resolve("webhook"));
        try (ControlPlane plane = ControlPlane.start(folder);
                WebhookProcess webhook = WebhookProcess.start(certificate.flags())) {
            plane.installCrd();
            List<RecordedCase> cases = RecordedCase.verdicts();
            // Before the hooks are registered, as they would deny some of these.
            plane.kubectlOn(
                            linesOf(
                                    cases,
                                    recorded -> Stream.of(yaml("{apiVersion: v1, kind: Namespace, metadata: {name: "
                                            + recorded.name() + "}}"))),
                            "create")
                    .succeeded();
            String stored = linesOf(
                    cases,
                    recorded -> Stream.ofNullable(recorded.stored()).map(object -> inOwnNamespace(object, recorded)));
            plane.kubectlOn(stored, "create").succeeded();
            plane.kubectlOn(stored, "replace", "--subresource=status").succeeded();
            plane.registerHooks(webhook, certificate);

            SoftAssertions softly = new SoftAssertions();
            for (RecordedCase recorded : cases) {
                Child.Result answer = plane.kubectlOn(
                        inOwnNamespace(recorded.object(), recorded),
                        recorded.stored() == null ? "create" : "replace",
                        "--dry-run=server");
                List<String> denied = DENIED_FIELD
                        .matcher(answer.output())
                        .results()
                        .map(field -> field.group(1))
                        .toList();
                List<String> warnings = answer.output()
                        .lines()
                        .filter(line -> line.startsWith("Warning: "))
                        .toList();
                softly.assertThat(recorded.isMetBy(denied, warnings) && denied.isEmpty() == (answer.exitCode() == 0))
                        .as("%s, but got %s", recorded, answer)
                        .isTrue();
            }
            softly.assertAll();
        }
    }

    private static String linesOf(List<RecordedCase> cases, Function<RecordedCase, Stream<JsonNode>> objects) {
        return cases.stream().flatMap(objects).map(JsonNode::toString).collect(joining("\n"));
    }

    private static JsonNode inOwnNamespace(ObjectNode object, RecordedCase recorded) {
        ObjectNode copy = Fixtures.merged(object, yaml("metadata: {namespace: " + recorded.name() + "}"));
        // The CRD requires an id.
        copy.at("/status/members").forEach(member -> ((ObjectNode) member).put("id", 1));
        return copy;
    }
}
