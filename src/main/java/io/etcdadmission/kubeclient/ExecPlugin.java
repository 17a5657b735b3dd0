package io.etcdadmission.kubeclient;

import static io.etcdadmission.kubeclient.Kubeconfig.text;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Runs a credential plugin, as cloud providers' kubeconfigs require. */
final class ExecPlugin {
    private final JsonNode exec;
    private final JsonNode cluster;
    private final boolean isInteractive;
    private final ObjectMapper mapper;
    private Credentials given = Credentials.NONE;
    private Instant expiry = Instant.MIN;

    ExecPlugin(Kubeconfig kubeconfig, boolean mayPrompt, ObjectMapper mapper) {
        this.exec = kubeconfig.user().path("exec");
        this.cluster = kubeconfig.cluster();
        this.isInteractive = mayPrompt && !text(exec, "interactiveMode").equals("Never");
        this.mapper = mapper;
    }

    /** Runs the plugin if its last answer has expired. Without a plugin there are no credentials. */
    synchronized Credentials credentials() {
        if (exec.isObject() && Instant.now().isAfter(expiry)) {
            accept(run());
        }
        return given;
    }

    /** Lets refused credentials expire, unless another call has renewed them already. */
    synchronized void forget(Credentials refused) {
        if (refused.equals(given)) {
            expiry = Instant.MIN;
        }
    }

    private byte[] run() {
        if (!isInteractive && text(exec, "interactiveMode").equals("Always")) {
            throw failure("needs a terminal; run this from one");
        }
        List<String> words = new ArrayList<>(List.of(text(exec, "command")));
        exec.path("args").forEach(word -> words.add(word.asText("")));
        ProcessBuilder builder = new ProcessBuilder(words)
                .redirectInput(isInteractive ? Redirect.INHERIT : Redirect.PIPE)
                .redirectError(Redirect.INHERIT);
        exec.path("env")
                .forEach(variable -> builder.environment().put(text(variable, "name"), text(variable, "value")));
        builder.environment().put("KUBERNETES_EXEC_INFO", request().toString());
        try {
            Process process = builder.start();
            process.getOutputStream().close();
            byte[] answer = process.getInputStream().readAllBytes();
            int exitCode = process.onExit().join().exitValue();
            if (exitCode != 0) {
                throw failure("exited with " + exitCode + "; log in again");
            }
            return answer;
        } catch (IOException e) {
            throw failure("cannot be run; "
                    + StringUtils.normalizeSpace(exec.path("installHint").asText("install it")));
        }
    }

    private JsonNode request() {
        ObjectNode request = mapper.createObjectNode()
                .put("apiVersion", text(exec, "apiVersion"))
                .put("kind", "ExecCredential");
        ObjectNode spec = request.putObject("spec").put("interactive", isInteractive);
        if (exec.path("provideClusterInfo").asBoolean()) {
            ObjectNode info = cluster.<ObjectNode>deepCopy()
                    .retain("server", "tls-server-name", "insecure-skip-tls-verify", "proxy-url");
            String authority = Kubeconfig.pem(cluster, "certificate-authority");
            if (!authority.isEmpty()) {
                info.put("certificate-authority-data", authority.getBytes(UTF_8));
            }
            cluster.path("extensions")
                    .valueStream()
                    .filter(extension -> text(extension, "name").equals("client.authentication.k8s.io/exec"))
                    .forEach(extension -> info.set("config", extension.get("extension")));
            spec.set("cluster", info);
        }
        return request;
    }

    private void accept(byte[] answer) {
        try {
            JsonNode status = mapper.readTree(answer).path("status");
            if (status.hasNonNull("token") || status.hasNonNull("clientKeyData")) {
                String expires = text(status, "expirationTimestamp");
                given = new Credentials(
                        text(status, "token"), text(status, "clientCertificateData"), text(status, "clientKeyData"));
                expiry = expires.isEmpty()
                        ? Instant.MAX
                        : OffsetDateTime.parse(expires).toInstant();
                return;
            }
        } catch (IOException | DateTimeParseException e) {
            // The exception is dropped, as its message could quote the token.
        }
        throw failure("printed no ExecCredential with a token or a certificate; check that kubectl can use it");
    }

    private ApiFailure failure(String problem) {
        return new ApiFailure("the kubeconfig's credential plugin " + text(exec, "command") + " " + problem);
    }
}
