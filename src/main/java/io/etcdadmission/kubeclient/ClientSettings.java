package io.etcdadmission.kubeclient;

import static io.fabric8.kubernetes.client.utils.Utils.isNullOrEmpty;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabric8.kubernetes.api.model.Cluster;
import io.fabric8.kubernetes.client.Config;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the cluster that kubectl would use, and tells fabric8 how to reach it. */
final class ClientSettings {
    private ClientSettings() {}

    static Config find(@Nullable Path flag, @Nullable String context, boolean mayPrompt, ObjectMapper mapper) {
        List<Path> files = kubeconfigFiles(flag);
        Optional<Kubeconfig> kubeconfig = files.isEmpty() ? Optional.empty() : Kubeconfig.read(files, context);
        if (kubeconfig.isPresent()) {
            return of(kubeconfig.get(), mayPrompt, mapper);
        }
        if (flag == null && context == null && System.getenv("KUBERNETES_SERVICE_HOST") != null) {
            return ofPod();
        }
        throw new ApiFailure(
                files.isEmpty()
                        ? "no cluster is configured; pass --kubeconfig, or set KUBECONFIG"
                        : "the kubeconfig has no current context; pass --context");
    }

    private static List<Path> kubeconfigFiles(@Nullable Path flag) {
        if (flag == null) {
            return Config.getKubeconfigFilenames().stream()
                    .map(Path::of)
                    .filter(file -> Files.exists(file) && !Files.isDirectory(file))
                    .toList();
        }
        if (!Files.exists(flag)) {
            throw new ApiFailure("--kubeconfig " + flag + ": there is no such file");
        }
        return List.of(flag);
    }

    private static Config ofPod() {
        Config config = Config.autoConfigure(null);
        Proxies.choose(null, config);
        return config;
    }

    private static Config of(Kubeconfig kubeconfig, boolean mayPrompt, ObjectMapper mapper) {
        Config config = Config.empty();
        config.setNamespace(kubeconfig.namespace());
        aimAt(kubeconfig.cluster(), config);
        // As with kubectl, no credential travels in the clear.
        if (config.getMasterUrl().startsWith("https:")) {
            Credentials.apply(kubeconfig, config, mayPrompt, mapper);
        }
        return config;
    }

    private static void aimAt(Cluster cluster, Config config) {
        String server = cluster.getServer();
        config.setMasterUrl(server.contains("://") ? server : "https://" + server);
        config.setTrustCerts(Boolean.TRUE.equals(cluster.getInsecureSkipTlsVerify()));
        config.setCaCertData(Kubeconfig.authorityOf(cluster));
        Proxies.choose(cluster.getProxyUrl(), config);
        if (!isNullOrEmpty(cluster.getTlsServerName())) {
            config.setTlsServerName(cluster.getTlsServerName());
            config.setMasterUrl(byAddress(URI.create(config.getMasterUrl())));
        }
    }

    // The JDK's client sends a custom TLS server name only if the URL has an IP address rather than a host name.
    private static String byAddress(URI server) {
        try {
            String address = InetAddress.getByName(server.getHost()).getHostAddress();
            return new URI(server.getScheme(), null, address, server.getPort(), server.getPath(), null, null)
                    .toString();
        } catch (UnknownHostException | URISyntaxException e) {
            // A proxy may be able to resolve the host. If not, the first call reports the failure.
            return server.toString();
        }
    }
}
