package io.etcdadmission.admission;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.etcdadmission.cluster.ClusterReader;
import io.etcdadmission.cluster.UserText;
import io.fabric8.kubernetes.api.model.admission.v1.AdmissionRequest;
import io.fabric8.kubernetes.api.model.admission.v1.AdmissionResponse;
import io.fabric8.kubernetes.api.model.admission.v1.AdmissionReview;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import org.springframework.util.StringUtils;

/**
 * The protocol around an {@link Admit}. Once there is a uid to echo, every outcome is HTTP 200: on any other status
 * the user learns nothing, and a failure policy of Ignore would let the write through.
 */
@Component
final class ReviewFrame {
    private final ObjectMapper mapper;
    private final ReviewDecoder decoder;
    private final WriteExtractor extractor;
    private final Responses responses;

    ReviewFrame(ObjectMapper mapper, ClusterReader reader) {
        this.mapper = mapper;
        this.decoder = new ReviewDecoder(mapper);
        this.extractor = new WriteExtractor(reader);
        this.responses = new Responses(mapper);
    }

    void serve(HttpServletRequest call, HttpServletResponse reply, Admit admit) throws IOException {
        AdmissionReview review;
        try {
            review = decoder.decode(call.getInputStream());
        } catch (Refusal refusal) {
            reply.sendError(HttpServletResponse.SC_BAD_REQUEST, refusal.getMessage());
            return;
        }
        AdmissionResponse response = respond(UserText.plain(call.getRequestURI()), review.getRequest(), admit);
        response.setUid(review.getRequest().getUid());
        byte[] body =
                mapper.writeValueAsBytes(new AdmissionReview(review.getApiVersion(), review.getKind(), null, response));
        reply.setContentType(MediaType.APPLICATION_JSON_VALUE);
        reply.setContentLength(body.length);
        reply.getOutputStream().write(body);
    }

    private AdmissionResponse respond(String hook, AdmissionRequest request, Admit admit) {
        try {
            Decision decision = extractor.extract(request).map(admit::admit).orElse(Decision.PASS);
            ReviewLog.decided(hook, request, decision.verdict());
            return responses.of(decision, nameOf(request));
        } catch (Refusal refusal) {
            ReviewLog.refused(hook, request, refusal);
            return Responses.denial(HttpStatus.BAD_REQUEST, "BadRequest", String.valueOf(refusal.getMessage()));
        } catch (JsonProcessingException | RuntimeException | Error failure) {
            ReviewLog.failed(hook, request, failure);
            return Responses.denial(
                    HttpStatus.INTERNAL_SERVER_ERROR,
                    "InternalError",
                    "etcd-admission failed while judging this request; report it with the log line for uid "
                            + UserText.quoted(request.getUid()));
        }
    }

    // With generateName, the request has no name yet.
    private static String nameOf(AdmissionRequest request) {
        if (StringUtils.hasLength(request.getName())) {
            return request.getName();
        }
        if (request.getObject() instanceof JsonNode object) {
            JsonNode metadata = object.path("metadata");
            return metadata.path("name").asText(metadata.path("generateName").asText(""));
        }
        return "";
    }
}
