package io.etcdadmission.cli;

import io.etcdadmission.cluster.Reference;
import io.etcdadmission.kubeclient.Api;
import io.etcdadmission.kubeclient.ApiFailure;
import io.etcdadmission.kubeclient.ResourcePath;
import io.etcdadmission.text.UserText;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Looks up whether the Secrets and StorageClasses that clusters name exist. Each is requested once, and only its
 * metadata is fetched unless the content of a CA's Secret is being checked.
 */
final class LiveReferences implements AutoCloseable {
    /**
     * The result of one lookup.
     *
     * @param obstacle why the lookup could not be made
     * @param isError whether the obstacle is something other than a missing permission
     */
    record Answer(boolean isMissing, Optional<String> obstacle, boolean isError) {
        boolean isFound() {
            return !isMissing && obstacle.isEmpty();
        }
    }

    private static final int CALLS_AT_ONCE = 8;

    private final Api api;
    private final ExecutorService callers = Executors.newFixedThreadPool(CALLS_AT_ONCE);
    private final Map<Reference, CompletableFuture<Answer>> answers = new HashMap<>();

    LiveReferences(Api api) {
        this.api = api;
    }

    /** Starts the lookups without waiting, so that those for one page of clusters run in parallel. */
    void expect(Collection<Reference> references) {
        references.forEach(reference ->
                answers.computeIfAbsent(reference, key -> CompletableFuture.supplyAsync(() -> ask(key), callers)));
    }

    /** Fails with an {@link ApiFailure} when the API server does not answer. */
    Answer lookUp(Reference reference) {
        expect(List.of(reference));
        try {
            return Objects.requireNonNull(answers.get(reference)).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof ApiFailure failure ? failure : e;
        }
    }

    private Answer ask(Reference reference) {
        ResourcePath path = reference.kind() != Reference.Kind.STORAGE_CLASS
                ? new ResourcePath("", "v1", "secrets", reference.namespace())
                : new ResourcePath("storage.k8s.io", "v1", "storageclasses", "");
        try {
            boolean isMissing = switch (reference.kind()) {
                case SECRET, STORAGE_CLASS ->
                    path.find(api, reference.name(), ResourcePath.METADATA_ONLY).isEmpty();
                case CA_CERTIFICATE, CA_KEY ->
                    path.find(api, reference.name(), Api.JSON)
                            .filter(secret -> !AuthoritySecret.holds(secret, reference.kind()))
                            .isPresent();
            };
            return new Answer(isMissing, Optional.empty(), false);
        } catch (ApiFailure e) {
            if (e.status().isMissingNode()) {
                throw e;
            }
            String obstacle = e.isForbidden()
                    ? "you may not get " + path.resource() + "; ask for that permission"
                    : UserText.oneLine(String.valueOf(e.getMessage()));
            return new Answer(false, Optional.of(obstacle), !e.isForbidden());
        }
    }

    @Override
    public void close() {
        callers.shutdownNow();
    }
}
