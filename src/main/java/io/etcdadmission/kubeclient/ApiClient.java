package io.etcdadmission.kubeclient;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.nio.channels.UnresolvedAddressException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.UnaryOperator;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** fabric8's credentials and HTTP client, with answers as raw JSON. Thread-safe. */
public final class ApiClient implements Api, AutoCloseable {
    private static final int CONNECT_MILLIS = 5_000;
    private static final int NOT_FOUND = 404;
    private static final int RETRIES = 2;
    private static final Duration CALL_LIMIT = Duration.ofSeconds(30);
    private static final int MAX_STATUS_BYTES = 64 * 1024;

    private final Config config;
    private final HttpClient http;
    private final ObjectMapper mapper;

    private ApiClient(Config config, ObjectMapper mapper) {
        config.setConnectionTimeout(CONNECT_MILLIS);
        config.setRequestRetryBackoffLimit(RETRIES);
        config.setUserAgent("etcd-admission");
        // The API server closes an HTTP/2 connection with its 401, and the JDK then loses that answer.
        config.setHttp2Disable(true);
        this.config = config;
        this.http =
                new ServerNaming(config.getTlsServerName()).newBuilder(config).build();
        this.mapper = mapper;
    }

    /**
     * Creates a client. Without a kubeconfig, it looks where kubectl does: KUBECONFIG, the home folder, then the pod's
     * service account.
     *
     * @param mayPrompt whether a credential plugin may read standard input
     */
    public static ApiClient of(
            @Nullable Path kubeconfig, @Nullable String context, boolean mayPrompt, ObjectMapper mapper) {
        try {
            return new ApiClient(ClientSettings.find(kubeconfig, context, mayPrompt, mapper), mapper);
        } catch (KubernetesClientException | IllegalArgumentException e) {
            throw new ApiFailure("the kubeconfig cannot be used: "
                    + ExceptionUtils.getRootCause(e).getMessage());
        }
    }

    /** Returns the namespace of the kubeconfig's context or of the pod, or else {@code default}. */
    public String defaultNamespace() {
        String namespace = config.getNamespace();
        return namespace == null || namespace.isEmpty() ? "default" : namespace;
    }

    @Override
    public JsonNode get(String path, String accept) {
        return object(send(path, request -> request.header("Accept", accept), byte[].class, CALL_LIMIT), path);
    }

    /** Posts JSON and returns the answer. Fails with an {@link ApiFailure}, at the latest after {@code limit}. */
    public JsonNode post(String path, JsonNode body, Duration limit) {
        return object(
                send(path, request -> request.header("Accept", JSON).post(JSON, body.toString()), byte[].class, limit),
                path);
    }

    /** Streams an answer. Reading fails after {@code limit}, because a connection can die silently. */
    InputStream stream(String path, Duration limit) throws IOException {
        HttpResponse<InputStream> response =
                send(path, request -> request.header("Accept", JSON), InputStream.class, CALL_LIMIT);
        InputStream body = response.body();
        CompletableFuture.delayedExecutor(limit.toMillis(), TimeUnit.MILLISECONDS, Runnable::run)
                .execute(() -> IOUtils.closeQuietly(body));
        if (response.isSuccessful()) {
            return body;
        }
        try (body) {
            // For a CRD that is missing, kube-apiserver sends plain text and no Status.
            if (response.code() == NOT_FOUND) {
                throw new ApiFailure(
                        "the cluster has no such resource",
                        mapper.createObjectNode().put("code", NOT_FOUND));
            }
            throw failure(response.code(), parse(body.readNBytes(MAX_STATUS_BYTES)), path);
        }
    }

    private JsonNode object(HttpResponse<byte[]> response, String path) {
        JsonNode body = parse(response.body());
        if (response.isSuccessful() && body.hasNonNull("kind")) {
            return body;
        }
        throw failure(response.code(), body, path);
    }

    private ApiFailure failure(int code, JsonNode body, String path) {
        JsonNode status = body.path("kind").asText().equals("Status") ? body : MissingNode.getInstance();
        return new ApiFailure(explain(code, status, path), status);
    }

    private <T> HttpResponse<T> send(
            String path, UnaryOperator<HttpRequest.Builder> details, Class<T> type, Duration limit) {
        try {
            HttpRequest request = details.apply(http.newHttpRequestBuilder().uri(server() + path))
                    .build();
            return http.sendAsync(request, type)
                    .orTimeout(limit.toMillis(), TimeUnit.MILLISECONDS)
                    .get();
        } catch (ExecutionException | IllegalArgumentException e) {
            if (e.getCause() instanceof ApiFailure ofCredentials) {
                throw ofCredentials;
            }
            throw new ApiFailure("cannot reach the cluster at " + server() + ": " + reason(e, limit)
                    + "; check that kubectl can, or pass --kubeconfig or --context");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ApiFailure("interrupted");
        }
    }

    // The JDK's client gives most of these failures no message.
    private String reason(Exception failure, Duration limit) {
        Throwable root = ExceptionUtils.getRootCause(failure);
        if (root instanceof TimeoutException) {
            return "no answer in " + limit.toSeconds() + " s";
        }
        // fabric8 throws a NullPointerException on a proxy's 407, which has no body.
        if (root instanceof NullPointerException && config.getHttpsProxy() != null) {
            return "the proxy wants other credentials in its URL";
        }
        if (root instanceof UnresolvedAddressException) {
            return "the host is unknown";
        }
        if (ExceptionUtils.indexOfType(failure, ConnectException.class) >= 0) {
            return "nothing accepts the connection";
        }
        return (ExceptionUtils.indexOfType(failure, SSLException.class) >= 0 ? "TLS failed, " : "") + root.getMessage();
    }

    private JsonNode parse(byte @Nullable [] body) {
        try (JsonParser parser = StoredJson.FACTORY.createParser(requireNonNullElse(body, new byte[0]))) {
            JsonNode tree = mapper.readTree(parser);
            return tree == null ? MissingNode.getInstance() : tree;
        } catch (IOException notJson) {
            return MissingNode.getInstance();
        }
    }

    private String explain(int code, JsonNode status, String path) {
        if (code == 401) {
            return "the cluster at " + server() + " does not accept your credentials; log in again, or pass --context";
        }
        if (status.isMissingNode()) {
            return server() + " answered " + path.split("\\?", 2)[0] + " with HTTP " + code
                    + " and no Kubernetes object; check that it is the API server";
        }
        String message = status.path("message").asText();
        return code == 403
                ? message + "; ask for that permission, or pass --context"
                : "the cluster answered: " + message;
    }

    private String server() {
        return config.getMasterUrl().replaceFirst("/+$", "");
    }

    @Override
    public void close() {
        http.close();
    }

    /** Sends the kubeconfig's {@code tls-server-name}, which the JDK then also looks for in the certificate. */
    private static final class ServerNaming extends JdkHttpClientFactory {
        private final @Nullable String name;

        ServerNaming(@Nullable String name) {
            this.name = name;
        }

        @Override
        protected void additionalConfig(java.net.http.HttpClient.Builder builder) {
            if (name != null) {
                SSLParameters parameters = new SSLParameters();
                parameters.setServerNames(List.of(new SNIHostName(name)));
                builder.sslParameters(parameters);
            }
        }
    }
}
