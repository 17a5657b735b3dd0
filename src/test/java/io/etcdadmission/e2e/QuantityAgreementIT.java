package io.etcdadmission.e2e;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.document.Quantities;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Holds our reading of quantities to a real kube-apiserver's, which decodes and respells them. */
@ExtendWith(KubeTools.class)
class QuantityAgreementIT {
    private static final List<String> NUMBERS =
            List.of("", "+", ".", "0", "3", "+020", "1.5", ".25", "5.", "-2", "1,5", " 1");
    private static final List<String> SUFFIXES = List.of(
            "", "n", "u", "m", "k", "K", "M", "E", "Ki", "ki", "Gi", "Ti", "Pi", "GB", "Gi ", " Gi", "e", "e3", "E+2",
            "e-10", "e1.5", "i", "Mi2");
    private static final List<String> RESPELLINGS = List.of(
            "1Gi",
            "1024Mi",
            "1073741824",
            "1536Mi",
            "1.5Ki",
            "1536",
            "0.5",
            "500m",
            "1000m",
            "1",
            "1000",
            "1k",
            "0",
            "0Gi",
            "1G",
            "1000M");
    private static final Pattern RESPELLED = Pattern.compile("(?m)^q(\\d+)=(.*)$");

    @Test
    void agreesOnWhatIsAQuantityAndOnItsAmount(@TempDir Path folder) throws Exception {
        List<String> texts = new ArrayList<>(RESPELLINGS);
        NUMBERS.forEach(number -> SUFFIXES.forEach(suffix -> texts.add(number + suffix)));
        StringBuilder manifests = new StringBuilder();
        for (int i = 0; i < texts.size(); i++) {
            manifests.append(limitRange("q" + i, texts.get(i))).append('\n');
        }
        Map<String, String> respelled = new HashMap<>();
        try (ControlPlane plane = ControlPlane.start(folder)) {
            String template = "-o=jsonpath={.metadata.name}={.spec.limits[0].max.storage}{'\\n'}";
            String output = plane.kubectlOn(manifests, "create", "--dry-run=server", "--validate=false", template)
                    .output();
            RESPELLED
                    .matcher(output)
                    .results()
                    .forEach(line -> respelled.put(texts.get(Integer.parseInt(line.group(1))), line.group(2)));
        }

        assertThat(respelled).containsEntry("1.5Gi", "1536Mi").doesNotContainKey("3GB");
        SoftAssertions.assertSoftly(softly -> texts.forEach(text -> softly.assertThat(amount(text))
                .as("'%s', which Kubernetes reads as %s", text, respelled.get(text))
                .isEqualTo(Optional.ofNullable(respelled.get(text))
                        .map(same -> amount(same).orElseThrow()))));
        assertSpellingsAgree(respelled);
    }

    /** A pod is recreated when the text differs that Kubernetes writes back. */
    private static void assertSpellingsAgree(Map<String, String> respelled) {
        assertThat(respelled.keySet().stream()
                        .collect(Collectors.groupingBy(
                                QuantityAgreementIT::spelling, Collectors.mapping(respelled::get, toSet()))))
                .allSatisfy((spelling, texts) -> assertThat(texts).hasSize(1));
        assertThat(RESPELLINGS.stream()
                        .collect(Collectors.groupingBy(
                                respelled::get, Collectors.mapping(QuantityAgreementIT::spelling, toSet()))))
                .allSatisfy((text, spellings) -> assertThat(spellings).hasSize(1));
    }

    private static Object spelling(String text) {
        return Quantities.spelling(TextNode.valueOf(text));
    }

    // A LimitRange takes any amount, zero and negative too, but rounds it up to a thousandth.
    private static Optional<BigDecimal> amount(String text) {
        return Quantities.parse(TextNode.valueOf(text)).map(amount -> amount.setScale(3, RoundingMode.UP));
    }

    private static JsonNode limitRange(String name, String quantity) {
        ObjectNode object = (ObjectNode) Fixtures.yaml("""
                {apiVersion: v1, kind: LimitRange, metadata: {name: %s}, spec: {limits: [{type: PersistentVolumeClaim}]}}
                """.formatted(name));
        object.withObject("/spec/limits/0/max").put("storage", quantity);
        return object;
    }
}
