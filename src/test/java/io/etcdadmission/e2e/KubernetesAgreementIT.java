package io.etcdadmission.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.forms.kstone.KstoneForm;
import io.etcdadmission.policy.Finding;
import io.etcdadmission.policy.Write;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Holds the rules that predict Kubernetes' refusals to dry-run creates on a real kube-apiserver. */
@ExtendWith(KubeTools.class)
class KubernetesAgreementIT {
    private static final int CLUSTERS = Integer.getInteger("agreement.cases", 2000);
    private static final long SEED = Long.getLong("agreement.seed", 1);
    private static final Set<String> PREDICTING = Set.of(
            "name-format",
            "client-port-range",
            "init-image-empty",
            "pod-template-invalid",
            "resources-invalid",
            "storage-invalid");

    // Most of a cluster's objects are the same as the last one's.
    private final Map<JsonNode, String> answers = new HashMap<>();

    @Test
    void kubernetesRefusesExactlyWhatTheRulesSayItWill(@TempDir Path folder) throws Exception {
        List<String> disagreements = new ArrayList<>();
        Set<String> fired = new HashSet<>();
        int accepted = 0;
        try (ControlPlane plane = ControlPlane.start(folder)) {
            // No controller runs that would make it.
            plane.kubectl("create", "serviceaccount", "default").succeeded();
            HttpClient http = plane.certificate().trustingClient();
            Templates templates = new Templates(SEED);
            for (int i = 0; i < CLUSTERS; i++) {
                ObjectNode cluster = templates.next();
                StringBuilder refusals = new StringBuilder();
                for (ObjectNode object : OperatorObjects.of(cluster)) {
                    refusals.append(refusal(plane, http, object));
                }
                List<Finding> denials =
                        Fixtures.POLICY
                                .validate(Write.create(KstoneForm.FORM, Fixtures.document(cluster)))
                                .denials()
                                .stream()
                                .filter(denial -> PREDICTING.contains(denial.rule()))
                                .toList();
                denials.forEach(denial -> fired.add(denial.rule()));
                accepted += refusals.isEmpty() ? 1 : 0;
                if (refusals.isEmpty() != denials.isEmpty()) {
                    disagreements.add("\n" + (refusals.isEmpty() ? "FALSE DENIAL " + denials : "MISS " + refusals)
                            + " for case " + i);
                }
            }
        }
        System.out.printf(
                "Kubernetes, seed %d: %d clusters, %d accepted, %d disagreements%n",
                SEED, CLUSTERS, accepted, disagreements.size());
        assertThat(disagreements).isEmpty();
        assertThat(accepted).isBetween(CLUSTERS / 4, CLUSTERS * 3 / 4);
        assertThat(fired).isEqualTo(PREDICTING);
    }

    /** Empty when the object is accepted. */
    private String refusal(ControlPlane plane, HttpClient http, ObjectNode object) throws Exception {
        if (!answers.containsKey(object)) {
            String resource = object.get("kind").asText().toLowerCase(Locale.ROOT) + "s";
            HttpResponse<String> response = http.send(
                    plane.request("/api/v1/namespaces/default/" + resource + "?dryRun=All&fieldValidation=Strict")
                            .header("Content-Type", "application/json")
                            .POST(HttpRequest.BodyPublishers.ofString(object.toString()))
                            .build(),
                    HttpResponse.BodyHandlers.ofString());
            assertThat(response.statusCode()).as(response::body).isIn(201, 422);
            answers.put(
                    object,
                    response.statusCode() == 201
                            ? ""
                            : Fixtures.json(response.body()).get("message").asText());
        }
        return answers.get(object);
    }
}
