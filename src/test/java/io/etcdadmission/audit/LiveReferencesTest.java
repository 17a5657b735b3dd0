package io.etcdadmission.audit;

import static io.etcdadmission.Fixtures.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.kubeclient.ApiFailure;
import io.etcdadmission.kubeclient.ResourcePath;
import io.etcdadmission.policy.Lookup;
import io.etcdadmission.policy.Reference;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class LiveReferencesTest {
    private static final Reference SECRET = new Reference(FieldPath.ROOT, Reference.SECRET, "prod", "root", false);
    private static final Reference CONTENT = new Reference(FieldPath.ROOT, Reference.SECRET, "prod", "root", true);

    @Test
    void aSecretIsAskedForOnceAndAsMetadata() {
        List<String> calls = new CopyOnWriteArrayList<>();
        try (LiveReferences lookups = new LiveReferences((path, accept) -> {
            calls.add(path + " " + accept);
            return yaml("{}");
        })) {
            lookups.fetch(List.of(SECRET, SECRET));
            lookups.fetch(List.of(SECRET));
            assertThat(lookups.find(SECRET)).isEqualTo(Lookup.FOUND);
        }
        assertThat(calls).containsExactly("/api/v1/namespaces/prod/secrets/root " + ResourcePath.METADATA_ONLY);
    }

    @Test
    void noAnswerIsNotTakenForAMissingSecret() {
        try (LiveReferences lookups = new LiveReferences((path, accept) -> {
            throw new ApiFailure("down");
        })) {
            assertThatThrownBy(() -> lookups.fetch(List.of(SECRET)))
                    .isInstanceOf(ApiFailure.class)
                    .hasMessage("down");
        }
    }

    @Test
    void contentIsFetchedOnlyOfWhatWasFoundAndIsNotKept() {
        try (LiveReferences lookups = new LiveReferences((path, accept) -> yaml("data: {}"))) {
            lookups.fetch(List.of(CONTENT));
            assertThat(lookups.find(CONTENT)).isEqualTo(Lookup.UNKNOWN);
            lookups.fetch(List.of(CONTENT, SECRET));
            assertThat(lookups.find(CONTENT)).isEqualTo(Lookup.found(yaml("data: {}")));
            lookups.fetch(List.of());
            assertThat(lookups.find(CONTENT)).isEqualTo(Lookup.UNKNOWN);
        }
    }
}
