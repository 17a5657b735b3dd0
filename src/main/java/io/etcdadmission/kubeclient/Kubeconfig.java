package io.etcdadmission.kubeclient;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.yaml.Documents;
import io.etcdadmission.yaml.TreeBuilder;
import io.etcdadmission.yaml.Unreadable;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** The cluster, user and namespace that kubectl would use, in a kubeconfig's words and with every path absolute. */
record Kubeconfig(JsonNode cluster, JsonNode user, String namespace) {
    private static final String ACCOUNT = "/var/run/secrets/kubernetes.io/serviceaccount/";
    private static final List<String> PATHS =
            List.of("certificate-authority", "client-certificate", "client-key", "tokenFile");

    static Kubeconfig find(@Nullable Path flag, @Nullable String contextName) {
        List<JsonNode> files = paths(flag).map(Kubeconfig::parse).toList();
        return Stream.concat(Stream.ofNullable(contextName), files.stream().map(file -> text(file, "current-context")))
                .filter(name -> !name.isEmpty())
                .findFirst()
                .map(name -> select(files, name))
                .or(Kubeconfig::ofPod)
                .orElseThrow(() -> new ApiFailure(
                        files.isEmpty()
                                ? "no cluster is configured; pass --kubeconfig, or set KUBECONFIG"
                                : "the kubeconfig has no current context; pass --context"));
    }

    static boolean exists() {
        return paths(null).findAny().isPresent() || ofPod().isPresent();
    }

    private static Stream<Path> paths(@Nullable Path flag) {
        if (flag != null && !Files.exists(flag)) {
            throw new ApiFailure("--kubeconfig " + flag + ": there is no such file");
        }
        String inHome = variable("HOME", System.getProperty("user.home")) + "/.kube/config";
        return flag != null
                ? Stream.of(flag)
                : Stream.of(variable("KUBECONFIG", inHome).split(File.pathSeparator, -1))
                        .map(Path::of)
                        .filter(file -> Files.exists(file) && !Files.isDirectory(file));
    }

    private static Kubeconfig select(List<JsonNode> files, String name) {
        JsonNode context = first(files, "context", name);
        JsonNode cluster = first(files, "cluster", text(context, "cluster"));
        if (text(cluster, "server").isEmpty()) {
            throw new ApiFailure(
                    context.isMissingNode()
                            ? "the kubeconfig has no context \"" + name + "\"; see kubectl config get-contexts"
                            : "the context \"" + name + "\" has no cluster with a server; see kubectl config view");
        }
        String namespace = text(context, "namespace");
        return new Kubeconfig(
                cluster,
                first(files, "user", text(context, "user")),
                namespace.isEmpty() ? ofPod().map(Kubeconfig::namespace).orElse("default") : namespace);
    }

    private static JsonNode first(List<JsonNode> files, String kind, String name) {
        return files.stream()
                .flatMap(file -> file.path(kind + "s").valueStream())
                .filter(entry -> text(entry, "name").equals(name))
                .findFirst()
                .orElse(MissingNode.getInstance())
                .path(kind);
    }

    private static Optional<Kubeconfig> ofPod() {
        String host = variable("KUBERNETES_SERVICE_HOST", "");
        String token = variable("KUBERNETES_AUTH_SERVICEACCOUNT_TOKEN", ACCOUNT + "token");
        if (host.isEmpty() || !Files.exists(Path.of(token))) {
            return Optional.empty();
        }
        String address =
                (host.contains(":") ? "[" + host + "]" : host) + ":" + variable("KUBERNETES_SERVICE_PORT", "443");
        String namespaceFile = variable("KUBENAMESPACE", ACCOUNT + "namespace");
        return Optional.of(new Kubeconfig(
                JsonNodeFactory.instance
                        .objectNode()
                        .put("server", address)
                        .put("certificate-authority", variable("KUBERNETES_CERTS_CA_FILE", ACCOUNT + "ca.crt")),
                JsonNodeFactory.instance.objectNode().put("tokenFile", token),
                variable(
                        "POD_NAMESPACE",
                        Files.exists(Path.of(namespaceFile))
                                ? contentOf(namespaceFile).strip()
                                : "default")));
    }

    String server() {
        String server = text(cluster, "server").replaceFirst("/+$", "");
        return server.contains("://") ? server : "https://" + server;
    }

    /** Returns a certificate or a key, which is inline or in a file. A file is read anew, as it may be rotated. */
    static String pem(JsonNode owner, String name) {
        String data = text(owner, name + "-data");
        if (data.isEmpty()) {
            return text(owner, name).isEmpty() ? "" : contentOf(text(owner, name));
        }
        try {
            return new String(Base64.getMimeDecoder().decode(data), UTF_8);
        } catch (IllegalArgumentException e) {
            throw new ApiFailure("the kubeconfig's " + name + "-data is not base64; correct it");
        }
    }

    static String contentOf(String path) {
        try {
            return new String(Files.readAllBytes(Path.of(path)), UTF_8);
        } catch (IOException e) {
            throw new ApiFailure(
                    "the kubeconfig names " + path + ", which cannot be read; check the path and its permissions");
        }
    }

    static String text(JsonNode owner, String name) {
        return owner.path(name).asText("");
    }

    static String variable(String name, String whenEmpty) {
        return StringUtils.defaultIfEmpty(System.getenv(name), whenEmpty);
    }

    private static JsonNode parse(Path file) {
        try (BufferedReader text = new BufferedReader(new UnicodeReader(Files.newInputStream(file)))) {
            Documents documents = Documents.in(text);
            JsonNode config = documents.advance()
                    ? TreeBuilder.plain(documents).document().json()
                    : MissingNode.getInstance();
            for (String key : PATHS) {
                config.findParents(key).forEach(owner -> resolve(owner, key, file));
            }
            // A bare command is looked up on PATH.
            config.findParents("command").stream()
                    .filter(exec -> text(exec, "command").contains(File.separator))
                    .forEach(exec -> resolve(exec, "command", file));
            return config;
        } catch (IOException | Unreadable | InvalidPathException e) {
            // The parser's message could quote a token.
            throw new ApiFailure(file + " cannot be read as a kubeconfig; kubectl config view shows why");
        }
    }

    private static void resolve(JsonNode owner, String key, Path file) {
        if (!text(owner, key).isEmpty()) {
            ((ObjectNode) owner)
                    .put(
                            key,
                            file.toAbsolutePath()
                                    .resolveSibling(text(owner, key))
                                    .toString());
        }
    }
}
