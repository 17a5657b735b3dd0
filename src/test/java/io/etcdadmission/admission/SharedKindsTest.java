package io.etcdadmission.admission;

import static io.etcdadmission.Fixtures.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.forms.kstone.KstoneForm;
import io.etcdadmission.policy.Policy;
import io.fabric8.kubernetes.api.model.admission.v1.AdmissionRequest;
import io.fabric8.kubernetes.api.model.admission.v1.AdmissionResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The hooks must never be in the way of a kind that belongs to everyone. */
class SharedKindsTest {
    private static final ObjectNode BROKEN = (ObjectNode) yaml(Path.of("examples/statefulset.yaml"));
    private static final Policy ALL_FORMS = Fixtures.POLICY;

    @Test
    void onlyARuleDenies() {
        assertThat(answer(Fixtures.createReview(BROKEN), ALL_FORMS).getAllowed())
                .isFalse();

        AdmissionResponse withoutOldObject = answer(Fixtures.updateReview(BROKEN, null), ALL_FORMS);
        assertThat(withoutOldObject.getAllowed()).isTrue();
        assertThat(withoutOldObject.getWarnings())
                .singleElement()
                .asString()
                .contains("were not checked", "oldObject is missing");
    }

    @Test
    void aCrashAdmits() {
        AdmissionResponse response = answer(Fixtures.createReview(BROKEN), ALL_FORMS, write -> {
            throw new IllegalStateException();
        });

        assertThat(response.getAllowed()).isTrue();
        assertThat(response.getWarnings()).singleElement().asString().contains("failed while judging");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "spec: {template: {spec: {containers: [{name: etcd, image: nginx, args: [1]}]}}}",
                "spec: {template: 7}",
                "metadata: {ownerReferences: [{kind: Database}]}",
                "metadata: {annotations: {kubernetes.io/config.mirror: a}}"
            })
    void whatIsNotEtcdOrNotTheUsersOwnIsAdmitted(String change) {
        assertThat(answer(Fixtures.createReview(Fixtures.merged(BROKEN, yaml(change))), ALL_FORMS)
                        .getAllowed())
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"status", "scale", "ephemeralcontainers"})
    void aSubresourceIsAdmitted(String name) {
        ObjectNode review = Fixtures.createReview(BROKEN);
        review.withObject("/request").put("subResource", name);

        assertThat(answer(review, ALL_FORMS).getAllowed()).isTrue();
    }

    @Test
    void aPodThatDoesNotHaveTheFormYetAdmitsEtcd() {
        assertThat(answer(
                                Fixtures.createReview(BROKEN),
                                Forms.CATALOG.policy(Forms.DEFAULT_SETTINGS.withForms(List.of(KstoneForm.FORM))))
                        .getAllowed())
                .isTrue();
    }

    private static AdmissionResponse answer(ObjectNode review, Policy policy) {
        return answer(review, policy, new ValidatingAdmit(policy, Optional.empty()));
    }

    private static AdmissionResponse answer(ObjectNode review, Policy policy, Admit admit) {
        AdmissionRequest request = Fixtures.MAPPER.convertValue(review.get("request"), AdmissionRequest.class);
        return new ReviewFrame(Fixtures.MAPPER, Fixtures.READER, policy)
                .answer(request, admit)
                .response();
    }
}
