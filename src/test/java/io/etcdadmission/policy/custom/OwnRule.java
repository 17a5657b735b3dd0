package io.etcdadmission.policy.custom;

import static io.etcdadmission.Fixtures.document;
import static io.etcdadmission.Fixtures.merged;
import static io.etcdadmission.Fixtures.yaml;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Verdict;
import io.etcdadmission.policy.Write;
import io.etcdadmission.policy.file.WrittenPolicy;
import java.nio.file.Path;
import java.util.List;

/** A policy with the one custom rule {@code own}, and writes for it to judge. */
final class OwnRule {

    private OwnRule() {}

    static Policy policy(Path folder, String expression) {
        return WrittenPolicy.of(
                folder,
                "custom: [{id: own, message: too bad., fix: mend it, expression: " + TextNode.valueOf(expression)
                        + "}]");
    }

    static ObjectNode statefulSet(String container) {
        ObjectNode sound = (ObjectNode)
                yaml(Path.of("src/test/resources/forms/workload.yaml")).get("sound");
        sound.withObject("/spec/template/spec/containers/0").setAll((ObjectNode) yaml(container));
        return sound;
    }

    static Write creating(ObjectNode object) {
        return Write.create(Fixtures.formOf(object), document(object));
    }

    static Write update(ObjectNode stored, String mergePatch) {
        return Write.update(Fixtures.formOf(stored), document(merged(stored, yaml(mergePatch))), document(stored));
    }

    static List<String> own(Verdict verdict) {
        return verdict.findings().stream()
                .filter(finding -> finding.rule().equals("own"))
                .map(finding -> finding.action() + " " + finding)
                .toList();
    }
}
