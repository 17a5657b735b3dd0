package io.etcdadmission.admission;

import static io.etcdadmission.Fixtures.MAPPER;
import static io.etcdadmission.Fixtures.POLICY;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.fge.jsonpatch.JsonPatch;
import io.etcdadmission.Fixtures;
import io.etcdadmission.Fuzzing;
import io.etcdadmission.RuleFixture;
import io.fabric8.kubernetes.api.model.admission.v1.AdmissionRequest;
import io.fabric8.kubernetes.api.model.admission.v1.AdmissionResponse;
import java.io.ByteArrayInputStream;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

class ReviewFuzzTest extends Fuzzing {
    private static final ReviewDecoder DECODER = new ReviewDecoder(MAPPER);
    private static final ReviewFrame FRAME = new ReviewFrame(MAPPER, Fixtures.READER, Fixtures.POLICY);
    private static final List<Admit> HOOKS =
            List.of(new MutatingAdmit(POLICY), new ValidatingAdmit(POLICY, Optional.empty()));

    @Override
    protected Stream<String> seeds() {
        return RuleFixture.ofKstone()
                .filter(RuleFixture::reachesTheHooks)
                .map(fixture -> fixture.review().toString());
    }

    @Override
    protected void check(byte[] input) throws Exception {
        AdmissionRequest request;
        try {
            request = DECODER.decode(new ByteArrayInputStream(input), input.length)
                    .getRequest();
        } catch (Refusal refusal) {
            assertIsAMessage(refusal.getMessage());
            return;
        }
        for (Admit hook : HOOKS) {
            ReviewFrame.Answer answer = FRAME.answer(request, hook);
            assertThat(answer.outcome().result()).as(answer.outcome().cause()).isNotEqualTo(Outcome.Result.FAILED);
            checkResponse(answer.response(), request);
        }
    }

    private static void checkResponse(AdmissionResponse response, AdmissionRequest request) throws Exception {
        assertThat(MAPPER.readTree(MAPPER.writeValueAsBytes(response))
                        .required("allowed")
                        .booleanValue())
                .isEqualTo(response.getStatus() == null);
        response.getWarnings().forEach(Fuzzing::assertIsAMessage);
        if (response.getStatus() != null) {
            // A denied update has a heading, and then a line for each finding.
            List<String> lines = response.getStatus().getMessage().lines().toList();
            boolean hasHeading = response.getStatus().getCode() == 403;
            assertThat(lines)
                    .hasSize(
                            hasHeading
                                    ? 1
                                            + response.getStatus()
                                                    .getDetails()
                                                    .getCauses()
                                                    .size()
                                    : 1);
            lines.stream().skip(hasHeading ? 1 : 0).forEach(Fuzzing::assertIsAMessage);
        }
        if (response.getPatch() != null) {
            JsonPatch patch =
                    JsonPatch.fromJson(MAPPER.readTree(Base64.getDecoder().decode(response.getPatch())));
            assertThat(patch.apply((JsonNode) request.getObject())).isNotEqualTo(request.getObject());
        }
    }
}
