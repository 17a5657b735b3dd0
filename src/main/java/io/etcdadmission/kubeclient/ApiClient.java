package io.etcdadmission.kubeclient;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.wire.Connection;
import io.etcdadmission.wire.Dialer;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Calls an API server, with answers as raw JSON. Thread-safe. */
public final class ApiClient implements Api, Calls, AutoCloseable {
    private static final Duration CALL_LIMIT = Duration.ofSeconds(30);
    // The server's own limit on a list is 60 s.
    private static final Duration PAGE_LIMIT = Duration.ofSeconds(65);
    private static final int MAX_STATUS_BYTES = 64 * 1024;

    private final Kubeconfig kubeconfig;
    private final Transport transport;
    private final ObjectMapper mapper;

    private ApiClient(Kubeconfig kubeconfig, boolean mayPrompt, ObjectMapper mapper) {
        this.kubeconfig = kubeconfig;
        this.transport = new Transport(kubeconfig, new ExecPlugin(kubeconfig, mayPrompt, mapper));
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
            return new ApiClient(Kubeconfig.find(kubeconfig, context), mayPrompt, mapper);
        } catch (IllegalArgumentException e) {
            throw new ApiFailure("the kubeconfig cannot be used: " + e.getMessage());
        }
    }

    /** Whether there is a kubeconfig or a service account where kubectl looks by default. */
    public static boolean isConfigured() {
        return Kubeconfig.exists();
    }

    /** Returns the namespace of the kubeconfig's context or of the pod, or else {@code default}. */
    public String defaultNamespace() {
        return kubeconfig.namespace();
    }

    @Override
    public JsonNode get(String path, String accept) {
        return call(new Transport.Call("GET", path, accept, null, CALL_LIMIT, true));
    }

    @Override
    public JsonNode call(String method, String path, @Nullable JsonNode body, Duration limit) {
        return call(new Transport.Call(method, path, JSON, body, limit, false));
    }

    /** Connects to a port on a pod's loopback. */
    public Connection forward(String namespace, String pod, int port, Dialer dialer) throws IOException {
        return transport
                .portForward(new ResourcePath("", "v1", "pods", namespace).collection() + "/"
                        + ResourcePath.encoded(pod) + "/portforward?ports=" + port)
                .open(dialer);
    }

    private JsonNode call(Transport.Call call) {
        try {
            Transport.Answer answer = transport.send(call);
            try (InputStream bytes = answer.body()) {
                JsonNode object = parse(bytes.readAllBytes());
                if (answer.code() / 100 == 2 && object.hasNonNull("kind")) {
                    return object;
                }
                throw failure(answer.code(), object, call.path());
            }
        } catch (IOException | IllegalArgumentException e) {
            throw unreachable(e);
        }
    }

    @Override
    public JsonNode list(String path, ObjIntConsumer<ObjectNode> reader) {
        try {
            JsonNode rest = readList(path, item -> reader.accept((ObjectNode) parse(item), item.length));
            if (rest.hasNonNull("kind")) {
                return rest;
            }
        } catch (JsonParseException notJson) {
            // Refused below.
        } catch (IOException e) {
            throw unreachable(e);
        }
        throw failure(200, MissingNode.getInstance(), path);
    }

    /** Hands over the JSON of one item at a time, and returns the list's other members. */
    JsonNode readList(String path, Consumer<byte[]> reader) throws IOException {
        ObjectNode rest = mapper.createObjectNode();
        try (InputStream bytes = stream(path, PAGE_LIMIT);
                JsonParser list = StoredJson.FACTORY.createParser(bytes)) {
            list.nextToken();
            while (list.nextToken() == JsonToken.FIELD_NAME) {
                String member = list.currentName();
                if (list.nextToken() == JsonToken.START_ARRAY && member.equals("items")) {
                    while (list.nextToken() == JsonToken.START_OBJECT) {
                        reader.accept(StoredJson.copy(list));
                    }
                } else {
                    rest.set(member, mapper.readTree(list));
                }
            }
            // Only a body that is read to its end leaves the connection for the next call.
            list.nextToken();
        }
        return rest;
    }

    /** Streams an answer. Reading fails after {@code limit}. */
    InputStream stream(String path, Duration limit) throws IOException {
        Transport.Answer answer;
        try {
            answer = transport.send(new Transport.Call("GET", path, JSON, null, limit, true));
        } catch (IOException | IllegalArgumentException e) {
            throw unreachable(e);
        }
        if (answer.code() / 100 == 2) {
            return answer.body();
        }
        try (InputStream body = answer.body()) {
            // For a CRD that is missing, kube-apiserver sends plain text and no Status.
            throw answer.code() == 404
                    ? new ApiFailure(
                            "the cluster has no such resource",
                            mapper.createObjectNode().put("code", 404))
                    : failure(answer.code(), parse(body.readNBytes(MAX_STATUS_BYTES)), path);
        }
    }

    JsonNode parse(byte[] body) {
        try (JsonParser parser = StoredJson.FACTORY.createParser(body)) {
            JsonNode tree = mapper.readTree(parser);
            return tree == null ? MissingNode.getInstance() : tree;
        } catch (IOException notJson) {
            return MissingNode.getInstance();
        }
    }

    private ApiFailure unreachable(Exception failure) {
        String reason = ExceptionUtils.getRootCause(failure).getMessage();
        if (failure instanceof UnknownHostException) {
            reason = "the host is unknown";
        } else if (failure instanceof ConnectException) {
            reason = "nothing accepts the connection";
        } else if (failure instanceof SSLException) {
            reason = "TLS failed, " + reason;
        }
        return new ApiFailure("cannot reach the cluster at " + kubeconfig.server() + ": " + reason
                + "; check that kubectl can, or pass --kubeconfig or --context");
    }

    private ApiFailure failure(int code, JsonNode body, String path) {
        JsonNode status = body.path("kind").asText().equals("Status") ? body : MissingNode.getInstance();
        return new ApiFailure(explain(code, status, path), status, code);
    }

    private String explain(int code, JsonNode status, String path) {
        if (code == 401) {
            return "the cluster at " + kubeconfig.server()
                    + " does not accept your credentials; log in again, or pass --context";
        }
        if (status.isMissingNode()) {
            return kubeconfig.server() + " answered " + path.split("\\?", 2)[0] + " with HTTP " + code
                    + " and no Kubernetes object; check that it is the API server";
        }
        String message = status.path("message").asText();
        return code == 403
                ? message + "; ask for that permission, or pass --context"
                : "the cluster answered: " + message;
    }

    @Override
    public void close() {
        transport.close();
    }
}
