package io.etcdadmission.admission;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.github.fge.jsonpatch.JsonPatch;
import io.etcdadmission.guard.GuardRequest;
import io.etcdadmission.guard.Ruling;
import io.etcdadmission.policy.Finding;
import io.etcdadmission.policy.Kind;
import io.etcdadmission.policy.Verdict;
import io.etcdadmission.text.UserText;
import io.fabric8.kubernetes.api.model.Status;
import io.fabric8.kubernetes.api.model.StatusCause;
import io.fabric8.kubernetes.api.model.StatusDetails;
import io.fabric8.kubernetes.api.model.admission.v1.AdmissionResponse;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.http.HttpStatus;

/** Builds responses in the forms that kubectl and Helm show best. */
record Responses(ObjectMapper mapper) {
    // Past 4,096 characters kube-apiserver cuts and drops warnings unannounced. Other hooks share that allowance.
    private static final int MAX_WARNING_CHARACTERS = 3500;

    AdmissionResponse of(Decision decision, Kind kind, Outcome.Subject subject) throws JsonProcessingException {
        AdmissionResponse response = new AdmissionResponse();
        List<Finding> denials = decision.verdict().denials();
        response.setAllowed(denials.isEmpty());
        response.setWarnings(warnings(decision.verdict()));
        if (!denials.isEmpty()) {
            response.setStatus(
                    subject.operation().equals("CREATE")
                            ? invalid(denials, kind, subject.name())
                            : forbidden(denials, kind, subject, decision.wayOut()));
        } else if (!decision.patch().isEmpty()) {
            response.setPatchType("JSONPatch");
            response.setPatch(
                    Base64.getEncoder().encodeToString(mapper.writeValueAsBytes(new JsonPatch(decision.patch()))));
        }
        return response;
    }

    /** A drain waits and tries again only on 429. */
    static AdmissionResponse of(Ruling ruling, GuardRequest request) {
        String message = request.headline() + listed(ruling.verdict().denials(), ruling.wayOut());
        AdmissionResponse response = ruling.verdict().allowed()
                ? admission(List.of())
                : request.target() == GuardRequest.Target.EVICTION
                        ? denial(HttpStatus.TOO_MANY_REQUESTS, "TooManyRequests", message)
                        : denial(HttpStatus.FORBIDDEN, "Forbidden", message);
        response.setWarnings(warnings(ruling.verdict()));
        return response;
    }

    private static String listed(List<Finding> denials, String wayOut) {
        return denials.stream().map(finding -> "\n* " + finding).collect(joining())
                + (wayOut.isEmpty() ? "" : "\n" + wayOut);
    }

    /** A denial that no rule made. It has no details, since details without causes make kubectl hide the message. */
    static AdmissionResponse denial(HttpStatus code, String reason, String message) {
        AdmissionResponse response = new AdmissionResponse();
        response.setAllowed(false);
        response.setStatus(failure(code, reason, message));
        return response;
    }

    static AdmissionResponse admission(List<String> warnings) {
        AdmissionResponse response = new AdmissionResponse();
        response.setAllowed(true);
        response.setWarnings(warnings);
        return response;
    }

    /** The API server puts the webhook's name and a slash before each key. */
    static Map<String, String> auditAnnotations(Outcome outcome) {
        Map<String, String> annotations = new LinkedHashMap<>();
        annotations.put("denied-rules", String.join(",", outcome.deniedBy()));
        annotations.put("warned-rules", String.join(",", outcome.warnedBy()));
        annotations.put("waived-rules", String.join(",", outcome.waived()));
        annotations.put("excepted-rules", String.join(",", outcome.excepted()));
        annotations.values().removeIf(String::isEmpty);
        return annotations;
    }

    // kubectl prints the causes and Helm only the message, so both carry every finding.
    private static Status invalid(List<Finding> denials, Kind kind, String name) {
        String findings = denials.stream().map(Finding::toString).collect(joining(", "));
        String message = kind.name() + " " + UserText.quoted(name) + " is invalid: " + findings;
        return withCauses(failure(HttpStatus.UNPROCESSABLE_CONTENT, "Invalid", message), denials, kind, name);
    }

    // On a 422 or a 409, kubectl apply --force and Flux's force delete the object and create it anew.
    private static Status forbidden(List<Finding> denials, Kind kind, Outcome.Subject subject, String wayOut) {
        String message = kind.name() + " " + UserText.quoted(subject.name())
                + (subject.operation().equals("DELETE") ? " may not be deleted:" : " may not be changed in this way:")
                + listed(denials, wayOut);
        return withCauses(failure(HttpStatus.FORBIDDEN, "Forbidden", message), denials, kind, subject.name());
    }

    private static Status withCauses(Status status, List<Finding> denials, Kind kind, String name) {
        StatusDetails details = new StatusDetails();
        details.setGroup(kind.group());
        details.setKind(kind.name());
        details.setName(UserText.plain(name));
        details.setCauses(denials.stream()
                .map(finding -> new StatusCause(finding.field().toString(), finding.message(), "FieldValueInvalid"))
                .toList());
        status.setDetails(details);
        return status;
    }

    private static Status failure(HttpStatus code, String reason, String message) {
        Status status = new Status();
        status.setStatus("Failure");
        status.setCode(code.value());
        status.setReason(reason);
        // Flux's force also deletes an object whose error has one of these phrases, which a custom rule may well use.
        status.setMessage(
                message.replace("is immutable", "is unchangeable").replace("immutable field", "unchangeable field"));
        return status;
    }

    private static List<String> warnings(Verdict verdict) {
        List<String> all = new ArrayList<>();
        verdict.notices().forEach(notice -> all.add(notice.toString()));
        verdict.warnings().forEach(finding -> all.add(finding.toString()));
        List<String> shown = new ArrayList<>();
        int characters = 0;
        for (String warning : all) {
            characters += warning.length();
            if (characters > MAX_WARNING_CHARACTERS) {
                shown.add("the list of warnings is cut here; fix those above to see the rest");
                break;
            }
            shown.add(warning);
        }
        return shown;
    }
}
