package io.etcdadmission.kubeclient;

import static io.fabric8.kubernetes.client.utils.Utils.isNullOrEmpty;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabric8.kubernetes.api.model.AuthInfo;
import io.fabric8.kubernetes.api.model.AuthProviderConfig;
import io.fabric8.kubernetes.client.Config;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.ssl.pem.PemContent;

/** Configures the client with the credentials of the kubeconfig's user. */
final class Credentials {
    private static final Pattern TOKEN = Pattern.compile("[ -~]*");

    private Credentials() {}

    static void apply(Kubeconfig kubeconfig, Config config, boolean mayPrompt, ObjectMapper mapper) {
        AuthInfo user = kubeconfig.user();
        config.setUsername(user.getUsername());
        config.setPassword(user.getPassword());
        config.setImpersonateUsername(user.getAs());
        config.setImpersonateGroups(Kubeconfig.entries(user.getAsGroups()).toArray(String[]::new));
        String certificate = Kubeconfig.dataOrFile(user.getClientCertificateData(), user.getClientCertificate());
        useCertificate(certificate, Kubeconfig.dataOrFile(user.getClientKeyData(), user.getClientKey()), config);
        if (storedToken(user).isEmpty() && certificate == null && user.getExec() != null) {
            ExecPlugin plugin = new ExecPlugin(kubeconfig, mayPrompt, mapper);
            JsonNode status = plugin.status();
            useCertificate(base64(status.path("clientCertificateData")), base64(status.path("clientKeyData")), config);
            config.setOauthTokenProvider(
                    () -> sendable(plugin.status().path("token").asText("")));
        } else {
            config.setOauthTokenProvider(() -> sendable(storedToken(user)));
        }
    }

    private static String storedToken(AuthInfo user) {
        if (!isNullOrEmpty(user.getTokenFile())) {
            return new String(Kubeconfig.contentOf(user.getTokenFile()), StandardCharsets.UTF_8);
        }
        return Optional.ofNullable(user.getToken())
                .or(() -> Optional.ofNullable(user.getAuthProvider())
                        .map(AuthProviderConfig::getConfig)
                        .map(saved -> saved.get("id-token")))
                .orElse("");
    }

    // The JDK would refuse a header with a stray character, and quote the token in its error.
    private static String sendable(String token) {
        if (!TOKEN.matcher(token.strip()).matches()) {
            throw new ApiFailure("the kubeconfig's token has a line break or another stray character; correct it");
        }
        return token.strip();
    }

    private static @Nullable String base64(JsonNode pem) {
        return pem.asText("").isEmpty()
                ? null
                : Base64.getEncoder().encodeToString(pem.asText().getBytes(StandardCharsets.UTF_8));
    }

    private static void useCertificate(@Nullable String certificate, @Nullable String key, Config config) {
        if (certificate == null || key == null) {
            return;
        }
        config.setClientCertData(certificate);
        config.setClientKeyData(key);
        try {
            // Set the algorithm, because fabric8 assumes that every PKCS #8 key is an RSA key.
            PemContent pem = PemContent.of(new String(Base64.getDecoder().decode(key), StandardCharsets.UTF_8));
            config.setClientKeyAlgo(
                    Objects.requireNonNull(Objects.requireNonNull(pem).getPrivateKey())
                            .getAlgorithm());
        } catch (IllegalArgumentException | IllegalStateException e) {
            throw new ApiFailure("the kubeconfig's client key is not an unencrypted PEM private key; correct it");
        }
    }
}
