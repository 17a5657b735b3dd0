package io.etcdadmission.kubeclient;

import static io.fabric8.kubernetes.client.utils.Utils.isNullOrEmpty;
import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.AuthInfo;
import io.fabric8.kubernetes.api.model.Cluster;
import io.fabric8.kubernetes.api.model.Config;
import io.fabric8.kubernetes.api.model.Context;
import io.fabric8.kubernetes.api.model.NamedAuthInfo;
import io.fabric8.kubernetes.api.model.NamedCluster;
import io.fabric8.kubernetes.api.model.NamedContext;
import io.fabric8.kubernetes.client.utils.Serialization;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One context of the kubeconfig files, merged as by kubectl, with every path made absolute. fabric8's own merge would
 * replace an unknown context with the current one, and a missing cluster with a default address.
 */
record Kubeconfig(Cluster cluster, AuthInfo user, @Nullable String namespace) {
    /** Reads the named context, or else the current one. Returns empty if there is no name and no current context. */
    static Optional<Kubeconfig> read(List<Path> paths, @Nullable String contextName) {
        List<Config> files = paths.stream().map(Kubeconfig::parse).toList();
        return Stream.concat(Stream.of(contextName), files.stream().map(Config::getCurrentContext))
                .filter(candidate -> !isNullOrEmpty(candidate))
                .findFirst()
                .map(name -> select(files, name));
    }

    private static Kubeconfig select(List<Config> files, String name) {
        Context context = first(files, Config::getContexts, entry -> name.equals(entry.getName()))
                .map(NamedContext::getContext)
                .orElseThrow(() -> new ApiFailure(
                        "the kubeconfig has no context \"" + name + "\"; see kubectl config get-contexts"));
        Cluster cluster = first(
                        files, Config::getClusters, entry -> Objects.equals(entry.getName(), context.getCluster()))
                .map(NamedCluster::getCluster)
                .filter(found -> !isNullOrEmpty(found.getServer()))
                .orElseThrow(() -> new ApiFailure(
                        "the context \"" + name + "\" has no cluster with a server; see kubectl config view"));
        AuthInfo user = first(files, Config::getUsers, entry -> Objects.equals(entry.getName(), context.getUser()))
                .map(NamedAuthInfo::getUser)
                .orElseGet(AuthInfo::new);
        return new Kubeconfig(cluster, user, context.getNamespace());
    }

    /** Reads a file that the kubeconfig names. */
    static byte[] contentOf(String path) {
        try {
            return Files.readAllBytes(Path.of(path));
        } catch (IOException e) {
            throw new ApiFailure(
                    "the kubeconfig names " + path + ", which cannot be read; check the path and its permissions");
        }
    }

    static @Nullable String authorityOf(Cluster cluster) {
        return dataOrFile(cluster.getCertificateAuthorityData(), cluster.getCertificateAuthority());
    }

    /** Returns a certificate or key in base64, whether the kubeconfig has it inline or names a file. */
    static @Nullable String dataOrFile(@Nullable String data, @Nullable String path) {
        if (data != null && !data.isEmpty()) {
            return data.replaceAll("[\r\n]", "");
        }
        return path == null || path.isEmpty() ? null : Base64.getEncoder().encodeToString(contentOf(path));
    }

    /** kubectl writes null for an empty list. */
    static <T> Stream<T> entries(@Nullable List<T> list) {
        return Stream.ofNullable(list).flatMap(List::stream).filter(Objects::nonNull);
    }

    private static <T> Optional<T> first(List<Config> files, Function<Config, List<T>> list, Predicate<T> isWanted) {
        return files.stream()
                .flatMap(file -> entries(list.apply(file)))
                .filter(isWanted)
                .findFirst();
    }

    private static Config parse(Path file) {
        Config config;
        try {
            config = requireNonNullElse(
                    Serialization.unmarshal(new ByteArrayInputStream(Files.readAllBytes(file)), Config.class),
                    new Config());
        } catch (IOException | RuntimeException e) {
            // The parser's message could quote a token.
            throw new ApiFailure(file + " cannot be read as a kubeconfig; kubectl config view shows why");
        }
        resolvePaths(
                config,
                path -> isNullOrEmpty(path)
                        ? path
                        : file.toAbsolutePath().resolveSibling(path).toString());
        return config;
    }

    private static void resolvePaths(Config config, UnaryOperator<String> resolver) {
        entries(config.getClusters())
                .map(NamedCluster::getCluster)
                .filter(Objects::nonNull)
                .forEach(cluster -> cluster.setCertificateAuthority(resolver.apply(cluster.getCertificateAuthority())));
        entries(config.getUsers())
                .map(NamedAuthInfo::getUser)
                .filter(Objects::nonNull)
                .forEach(user -> {
                    user.setClientCertificate(resolver.apply(user.getClientCertificate()));
                    user.setClientKey(resolver.apply(user.getClientKey()));
                    user.setTokenFile(resolver.apply(user.getTokenFile()));
                    // A bare command is looked up on PATH.
                    if (user.getExec() != null
                            && String.valueOf(user.getExec().getCommand()).contains(File.separator)) {
                        user.getExec().setCommand(resolver.apply(user.getExec().getCommand()));
                    }
                });
    }
}
