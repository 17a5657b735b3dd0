package io.etcdadmission.admission;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.policy.Finding;
import io.etcdadmission.policy.Standing;
import io.etcdadmission.policy.Verdict;
import io.fabric8.kubernetes.api.model.admission.v1.AdmissionRequest;
import java.util.List;
import java.util.Locale;
import org.springframework.util.StringUtils;

/**
 * How a call to a hook ended. It holds nothing of the spec, where secrets may be.
 *
 * @param cause why there is no verdict, or empty
 * @param isRepeat whether the same refusal was logged a short while ago
 */
record Outcome(
        Subject subject,
        Result result,
        List<String> deniedBy,
        List<String> warnedBy,
        List<String> waived,
        List<String> excepted,
        String cause,
        boolean isRepeat) {
    /** The request attribute in which {@link ReviewFrame} stores the outcome. */
    static final String ATTRIBUTE = Outcome.class.getName();

    enum Result {
        ADMITTED,
        DENIED,
        /** The request could not be judged. */
        REFUSED,
        /** There was no memory for the request. */
        OVERLOADED,
        FAILED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Who asked for what. All of it is the caller's text. */
    record Subject(String uid, String user, String operation, String namespace, String name, boolean isDryRun) {
        static final Subject UNKNOWN = new Subject("", "", "", "", "", false);

        static Subject of(AdmissionRequest request) {
            String user =
                    request.getUserInfo() == null ? null : request.getUserInfo().getUsername();
            return new Subject(
                    request.getUid(),
                    requireNonNullElse(user, ""),
                    requireNonNullElse(request.getOperation(), ""),
                    requireNonNullElse(request.getNamespace(), ""),
                    nameOf(request),
                    Boolean.TRUE.equals(request.getDryRun()));
        }

        // With generateName the request has no name yet, and the deletes of a collection have none.
        private static String nameOf(AdmissionRequest request) {
            if (StringUtils.hasLength(request.getName())) {
                return request.getName();
            }
            if ((request.getObject() instanceof ObjectNode ? request.getObject() : request.getOldObject())
                    instanceof JsonNode object) {
                JsonNode metadata = object.path("metadata");
                return metadata.path("name")
                        .asText(metadata.path("generateName").asText(""));
            }
            return "";
        }
    }

    static Outcome judged(Subject subject, Verdict verdict) {
        return new Outcome(
                subject,
                verdict.allowed() ? Result.ADMITTED : Result.DENIED,
                rulesOf(verdict.denials()),
                rulesOf(verdict.warnings()),
                rulesOf(verdict.with(Standing.WAIVED)),
                rulesOf(verdict.with(Standing.EXCEPTED)),
                "",
                false);
    }

    Outcome repeated(boolean repeats) {
        return new Outcome(subject, result, deniedBy, warnedBy, waived, excepted, cause, repeats);
    }

    static Outcome unjudged(Subject subject, Result result, String cause) {
        return new Outcome(subject, result, List.of(), List.of(), List.of(), List.of(), cause, false);
    }

    private static List<String> rulesOf(List<Finding> findings) {
        return findings.isEmpty()
                ? List.of()
                : findings.stream().map(Finding::rule).distinct().toList();
    }
}
