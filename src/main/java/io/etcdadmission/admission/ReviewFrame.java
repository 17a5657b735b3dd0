package io.etcdadmission.admission;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.etcdadmission.admission.Outcome.Result;
import io.etcdadmission.admission.Outcome.Subject;
import io.etcdadmission.document.ClusterReader;
import io.etcdadmission.guard.EtcdGuard;
import io.etcdadmission.guard.GuardRequest;
import io.etcdadmission.guard.Ruling;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Verdict;
import io.etcdadmission.policy.Write;
import io.etcdadmission.text.Crashes;
import io.etcdadmission.text.UserText;
import io.fabric8.kubernetes.api.model.admission.v1.AdmissionRequest;
import io.fabric8.kubernetes.api.model.admission.v1.AdmissionResponse;
import io.fabric8.kubernetes.api.model.admission.v1.AdmissionReview;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;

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

    ReviewFrame(ObjectMapper mapper, ClusterReader reader, Policy policy) {
        this.mapper = mapper;
        this.decoder = new ReviewDecoder(mapper);
        this.extractor = new WriteExtractor(reader, policy.settings().forms());
        this.responses = new Responses(mapper);
    }

    void serve(HttpServletRequest call, HttpServletResponse reply, Admit admit) throws IOException {
        AdmissionReview review;
        try {
            review = decoder.decode(call.getInputStream(), call.getContentLengthLong());
        } catch (Refusal refusal) {
            reply.sendError(HttpServletResponse.SC_BAD_REQUEST, refusal.getMessage());
            return;
        }
        Answer answer = answer(review.getRequest(), admit);
        call.setAttribute(Outcome.ATTRIBUTE, answer.outcome());
        AdmissionResponse response = answer.response();
        response.setUid(review.getRequest().getUid());
        response.setAuditAnnotations(Responses.auditAnnotations(answer.outcome()));
        reply.setContentType(MediaType.APPLICATION_JSON_VALUE);
        // Without a Content-Length, the response ends only after the filters have run. So the metrics already count a
        // call when its caller has the answer.
        reply.getOutputStream()
                .write(mapper.writeValueAsBytes(
                        new AdmissionReview(review.getApiVersion(), review.getKind(), null, response)));
    }

    record Answer(AdmissionResponse response, Outcome outcome) {}

    Answer answer(AdmissionRequest request, Admit admit) {
        Subject subject = Subject.of(request);
        Optional<GuardRequest> ofGuard = GuardRequests.in(request);
        Optional<EtcdGuard> guard = admit.guard().filter(any -> !WarmUpReviews.sent(subject));
        try {
            // While the guard is being switched on or off, the pods without it get its requests too.
            if (ofGuard.isPresent()) {
                Ruling ruling = guard.map(on -> on.judge(ofGuard.get())).orElse(Ruling.NONE);
                return new Answer(
                        Responses.of(ruling, ofGuard.get()),
                        Outcome.judged(subject, ruling.verdict()).repeated(ruling.isRepeat()));
            }
            Write write = extractor.extract(request).orElse(null);
            if (write == null) {
                return new Answer(Responses.admission(List.of()), Outcome.judged(subject, Verdict.NONE));
            }
            Decision decision = guard.map(on -> Decision.of(on.validate(write, subject.isDryRun())))
                    .orElseGet(() -> admit.admit(write));
            return new Answer(
                    responses.of(decision, write.form().kind(), subject), Outcome.judged(subject, decision.verdict()));
        } catch (Refusal refusal) {
            String message = String.valueOf(refusal.getMessage());
            return new Answer(
                    unjudged(request, HttpStatus.BAD_REQUEST, "BadRequest", message),
                    Outcome.unjudged(subject, Result.REFUSED, message));
        } catch (JsonProcessingException | RuntimeException | Error failure) {
            String message = "etcd-admission failed while judging this request; report it with the log line for uid "
                    + UserText.quoted(subject.uid());
            return new Answer(
                    unjudged(request, HttpStatus.INTERNAL_SERVER_ERROR, "InternalError", message),
                    Outcome.unjudged(subject, Result.FAILED, Crashes.locate(failure)));
        }
    }

    private AdmissionResponse unjudged(AdmissionRequest request, HttpStatus code, String reason, String message) {
        return extractor.isForSharedKind(request) || GuardRequests.in(request).isPresent()
                ? Responses.admission(List.of("etcd's settings were not checked: " + message))
                : Responses.denial(code, reason, message);
    }
}
