package io.etcdadmission.admission;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.fge.jsonpatch.JsonPatchException;
import com.github.fge.jsonpatch.mergepatch.JsonMergePatch;
import io.etcdadmission.admission.Outcome.Subject;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.ClassPathResource;

/** Reviews for the process to send itself. A uid that no caller can guess marks them. */
public final class WarmUpReviews {
    private static final String UID = UUID.randomUUID().toString();
    private final ObjectMapper mapper;

    WarmUpReviews(ObjectMapper mapper) {
        this.mapper = mapper;
    }

    public List<String> paths() {
        return Stream.of(Hook.values()).map(hook -> hook.path).toList();
    }

    /** Returns sample reviews that together cover a patch, a warning, an admission and a denial. */
    List<String> reviews() throws IOException {
        JsonNode samples = read("warm-up.json");
        JsonNode request = samples.required("request");
        JsonNode sound = samples.required("sound");
        JsonNode faulty = samples.required("faulty");
        return List.of(
                review(request, sound, null),
                review(request, faulty, null),
                review(request, sound, sound),
                review(request, faulty, sound),
                review(request, faulty, faulty));
    }

    /** Returns everyday updates of these forms. The JVM compiles best for the cases that it has seen. */
    List<String> updatesOf(List<Form> forms) throws IOException {
        ObjectNode request = (ObjectNode) read("warm-up.json").required("request");
        JsonNode updates = read("warm-up-updates.json");
        List<String> reviews = new ArrayList<>();
        for (JsonNode sample : updates.required("samples")) {
            ObjectNode stored = asApplied(sample.required("object"), updates.required("metadata"));
            Form form = Forms.find(
                            forms,
                            stored.get("apiVersion").asText(),
                            stored.get("kind").asText(),
                            stored,
                            "")
                    .orElse(null);
            if (form != null) {
                Kind kind = form.kind();
                request.withObject("kind")
                        .put("group", kind.group())
                        .put("version", kind.version())
                        .put("kind", kind.name());
                request.withObject("resource")
                        .put("group", kind.group())
                        .put("version", kind.version())
                        .put("resource", kind.resource());
                for (JsonNode change :
                        sample.<ArrayNode>withArray("changes").addAll(updates.<ArrayNode>withArray("changes"))) {
                    reviews.add(review(request, changed(stored, change), stored));
                }
            }
        }
        return reviews;
    }

    private static ObjectNode asApplied(JsonNode written, JsonNode metadata) {
        ObjectNode stored = written.deepCopy();
        stored.set("metadata", metadata.deepCopy());
        stored.withObject("/metadata/annotations")
                .put("kubectl.kubernetes.io/last-applied-configuration", written + "\n");
        return stored;
    }

    private static JsonNode changed(JsonNode stored, JsonNode change) {
        try {
            return JsonMergePatch.fromJson(change).apply(stored);
        } catch (JsonPatchException e) {
            throw new IllegalStateException(e);
        }
    }

    private JsonNode read(String file) throws IOException {
        return mapper.readTree(new ClassPathResource(file, WarmUpReviews.class).getContentAsByteArray());
    }

    static boolean sent(Subject subject) {
        return UID.equals(subject.uid());
    }

    private String review(JsonNode template, JsonNode object, @Nullable JsonNode stored) {
        ObjectNode request = template.deepCopy();
        request.put("uid", UID).put("operation", stored == null ? "CREATE" : "UPDATE");
        request.set("object", object);
        request.set("oldObject", stored);
        return mapper.createObjectNode()
                .put("apiVersion", ReviewDecoder.V1)
                .put("kind", ReviewDecoder.KIND)
                .set("request", request)
                .toString();
    }
}
