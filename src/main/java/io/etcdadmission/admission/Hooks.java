package io.etcdadmission.admission;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.fge.jsonpatch.JsonPatch;
import com.github.fge.jsonpatch.JsonPatchException;
import io.fabric8.kubernetes.api.model.Status;
import io.fabric8.kubernetes.api.model.admission.v1.AdmissionRequest;
import io.fabric8.kubernetes.api.model.admission.v1.AdmissionResponse;
import io.fabric8.kubernetes.api.model.authentication.UserInfo;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Calls the two {@link Admit} beans from within this process, and gets the answers that kube-apiserver would get. */
public final class Hooks {
    /** One write. A create has no stored object, and a delete no new one. */
    public record Request(
            UserInfo user,
            @Nullable ObjectNode object,
            @Nullable ObjectNode stored) {}

    /** A hook's answer. {@code object} is the request's object with any patch applied. */
    public record Answer(
            JsonNode object,
            List<String> warnings,
            @Nullable Status denial) {}

    private final ReviewLog log = new ReviewLog(LoggerFactory.getLogger(ReviewLog.class));
    private final ObjectMapper mapper;
    private final ReviewFrame frame;
    private final MutatingAdmit mutating;
    private final ValidatingAdmit validating;

    Hooks(ObjectMapper mapper, ReviewFrame frame, MutatingAdmit mutating, ValidatingAdmit validating) {
        this.mapper = mapper;
        this.frame = frame;
        this.mutating = mutating;
        this.validating = validating;
    }

    public Answer mutate(Request request) {
        return call(Hook.MUTATING, mutating, request);
    }

    public Answer validate(Request request) {
        return call(Hook.VALIDATING, validating, request);
    }

    private Answer call(Hook hook, Admit admit, Request request) {
        JsonNode subject = requireNonNullElse(request.object(), request.stored());
        AdmissionRequest review = new AdmissionRequest();
        review.setUid(UUID.randomUUID().toString());
        review.setOperation(request.stored() == null ? "CREATE" : request.object() == null ? "DELETE" : "UPDATE");
        review.setNamespace(subject.at("/metadata/namespace").asText());
        review.setName(subject.at("/metadata/name").asText());
        review.setUserInfo(request.user());
        review.setObject(request.object());
        review.setOldObject(request.stored());
        ReviewFrame.Answer answer = frame.answer(review, admit);
        log.write(hook, answer.outcome());
        AdmissionResponse response = answer.response();
        return new Answer(patched(subject, response.getPatch()), response.getWarnings(), response.getStatus());
    }

    private JsonNode patched(JsonNode object, @Nullable String patch) {
        try {
            return patch == null
                    ? object
                    : JsonPatch.fromJson(mapper.readTree(Base64.getDecoder().decode(patch)))
                            .apply(object);
        } catch (IOException | JsonPatchException e) {
            throw new IllegalStateException("the defaults' own patch does not apply", e);
        }
    }
}
