package io.etcdadmission.apiserver.delegation;

import static io.etcdadmission.text.UserText.quoted;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Ticker;
import io.etcdadmission.apiserver.ApiError;
import io.etcdadmission.apiserver.Target;
import io.etcdadmission.apiserver.User;
import io.etcdadmission.kubeclient.ApiFailure;
import io.etcdadmission.text.UserText;
import java.time.Duration;
import java.util.function.UnaryOperator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks kube-apiserver whether a user may do something, and remembers its answers for a while, but never a failure. */
final class AccessReviews {
    private static final Logger LOG = LoggerFactory.getLogger(AccessReviews.class);
    private static final Duration REMEMBERED = Duration.ofSeconds(10);
    private static final long MAX_REMEMBERED_CHARACTERS = 1024 * 1024;

    private final UnaryOperator<JsonNode> ask;
    private final ObjectMapper mapper;
    private final Cache<String, Boolean> answers;

    /** {@code ask} posts a SubjectAccessReview, and may fail with an {@link ApiFailure}. */
    AccessReviews(UnaryOperator<JsonNode> ask, Ticker clock, ObjectMapper mapper) {
        this.ask = ask;
        this.mapper = mapper;
        answers = Caffeine.newBuilder()
                .ticker(clock)
                .expireAfterWrite(REMEMBERED)
                .maximumWeight(MAX_REMEMBERED_CHARACTERS)
                .weigher((String question, Boolean answer) -> question.length())
                .executor(Runnable::run)
                .build();
    }

    void authorize(User user, Target target) {
        ObjectNode review = review(user, target);
        String question = review.toString();
        // Loading through the cache would make other requests wait behind a slow answer.
        Boolean allowed = answers.getIfPresent(question);
        if (allowed == null) {
            allowed = isAllowed(review);
            answers.put(question, allowed);
        }
        if (!allowed) {
            throw ApiError.forbidden(
                    target,
                    "User " + quoted(user.name()) + " cannot " + UserText.plain(target.verb()) + " " + describe(target)
                            + "; ask for a role that allows it");
        }
    }

    private boolean isAllowed(ObjectNode review) {
        try {
            JsonNode status = ask.apply(review).path("status");
            return status.path("allowed").booleanValue()
                    && !status.path("denied").booleanValue();
        } catch (ApiFailure e) {
            LOG.warn("an access review failed: {}", UserText.oneLine(String.valueOf(e.getMessage())));
            throw ApiError.unavailable(
                    "kube-apiserver could not be asked whether this is allowed; try again, or see this server's log");
        }
    }

    private ObjectNode review(User user, Target target) {
        ObjectNode review = mapper.createObjectNode()
                .put("apiVersion", "authorization.k8s.io/v1")
                .put("kind", "SubjectAccessReview");
        ObjectNode spec = review.putObject("spec").put("user", user.name()).put("uid", user.uid());
        spec.set("groups", mapper.valueToTree(user.groups()));
        spec.set("extra", mapper.valueToTree(user.extra()));
        if (target.isResource()) {
            spec.putObject("resourceAttributes")
                    .put("verb", target.verb())
                    .put("group", target.group())
                    .put("version", target.version())
                    .put("namespace", target.namespace())
                    .put("resource", target.resource())
                    .put("subresource", target.subresource())
                    .put("name", target.name());
        } else {
            spec.putObject("nonResourceAttributes").put("verb", target.verb()).put("path", target.path());
        }
        return review;
    }

    private static String describe(Target target) {
        if (!target.isResource()) {
            return "path " + quoted(target.path());
        }
        return "resource "
                + quoted(target.resource() + (target.subresource().isEmpty() ? "" : "/" + target.subresource()))
                + " in API group " + quoted(target.group())
                + (target.namespace().isEmpty()
                        ? " at the cluster scope"
                        : " in the namespace " + quoted(target.namespace()));
    }
}
