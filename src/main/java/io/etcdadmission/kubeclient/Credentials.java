package io.etcdadmission.kubeclient;

import static io.etcdadmission.kubeclient.Kubeconfig.text;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.net.PercentEscaper;
import java.util.Base64;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.hc.core5.http.HttpRequest;

/** What the kubeconfig's user presents in one call. The certificate and the key are PEM, or empty. */
record Credentials(String token, String certificate, String key) {
    static final Credentials NONE = new Credentials("", "", "");

    private static final PercentEscaper IN_HEADER_NAME = new PercentEscaper("!#$&'*+-.^_`|~", false);

    Credentials {
        token = token.strip();
        if (!token.matches("[ -~]*")) {
            throw new ApiFailure("the kubeconfig's token has a line break or another stray character; correct it");
        }
    }

    /** Reads the user's files anew, as the kubelet and other tools renew them. */
    static Credentials storedFor(JsonNode user) {
        String token =
                text(user, "tokenFile").isEmpty() ? text(user, "token") : Kubeconfig.contentOf(text(user, "tokenFile"));
        return new Credentials(
                token.isEmpty() ? text(user.at("/auth-provider/config"), "id-token") : token,
                Kubeconfig.pem(user, "client-certificate"),
                Kubeconfig.pem(user, "client-key"));
    }

    void authorize(HttpRequest request, JsonNode user) {
        if (!token.isEmpty()) {
            request.addHeader("Authorization", "Bearer " + token);
        } else if (!text(user, "username").isEmpty()) {
            String pair = text(user, "username") + ":" + text(user, "password");
            request.addHeader("Authorization", "Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8)));
        }
    }

    static void impersonate(HttpRequest request, JsonNode user) {
        BiConsumer<String, JsonNode> add =
                (name, values) -> (values.isArray() ? values.valueStream() : Stream.of(values))
                        .filter(value -> !value.asText("").isEmpty())
                        .forEach(value -> request.addHeader("Impersonate-" + name, value.asText()));
        add.accept("User", user.path("as"));
        add.accept("Uid", user.path("as-uid"));
        add.accept("Group", user.path("as-groups"));
        user.path("as-user-extra")
                .forEachEntry((key, values) -> add.accept("Extra-" + IN_HEADER_NAME.escape(key), values));
    }

    // The generated method would print the secrets.
    @Override
    public String toString() {
        return "credentials";
    }
}
