package io.etcdadmission.admission;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.etcdadmission.cluster.UserText;
import io.etcdadmission.policy.Finding;
import io.etcdadmission.policy.Verdict;
import io.fabric8.kubernetes.api.model.admission.v1.AdmissionRequest;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One line per review. It names the request and the rules, and holds nothing of the spec, where secrets may be. */
final class ReviewLog {
    private static final Logger LOG = LoggerFactory.getLogger(ReviewLog.class);
    private static final int FRAMES_SHOWN = 8;

    private ReviewLog() {}

    static void decided(String hook, AdmissionRequest request, Verdict verdict) {
        if (!verdict.allowed()) {
            String rules =
                    verdict.denials().stream().map(Finding::rule).distinct().collect(joining(","));
            LOG.info("denied {} rules={}", describe(hook, request), rules);
        } else if (LOG.isDebugEnabled()) {
            LOG.debug("admitted {}", describe(hook, request));
        }
    }

    static void refused(String hook, AdmissionRequest request, Refusal refusal) {
        LOG.warn("refused {}: {}", describe(hook, request), refusal.getMessage());
    }

    // An exception's message may quote the object, so only its class and its place are logged.
    static void failed(String hook, AdmissionRequest request, Throwable failure) {
        String frames = Arrays.stream(failure.getStackTrace())
                .limit(FRAMES_SHOWN)
                .map(StackTraceElement::toString)
                .collect(joining(" < "));
        LOG.error(
                "failed {} error={} in {}",
                describe(hook, request),
                failure.getClass().getName(),
                frames);
    }

    private static String describe(String hook, AdmissionRequest request) {
        return "hook=" + hook
                + " uid=" + quoted(request.getUid())
                + " user="
                + quoted(
                        request.getUserInfo() == null
                                ? null
                                : request.getUserInfo().getUsername())
                + " operation=" + quoted(request.getOperation())
                + " namespace=" + quoted(request.getNamespace())
                + " name=" + quoted(request.getName());
    }

    private static String quoted(@Nullable String text) {
        return UserText.quoted(requireNonNullElse(text, ""));
    }
}
