package io.etcdadmission.apiserver.negotiation;

import static org.assertj.core.api.Assertions.assertThat;

import io.etcdadmission.Fuzzing;
import io.etcdadmission.apiserver.ApiError;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;

class AcceptFuzzTest extends Fuzzing {
    private static final List<Representation> AVAILABLE =
            Representation.all(List.of(Encoding.JSON, Encoding.YAML), RequestedKind.OWN, RequestedKind.TABLE);

    @Override
    protected Stream<String> seeds() {
        return Stream.of(
                "",
                "*/*",
                "application/*;q=0.5, application/json;q=0",
                "application/json;as=Table;v=v1;g=meta.k8s.io,application/json",
                "application/yaml;q=\"0.001\";charset=utf-8, text/*+json",
                "application/vnd.kubernetes.protobuf;stream=watch;as=\"a,b\"",
                "application/com.github.proto-openapi.spec.v2@v1.0+protobuf");
    }

    @Override
    protected void check(byte[] input) {
        // As Tomcat reads a header.
        String accept = new String(input, StandardCharsets.ISO_8859_1);
        assertThat(Representation.forStatus(accept).requestedKind()).isEqualTo(RequestedKind.OWN);
        Representation chosen;
        try {
            chosen = Representation.choose(accept, AVAILABLE);
        } catch (ApiError refusal) {
            assertThat(refusal.code()).isEqualTo(406);
            return;
        }
        assertThat(Representation.choose(accept, List.of(chosen)))
                .isEqualTo(chosen)
                .isIn(AVAILABLE);
    }
}
