package io.etcdadmission.apiserver.delegation;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.github.benmanes.caffeine.cache.Ticker;
import io.etcdadmission.apiserver.ApiError;
import io.etcdadmission.apiserver.Guard;
import io.etcdadmission.apiserver.Target;
import io.etcdadmission.apiserver.User;
import io.etcdadmission.kubeclient.ApiClient;
import io.etcdadmission.kubeclient.Informer;
import io.etcdadmission.kubeclient.ListWatch;
import io.etcdadmission.kubeclient.ResourcePath;
import jakarta.servlet.http.HttpServletRequest;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Trusts the front proxy on who is calling, and kube-apiserver on what they may do. Refuses when in doubt. */
public final class DelegatedGuard implements Guard, AutoCloseable {
    private static final String REVIEWS = "/apis/authorization.k8s.io/v1/subjectaccessreviews";
    private static final Duration REVIEW_LIMIT = Duration.ofSeconds(4);
    // Long enough to outlast a restart of kube-apiserver, but finite, so that a withdrawn CA stops being trusted.
    private static final Duration TRUST_WHILE_OUT_OF_TOUCH = Duration.ofMinutes(10);

    private final Informer<Authentication> configMap;
    private final AccessReviews reviews;

    public DelegatedGuard(ApiClient client, ObjectMapper mapper) {
        ResourcePath path = new ResourcePath("", "v1", "configmaps", Authentication.NAMESPACE);
        configMap = new Informer<>(
                new ListWatch(client, path, "metadata.name=" + Authentication.NAME, ListWatch.Memory.UNMETERED, mapper),
                new Informer.Summaries<>(
                        json -> Authentication.of(json, mapper), authentication -> 0, 0, any -> true, List::of));
        reviews = new AccessReviews(
                review -> client.call("POST", REVIEWS, review, REVIEW_LIMIT), Ticker.systemTicker(), mapper);
    }

    /** Starts following the ConfigMap, and returns after the first attempt to read it. */
    public void start() throws InterruptedException {
        configMap.start();
    }

    @Override
    public User authenticate(HttpServletRequest request) {
        if (!(request.getAttribute("jakarta.servlet.request.X509Certificate") instanceof X509Certificate[] chain)
                || chain.length == 0) {
            throw FrontProxy.refusal("is missing");
        }
        Authentication trusted = trusted(configMap.state(), Instant.now());
        trusted.proxy().verify(List.of(chain));
        return trusted.headers().userOf(request);
    }

    static Authentication trusted(Informer.State<Authentication> state, Instant now) {
        Authentication known = state.byKey().get(Authentication.NAMESPACE + "/" + Authentication.NAME);
        if (known == null
                || (state.trouble() != null && now.isAfter(state.since().plus(TRUST_WHILE_OUT_OF_TOUCH)))) {
            throw ApiError.unavailable("no caller can be authenticated, as the ConfigMap " + Authentication.NAMESPACE
                    + "/" + Authentication.NAME + " cannot be read; try again, or see this server's log");
        }
        return known;
    }

    @Override
    public void authorize(User user, Target target) {
        // The aggregator's health checks come from system:masters, which Kubernetes allows to do everything.
        if (target.isResource() || !user.groups().contains("system:masters")) {
            reviews.authorize(user, target);
        }
    }

    @Override
    public void close() {
        configMap.close();
    }
}
