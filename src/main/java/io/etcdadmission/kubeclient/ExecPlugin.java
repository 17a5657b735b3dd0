package io.etcdadmission.kubeclient;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.Cluster;
import io.fabric8.kubernetes.api.model.ExecConfig;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.stream.Stream;

/**
 * Runs a credential plugin, as cloud providers' kubeconfigs require. fabric8 would run the plugin through a shell, mix
 * its errors into its answer, hide its prompts, and go on without it when it fails.
 */
final class ExecPlugin {
    private static final String CLUSTER_EXTENSION = "client.authentication.k8s.io/exec";

    private final ExecConfig exec;
    private final Cluster cluster;
    private final boolean isInteractive;
    private final ObjectMapper mapper;
    private JsonNode status = MissingNode.getInstance();
    private Instant expiry = Instant.MIN;

    ExecPlugin(Kubeconfig kubeconfig, boolean mayPrompt, ObjectMapper mapper) {
        this.exec = kubeconfig.user().getExec();
        this.cluster = kubeconfig.cluster();
        this.isInteractive = mayPrompt && !"Never".equals(exec.getInteractiveMode());
        this.mapper = mapper;
    }

    /** Returns the status of the plugin's ExecCredential, and runs the plugin again if the credential has expired. */
    synchronized JsonNode status() {
        if (Instant.now().isAfter(expiry)) {
            accept(run());
        }
        return status;
    }

    private byte[] run() {
        if (!isInteractive && "Always".equals(exec.getInteractiveMode())) {
            throw failure("needs a terminal; run this from one");
        }
        ProcessBuilder builder = new ProcessBuilder(
                        Stream.concat(Stream.of(String.valueOf(exec.getCommand())), Kubeconfig.entries(exec.getArgs()))
                                .toList())
                .redirectInput(isInteractive ? Redirect.INHERIT : Redirect.PIPE)
                .redirectError(Redirect.INHERIT);
        Kubeconfig.entries(exec.getEnv())
                .forEach(variable -> builder.environment()
                        .put(String.valueOf(variable.getName()), requireNonNullElse(variable.getValue(), "")));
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
                    + requireNonNullElse(exec.getInstallHint(), "install it")
                            .strip()
                            .replaceAll("\\s+", " "));
        }
    }

    private JsonNode request() {
        ObjectNode request = mapper.createObjectNode()
                .put("apiVersion", exec.getApiVersion())
                .put("kind", "ExecCredential");
        ObjectNode spec = request.putObject("spec").put("interactive", isInteractive);
        if (Boolean.TRUE.equals(exec.getProvideClusterInfo())) {
            ObjectNode info = spec.putObject("cluster")
                    .put("server", cluster.getServer())
                    .put("tls-server-name", cluster.getTlsServerName())
                    .put("insecure-skip-tls-verify", cluster.getInsecureSkipTlsVerify())
                    .put("certificate-authority-data", Kubeconfig.authorityOf(cluster))
                    .put("proxy-url", cluster.getProxyUrl());
            Kubeconfig.entries(cluster.getExtensions())
                    .filter(extension -> CLUSTER_EXTENSION.equals(extension.getName()))
                    .forEach(extension -> info.set("config", mapper.valueToTree(extension.getExtension())));
            info.removeNulls();
        }
        return request;
    }

    private void accept(byte[] answer) {
        try {
            JsonNode given = mapper.readTree(answer).path("status");
            if (given.hasNonNull("token") || given.hasNonNull("clientKeyData")) {
                String expires = given.path("expirationTimestamp").asText("");
                expiry = expires.isEmpty()
                        ? Instant.MAX
                        : OffsetDateTime.parse(expires).toInstant();
                status = given;
                return;
            }
        } catch (IOException | DateTimeParseException e) {
            // The exception is dropped, as its message could quote the token.
        }
        throw failure("printed no ExecCredential with a token or a certificate; check that kubectl can use it");
    }

    private ApiFailure failure(String problem) {
        return new ApiFailure("the kubeconfig's credential plugin " + exec.getCommand() + " " + problem);
    }
}
