package io.etcdadmission.e2e;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.CommandRun;
import io.etcdadmission.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/** A set of flags as the file that a user would keep it in. */
record SettingsFile(FlagSet set, String version, Path path) {
    static SettingsFile write(FlagSet set, String version, Path parent) throws IOException {
        return write(set, version, parent, "hostPath: {path: /data}");
    }

    /** A pod on an empty volume is certain to start without data, so etcd's checks of a first start can deny it. */
    static SettingsFile writeWithoutData(FlagSet set, String version, Path parent) throws IOException {
        return write(set, version, parent, "emptyDir: {}");
    }

    private static SettingsFile write(FlagSet set, String version, Path parent, String volume) throws IOException {
        Path folder = Files.createTempDirectory(parent, "input");
        return new SettingsFile(
                set,
                version,
                switch (set.launcher()) {
                    case CONFIG_FILE ->
                        Files.write(folder.resolve("etcd.yml"), set.inAPod().extraArgs());
                    case NONE ->
                        Files.writeString(
                                folder.resolve("pod.json"),
                                pod(set.inAPod(), version, volume).toString());
                    default ->
                        Files.writeString(
                                folder.resolve("cluster.json"),
                                set.asCluster(version).toString());
                });
    }

    CommandRun run(String command, String... flags) {
        return CommandRun.of(command, "--forms=all", "--etcd-version=" + version, "-o=json", flags, path);
    }

    /** The settings that the file holds now. */
    FlagSet read() throws IOException {
        if (set.launcher() == FlagSet.Launcher.CONFIG_FILE) {
            return set.fromAPod(Files.readAllLines(path), Map.of());
        }
        JsonNode json = Fixtures.json(Files.readString(path));
        Map<String, String> env = new LinkedHashMap<>();
        json.findPath("env")
                .forEach(variable -> env.put(
                        variable.get("name").asText(), variable.get("value").asText()));
        return set.fromAPod(
                Stream.of("extraArgs", "etcdOptions", "args")
                        .flatMap(list -> json.findPath(list).valueStream())
                        .map(JsonNode::asText)
                        .toList(),
                env);
    }

    private static ObjectNode pod(FlagSet set, String version, String volume) {
        ObjectNode pod = (ObjectNode) Fixtures.yaml("""
                apiVersion: v1
                kind: Pod
                metadata: {name: orders}
                spec:
                  containers:
                  - {name: etcd, image: "quay.io/coreos/etcd:v%s", command: [etcd], volumeMounts: [{name: data, mountPath: /var/lib/etcd}]}
                  volumes: [{name: data, %s}]
                """.formatted(version, volume));
        ObjectNode container = pod.withObject("/spec/containers/0");
        set.extraArgs().forEach(container.putArray("args")::add);
        set.env()
                .forEach((name, value) ->
                        container.withArray("env").addObject().put("name", name).put("value", value));
        return pod;
    }
}
