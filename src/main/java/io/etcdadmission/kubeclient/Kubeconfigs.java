package io.etcdadmission.kubeclient;

import io.fabric8.kubernetes.api.model.AuthInfo;
import io.fabric8.kubernetes.api.model.NamedAuthInfo;
import io.fabric8.kubernetes.api.model.NamedContext;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.internal.CertUtils;
import io.fabric8.kubernetes.client.internal.KubeConfigUtils;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.ssl.pem.PemContent;

/**
 * Finds the cluster that kubectl would use. Left to itself, fabric8 replaces an unknown context with the current one,
 * and no cluster with a default address.
 */
final class Kubeconfigs {
    private Kubeconfigs() {}

    static Config load(@Nullable Path flag, @Nullable String context) {
        if (flag != null && !Files.exists(flag)) {
            throw new ApiFailure("--kubeconfig " + flag + ": there is no such file");
        }
        List<File> files = flag != null
                ? List.of(flag.toFile())
                : Config.getKubeconfigFilenames().stream()
                        .map(File::new)
                        .filter(file -> file.isFile() && file.length() > 0)
                        .toList();
        if (!files.isEmpty()) {
            return merge(files.stream().map(Kubeconfigs::parse).toList(), context);
        }
        if (context != null || System.getenv("KUBERNETES_SERVICE_HOST") == null) {
            throw new ApiFailure("no cluster is configured; pass --kubeconfig, or set KUBECONFIG");
        }
        return Config.autoConfigure(null);
    }

    private static io.fabric8.kubernetes.api.model.Config parse(File file) {
        try {
            return KubeConfigUtils.parseConfig(file);
        } catch (KubernetesClientException e) {
            // The parser's message could quote a token.
            throw new ApiFailure(file + " cannot be read as a kubeconfig; kubectl config view shows why");
        }
    }

    private static Config merge(List<io.fabric8.kubernetes.api.model.Config> files, @Nullable String flag) {
        String name = Stream.concat(Stream.of(flag), files.stream().map(file -> file.getCurrentContext()))
                .filter(candidate -> candidate != null && !candidate.isEmpty())
                .findFirst()
                .orElseThrow(() -> new ApiFailure("the kubeconfig has no current context; pass --context"));
        NamedContext context = files.stream()
                .flatMap(file -> entries(file.getContexts()))
                .filter(candidate -> name.equals(candidate.getName()) && candidate.getContext() != null)
                .findFirst()
                .orElseThrow(() -> new ApiFailure(
                        "the kubeconfig has no context \"" + name + "\"; see kubectl config get-contexts"));
        Config config = Config.empty();
        KubeConfigUtils.merge(config, name, files.toArray(io.fabric8.kubernetes.api.model.Config[]::new));
        if (config.getFileWithCluster() == null || config.getMasterUrl() == null) {
            throw new ApiFailure("the context \"" + name + "\" has no cluster with a server; see kubectl config view");
        }
        files.stream()
                .flatMap(file -> entries(file.getUsers()))
                .filter(user ->
                        Objects.equals(user.getName(), context.getContext().getUser()))
                .map(NamedAuthInfo::getUser)
                .filter(Objects::nonNull)
                .findFirst()
                .ifPresent(user -> addWhatFabric8Omits(user, config));
        identifyKey(config);
        takeProxyFromEnvironment(config);
        return config;
    }

    private static <T> Stream<T> entries(@Nullable List<T> list) {
        return Stream.ofNullable(list).flatMap(List::stream);
    }

    private static void addWhatFabric8Omits(AuthInfo user, Config config) {
        if (user.getTokenFile() != null) {
            Path file = config.getFileWithAuthInfo().toPath().resolveSibling(user.getTokenFile());
            config.setOauthTokenProvider(() -> readToken(file));
        }
        if (user.getAs() != null) {
            config.setImpersonateUsername(user.getAs());
            config.setImpersonateGroups(entries(user.getAsGroups()).toArray(String[]::new));
        }
    }

    // fabric8 takes every key in PKCS #8 for an RSA one.
    private static void identifyKey(Config config) {
        if (config.getClientKeyData() == null && config.getClientKeyFile() == null) {
            return;
        }
        try (InputStream pem =
                CertUtils.getInputStreamFromDataOrFile(config.getClientKeyData(), config.getClientKeyFile())) {
            config.setClientKeyAlgo(
                    Objects.requireNonNull(PemContent.load(pem).getPrivateKey()).getAlgorithm());
        } catch (IOException | IllegalStateException e) {
            throw new ApiFailure("the kubeconfig's client key cannot be read: " + e.getMessage());
        }
    }

    private static String readToken(Path file) {
        try {
            return Files.readString(file).strip();
        } catch (IOException e) {
            throw new ApiFailure("the kubeconfig's tokenFile " + file + " cannot be read; check the path");
        }
    }

    // Only the proxy: fabric8 has other variables that would override the kubeconfig, unlike in kubectl.
    private static void takeProxyFromEnvironment(Config config) {
        boolean isLoopback = config.getMasterUrl().matches("https?://(localhost|127(\\.\\d+){3}|\\[::1])([:/].*)?");
        if (!isLoopback && config.getHttpProxy() == null && config.getHttpsProxy() == null) {
            Config environment = Config.empty();
            Config.configFromSysPropsOrEnvVars(environment);
            config.setHttpProxy(environment.getHttpProxy());
            config.setHttpsProxy(environment.getHttpsProxy());
            config.setNoProxy(environment.getNoProxy());
        }
    }
}
