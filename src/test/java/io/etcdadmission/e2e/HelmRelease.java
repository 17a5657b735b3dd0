package io.etcdadmission.e2e;

import static io.etcdadmission.Fixtures.json;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.Fixtures;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.StreamSupport;
import org.apache.commons.lang3.StringUtils;
import org.yaml.snakeyaml.Yaml;

/** The chart in a real API server. This plays the kubelet: it runs the jar from what the Deployment says. */
final class HelmRelease {
    static final String CHART = "charts/etcd-admission";
    static final String NAME = "etcd-admission";
    static final String NAMESPACE = "guard";
    static final String HOST = NAME + "." + NAMESPACE + ".svc";

    private final ControlPlane plane;
    private final Path folder;

    /** Makes the namespace, in which only restricted pods may run. */
    HelmRelease(ControlPlane plane, Path folder) throws Exception {
        this.plane = plane;
        this.folder = folder;
        plane.kubectl("create", "namespace", NAMESPACE).succeeded();
        plane.kubectl("label", "namespace", NAMESPACE, "pod-security.kubernetes.io/enforce=restricted")
                .succeeded();
    }

    /** Values for a release with the CRD, whose one pod runs on free ports of this machine. */
    static String loopbackValues() throws Exception {
        int port = Ports.free();
        return """
                crd: {install: true}
                service: {port: %d}
                containerPort: %d
                metrics: {port: %d}
                """.formatted(port, port, Ports.free());
    }

    /** Runs install, upgrade or template with values in YAML. */
    Child.Result helm(String command, String values, String... flags) throws Exception {
        Path file = Files.writeString(Files.createTempFile(folder, "values-", ".yaml"), values);
        List<String> arguments =
                new ArrayList<>(List.of(command, NAME, CHART, "--namespace=" + NAMESPACE, "--values=" + file));
        arguments.addAll(List.of(flags));
        return plane.helm(arguments);
    }

    Map<String, JsonNode> render(String values) throws Exception {
        return byKind(helm("template", values).succeeded());
    }

    /** Of cert-manager's kinds and of roles there are several, so there the key ends as the name does. */
    static Map<String, JsonNode> byKind(String manifests) {
        return StreamSupport.stream(new Yaml().loadAll(manifests).spliterator(), false)
                .filter(Objects::nonNull)
                .<JsonNode>map(Fixtures.MAPPER::valueToTree)
                .collect(toMap(
                        object -> object.get("kind").asText()
                                + (object.get("apiVersion").asText().matches("(cert-manager|rbac).*")
                                        ? StringUtils.substringAfter(
                                                object.at("/metadata/name").asText(), NAME)
                                        : ""),
                        object -> object));
    }

    void uninstall() throws Exception {
        plane.helm(List.of("uninstall", NAME, "--namespace=" + NAMESPACE)).succeeded();
    }

    JsonNode get(String kind, String name) throws Exception {
        return json(plane.kubectl("get", kind, name, "-n", NAMESPACE, "-o=json").succeeded());
    }

    /** The API server then dials the Service's port on this machine. */
    void routeServiceToLoopback() throws Exception {
        String external = "{\"spec\":{\"type\":\"ExternalName\",\"externalName\":\"localhost\"}}";
        plane.kubectl("patch", "service", NAME, "-n", NAMESPACE, "--type=merge", "-p", external)
                .succeeded();
    }

    JsonNode podSpec() throws Exception {
        return get("deployment", NAME).at("/spec/template/spec");
    }

    /** The Secret that the Deployment mounts. */
    JsonNode secret() throws Exception {
        return get("secret", secretVolume().at("/secret/secretName").asText());
    }

    SecretVolume mountSecret() throws Exception {
        SecretVolume volume = new SecretVolume(Files.createTempDirectory(folder, "volume-"));
        volume.update(secret());
        return volume;
    }

    /** Starts the jar with the container's arguments, in which only the volumes' paths differ. */
    WebhookProcess startPod(SecretVolume secret, String... moreFlags) throws Exception {
        return pod(secret, moreFlags).call();
    }

    /** The same, to be started later with no call to the API server. */
    Callable<WebhookProcess> pod(SecretVolume secret, String... moreFlags) throws Exception {
        JsonNode pod = podSpec();
        List<String> arguments = new ArrayList<>();
        pod.at("/containers/0/args").forEach(argument -> arguments.add(argument.asText()));
        for (JsonNode volume : pod.get("volumes")) {
            if (!volume.has("emptyDir")) {
                Path files = volume.has("secret") ? secret.folder() : mountConfigMap(volume);
                String mountPath = mountPath(pod, volume);
                arguments.replaceAll(argument -> argument.replace(mountPath, files.toString()));
            }
        }
        arguments.addAll(List.of(moreFlags));
        Map<String, String> account = accountOf(pod);
        return () -> WebhookProcess.startAsInTheImage(arguments, account);
    }

    /** The last two stand in for the files that the kubelet mounts. */
    private Map<String, String> accountOf(JsonNode pod) throws Exception {
        if (!pod.get("automountServiceAccountToken").asBoolean()) {
            return Map.of();
        }
        String token = plane.kubectl(
                        "create", "token", pod.get("serviceAccountName").asText(), "-n", NAMESPACE)
                .succeeded();
        Path tokenFile = Files.writeString(Files.createTempFile(folder, "token-", ""), token.strip());
        return Map.of(
                "KUBECONFIG",
                "/dev/null",
                "KUBERNETES_SERVICE_HOST",
                "127.0.0.1",
                "KUBERNETES_SERVICE_PORT",
                plane.address().split(":", 2)[1],
                "KUBERNETES_AUTH_SERVICEACCOUNT_TOKEN",
                tokenFile.toString(),
                "KUBERNETES_CERTS_CA_FILE",
                plane.certificate().certificate().toString());
    }

    private Path mountConfigMap(JsonNode volume) throws Exception {
        Path files = Files.createTempDirectory(folder, "volume-");
        JsonNode data = get("configmap", volume.at("/configMap/name").asText()).get("data");
        for (Map.Entry<String, JsonNode> file : data.properties()) {
            Files.writeString(files.resolve(file.getKey()), file.getValue().asText());
        }
        return files;
    }

    private static String mountPath(JsonNode pod, JsonNode volume) {
        return pod.at("/containers/0/volumeMounts")
                .valueStream()
                .filter(mount -> mount.get("name").equals(volume.get("name")))
                .findFirst()
                .orElseThrow()
                .get("mountPath")
                .asText();
    }

    private JsonNode secretVolume() throws Exception {
        return podSpec()
                .get("volumes")
                .valueStream()
                .filter(volume -> volume.has("secret"))
                .findFirst()
                .orElseThrow();
    }
}
