package io.etcdadmission.admission;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.etcdadmission.Fixtures;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Verdict;
import io.fabric8.kubernetes.api.model.admission.v1.AdmissionReview;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WarmUpReviewsTest {
    @ParameterizedTest
    @ValueSource(strings = {"kstone", "etcd-operator", "workload", "kubeadm"})
    void everyFormHasEverydayUpdatesThatReachItsRules(String name) throws Exception {
        List<Form> forms = Forms.CATALOG.named(List.of(name));
        Policy policy = Forms.CATALOG.policy(Forms.DEFAULT_SETTINGS.withForms(forms));
        ReviewFrame frame = new ReviewFrame(Fixtures.MAPPER, Fixtures.READER, policy);
        List<String> reviews = new WarmUpReviews(Fixtures.MAPPER).updatesOf(forms);
        List<Verdict> verdicts = new ArrayList<>();

        for (String review : reviews) {
            AdmissionReview decoded = new ReviewDecoder(Fixtures.MAPPER)
                    .decode(new ByteArrayInputStream(review.getBytes(UTF_8)), review.length());
            frame.answer(decoded.getRequest(), write -> {
                verdicts.add(policy.validate(write));
                return new Decision(Verdict.NONE, List.of());
            });
        }

        assertThat(verdicts).hasSameSizeAs(reviews).filteredOn(Verdict::allowed).hasSizeGreaterThan(reviews.size() / 2);
    }
}
