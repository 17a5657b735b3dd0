package io.etcdadmission.audit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.document.Related;
import io.etcdadmission.kubeclient.Api;
import io.etcdadmission.kubeclient.ApiFailure;
import io.etcdadmission.kubeclient.ResourcePath;
import io.etcdadmission.policy.Context;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Kind;
import io.etcdadmission.policy.Lookup;
import io.etcdadmission.policy.Reference;
import io.etcdadmission.text.UserText;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Fetches the objects that clusters name, before the rules ask for them. Whether one exists is asked once in a run,
 * and for its metadata only. Content is kept only until the next {@link #fetch}.
 */
public final class LiveReferences implements Context.RelatedObjects, AutoCloseable {
    /**
     * The result of one request.
     *
     * @param obstacle why it gave no answer
     * @param isError whether the obstacle is something other than a missing permission
     */
    record Answer(Lookup lookup, Optional<String> obstacle, boolean isError) {
        static Answer of(Lookup lookup) {
            return new Answer(lookup, Optional.empty(), false);
        }
    }

    private record Key(Kind kind, String namespace, String name, boolean needsContent) {
        static Key of(Reference reference, boolean needsContent) {
            return new Key(reference.kind(), reference.namespace(), reference.name(), needsContent);
        }
    }

    private static final int CALLS_AT_ONCE = 8;

    private final Api api;
    private final ExecutorService callers = Executors.newFixedThreadPool(CALLS_AT_ONCE);
    private final Map<Key, Answer> answers = new HashMap<>();

    public LiveReferences(Api api) {
        this.api = api;
    }

    /**
     * Fetches content only of an object that has been found, so switching off the rule on its absence spares every
     * request. Fails with an {@link ApiFailure} when the API server does not answer.
     */
    void fetch(List<Reference> references) {
        answers.keySet().removeIf(Key::needsContent);
        askAll(references.stream().filter(reference -> !reference.needsContent()));
        askAll(references.stream()
                .filter(reference -> reference.needsContent()
                        && answerTo(Key.of(reference, false)).lookup.equals(Lookup.FOUND)));
    }

    /**
     * Gives each object the ConfigMaps and the keys of Secrets that its etcd takes settings from, as far as it lacks them.
     *
     * @param notes takes a line for each that could not be asked for
     */
    public List<ObjectNode> withSettings(
            Form form, List<ObjectNode> objects, String defaultNamespace, Consumer<String> notes) {
        Function<ObjectNode, Stream<Reference>> lacking = object ->
                Reference.allIn(form, object, Fields.NAMESPACE.in(object).asText(defaultNamespace)).stream()
                        .filter(reference -> reference.field().in(object).isMissingNode());
        askAll(objects.stream().flatMap(lacking));
        return objects.stream()
                .map(object -> {
                    Map<FieldPath, JsonNode> found = new LinkedHashMap<>();
                    lacking.apply(object).forEach(reference -> {
                        answerTo(reference)
                                .obstacle
                                .ifPresent(
                                        obstacle -> notes.accept("the " + reference + " is left out, as " + obstacle));
                        find(reference)
                                .content()
                                .ifPresent(content -> found.put(reference.field(), reference.partOf(content)));
                    });
                    return Related.with(object, found);
                })
                .toList();
    }

    @Override
    public Lookup find(Reference reference) {
        return answerTo(reference).lookup;
    }

    Answer answerTo(Reference reference) {
        return answerTo(Key.of(reference, reference.needsContent()));
    }

    private Answer answerTo(Key key) {
        return answers.getOrDefault(key, Answer.of(Lookup.UNKNOWN));
    }

    private void askAll(Stream<Reference> references) {
        Map<Key, CompletableFuture<Answer>> calls = new LinkedHashMap<>();
        references
                .map(reference -> Key.of(reference, reference.needsContent()))
                .filter(key -> !answers.containsKey(key))
                .distinct()
                .forEach(key -> calls.put(key, CompletableFuture.supplyAsync(() -> ask(key), callers)));
        try {
            calls.forEach((key, call) -> answers.put(key, call.join()));
        } catch (CompletionException e) {
            throw e.getCause() instanceof ApiFailure failure ? failure : e;
        }
    }

    private Answer ask(Key key) {
        ResourcePath path = new ResourcePath(key.kind.group(), key.kind.version(), key.kind.resource(), key.namespace);
        try {
            return Answer.of(path.find(api, key.name, key.needsContent ? Api.JSON : ResourcePath.METADATA_ONLY)
                    .map(object -> key.needsContent ? Lookup.found(object) : Lookup.FOUND)
                    .orElse(Lookup.ABSENT));
        } catch (ApiFailure e) {
            if (e.status().isMissingNode()) {
                throw e;
            }
            String obstacle = e.isForbidden()
                    ? "you may not get " + path.resource() + "; ask for that permission"
                    : UserText.oneLine(String.valueOf(e.getMessage()));
            return new Answer(Lookup.UNKNOWN, Optional.of(obstacle), !e.isForbidden());
        }
    }

    @Override
    public void close() {
        callers.shutdownNow();
    }
}
