package io.etcdadmission.cli;

import static io.etcdadmission.Fixtures.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.etcdadmission.cluster.Reference;
import io.etcdadmission.kubeclient.ApiFailure;
import io.etcdadmission.kubeclient.ResourcePath;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class LiveReferencesTest {
    private static final Reference SECRET = new Reference(Reference.Kind.SECRET, "prod", "root");

    @Test
    void aSecretIsAskedForOnceAndAsMetadata() {
        List<String> calls = new CopyOnWriteArrayList<>();
        try (LiveReferences lookups = new LiveReferences((path, accept) -> {
            calls.add(path + " " + accept);
            return yaml("{}");
        })) {
            lookups.expect(List.of(SECRET, SECRET));
            assertThat(lookups.lookUp(SECRET).isMissing()).isFalse();
        }
        assertThat(calls).containsExactly("/api/v1/namespaces/prod/secrets/root " + ResourcePath.METADATA_ONLY);
    }

    @Test
    void noAnswerIsNotTakenForAMissingSecret() {
        try (LiveReferences lookups = new LiveReferences((path, accept) -> {
            throw new ApiFailure("down");
        })) {
            assertThatThrownBy(() -> lookups.lookUp(SECRET))
                    .isInstanceOf(ApiFailure.class)
                    .hasMessage("down");
        }
    }
}
