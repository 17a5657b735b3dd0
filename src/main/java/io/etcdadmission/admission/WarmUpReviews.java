package io.etcdadmission.admission;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.admission.Outcome.Subject;
import io.etcdadmission.compatibility.Internal;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.ClassPathResource;

/** Reviews for the process to send itself before it is ready. A uid that no caller can guess marks them. */
@Internal
public class WarmUpReviews {
    private final String uid = UUID.randomUUID().toString();
    private final ObjectMapper mapper;

    public WarmUpReviews(ObjectMapper mapper) {
        this.mapper = mapper;
    }

    public List<String> paths() {
        return Stream.of(Hook.values()).map(hook -> hook.path).toList();
    }

    /** Returns sample reviews that together cover a patch, a warning, an admission and a denial. */
    public List<String> reviews() throws IOException {
        JsonNode samples =
                mapper.readTree(new ClassPathResource("warm-up.json", WarmUpReviews.class).getContentAsByteArray());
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

    boolean sent(Subject subject) {
        return uid.equals(subject.uid());
    }

    private String review(JsonNode template, JsonNode object, @Nullable JsonNode stored) {
        ObjectNode request = template.deepCopy();
        request.put("uid", uid).put("operation", stored == null ? "CREATE" : "UPDATE");
        request.set("object", object);
        request.set("oldObject", stored);
        return mapper.createObjectNode()
                .put("apiVersion", ReviewDecoder.V1)
                .put("kind", ReviewDecoder.KIND)
                .set("request", request)
                .toString();
    }
}
