package io.etcdadmission.apiserver.delegation;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.ssl.pem.PemContent;

/** What the ConfigMap {@code kube-system/extension-apiserver-authentication} says. */
record Authentication(FrontProxy proxy, IdentityHeaders headers) {
    static final String NAMESPACE = "kube-system";
    static final String NAME = "extension-apiserver-authentication";

    private static final Logger LOG = LoggerFactory.getLogger(Authentication.class);
    private static final String AUTHORITIES = "requestheader-client-ca-file";

    /** Reads the ConfigMap. If its content is unusable, the result trusts no caller. */
    static Authentication of(JsonNode configMap, ObjectMapper mapper) {
        JsonNode data = configMap.path("data");
        try {
            List<X509Certificate> authorities = Objects.requireNonNull(
                            PemContent.of(data.path(AUTHORITIES).asText("")))
                    .getCertificates();
            return new Authentication(
                    new FrontProxy(authorities, list(data, "allowed-names", List.of(), mapper)),
                    // The aggregator always sets the user, group and extra headers. The uid header has no default,
                    // because older aggregators would pass on a uid that a user sends.
                    new IdentityHeaders(
                            list(data, "username-headers", List.of("X-Remote-User"), mapper),
                            list(data, "uid-headers", List.of(), mapper),
                            list(data, "group-headers", List.of("X-Remote-Group"), mapper),
                            list(data, "extra-headers-prefix", List.of("X-Remote-Extra-"), mapper)));
        } catch (JsonProcessingException | IllegalStateException | IllegalArgumentException e) {
            LOG.error(
                    "no caller of the extension API is trusted, as the ConfigMap {}/{} has no usable {} or lists; check kube-apiserver's --requestheader flags",
                    NAMESPACE,
                    NAME,
                    AUTHORITIES);
            return new Authentication(
                    new FrontProxy(List.of(), List.of()),
                    new IdentityHeaders(List.of(), List.of(), List.of(), List.of()));
        }
    }

    private static List<String> list(JsonNode data, String key, List<String> ifEmpty, ObjectMapper mapper)
            throws JsonProcessingException {
        String json = data.path("requestheader-" + key).asText("");
        String[] entries = json.isEmpty() ? null : mapper.readValue(json, String[].class);
        return entries == null || entries.length == 0
                ? ifEmpty
                : Stream.of(entries).map(String::valueOf).toList();
    }
}
