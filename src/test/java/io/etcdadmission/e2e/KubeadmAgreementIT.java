package io.etcdadmission.e2e;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.etcd.FlagTable;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.etcd.Url;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.forms.kubeadm.LocalEtcd;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Holds the plan of a ClusterConfiguration to the Pod that a real kubeadm prints for it. */
@ExtendWith(KubeTools.class)
class KubeadmAgreementIT {
    private static final int CASES = Integer.getInteger("agreement.cases", 60);
    // From the range for documentation. A dry run only prints it.
    private static final String ADDRESS = "192.0.2.7";
    private static final String NODE = "node-a";
    private static final List<String> TAGS =
            List.of("3.5.21-0", "3.6.0-0", "3.6.0", "v3.6.5", "3.6.5-0", "3.7.0-rc.0-0", "custom");
    private static final List<String> FLAGS = List.of(
            "snapshot-count",
            "log-level",
            "log-level",
            "quota-backend-bytes",
            "feature-gates",
            "listen-metrics-urls",
            "name",
            "data-dir",
            "initial-cluster",
            "client-cert-auth",
            "experimental-initial-corrupt-check",
            "watch-progress-notify-interval",
            "enable-v2",
            "no-such-flag");
    private static final List<String> VALUES =
            List.of("10000", "5", "warn", "debug", "8Gi", "true", "", "a=b,c=d", "/var/lib/other", "two words");

    private record Started(String image, List<String> flags, Map<String, String> variables, String dataFolder) {}

    @TempDir
    Path folder;

    private final Random random = new Random(Agreement.SEED);

    @Test
    void thePlanEqualsThePod() throws Exception {
        // kubeadm picks etcd by its own patch release, so the cluster gets the same one.
        String version = Child.run(List.of(KubeTools.path("kubeadm"), "version", "-o=short"), "")
                .succeeded()
                .strip();
        for (int i = 0; i < CASES; i++) {
            ObjectNode configuration = generate(version);
            assertThat(planned(configuration)).as("%s", configuration).isEqualTo(printed(configuration));
        }
        System.out.printf("kubeadm %s, seed %d: %d configurations, all equal%n", version, Agreement.SEED, CASES);
    }

    private ObjectNode generate(String version) {
        boolean hasLists = random.nextBoolean();
        ObjectNode configuration = Fixtures.MAPPER
                .createObjectNode()
                .put("apiVersion", "kubeadm.k8s.io/" + (hasLists ? "v1beta4" : "v1beta3"))
                .put("kind", "ClusterConfiguration");
        ObjectNode local = configuration.withObject("/etcd/local");
        maybe(() -> local.put("imageTag", pick(TAGS)));
        configuration.put("kubernetesVersion", version);
        maybe(() -> configuration.put("imageRepository", "mirror.example/k8s"));
        maybe(() -> configuration.put("certificatesDir", "/srv/pki"));
        maybe(() -> local.put("imageRepository", "mirror.example:5000/own"));
        maybe(() -> local.put("dataDir", "/srv/etcd"));
        for (int count = random.nextInt(6); count > 0; count--) {
            if (hasLists) {
                local.withArray("extraArgs")
                        .addObject()
                        .put("name", pick(FLAGS))
                        .put("value", pick(VALUES));
            } else {
                local.withObjectProperty("extraArgs").put(pick(FLAGS), pick(VALUES));
            }
        }
        for (int count = hasLists ? random.nextInt(3) : 0; count > 0; count--) {
            local.withArray("extraEnvs")
                    .addObject()
                    .put("name", pick(List.of("ETCD_MAX_WALS", "ETCD_SNAPSHOT_COUNT")))
                    .put("value", pick(VALUES));
        }
        return configuration;
    }

    private static Started planned(ObjectNode configuration) {
        Plan plan = Fixtures.formOf(configuration).plan(Fixtures.document(configuration));
        Invocation invocation = plan.invocation();
        Map<String, Setting> winners = new TreeMap<>();
        FlagTable.rows()
                .forEach(flag -> invocation.ownFlag(flag.name()).ifPresent(own -> winners.put(own.name(), own)));
        invocation.arguments().forEach(flag -> winners.put(flag.name(), flag));
        List<String> flags = Stream.concat(
                        invocation.superseded().stream().filter(setting -> !setting.isVariable()),
                        winners.values().stream())
                .sorted(Comparator.comparing(Setting::name))
                .map(flag -> "--" + flag.name() + "="
                        + flag.text().replace(Url.POD_ADDRESS, ADDRESS).replace(LocalEtcd.NODE_NAME, NODE))
                .toList();
        return new Started(
                plan.image().repository() + ":" + plan.image().version(),
                flags,
                invocation.on(Release.newest()).variables().stream().collect(toMap(Setting::name, Setting::text)),
                plan.volume().folder());
    }

    private Started printed(ObjectNode configuration) throws Exception {
        Path file = Files.writeString(folder.resolve("kubeadm.yaml"), """
                apiVersion: %s
                kind: InitConfiguration
                localAPIEndpoint: {advertiseAddress: %s}
                nodeRegistration: {name: %s, criSocket: "unix://%s"}
                ---
                %s
                """.formatted(
                configuration.get("apiVersion").asText(), ADDRESS, NODE, folder.resolve("absent.sock"), configuration));
        List<String> command =
                List.of(KubeTools.path("kubeadm"), "init", "phase", "etcd", "local", "--dry-run", "--config=" + file);
        try (Child kubeadm = Child.start(command, Map.of("KUBEADM_INIT_DRYRUN_DIR", folder.toString()), folder)) {
            String output = kubeadm.awaitExit(Child.PATIENCE).succeeded();
            JsonNode container = Fixtures.yaml(output.substring(output.indexOf("apiVersion: v1\nkind: Pod")))
                    .at("/spec/containers/0");
            return new Started(
                    container.get("image").asText(),
                    container
                            .get("command")
                            .valueStream()
                            .skip(1)
                            .map(JsonNode::asText)
                            .toList(),
                    container
                            .path("env")
                            .valueStream()
                            .collect(toMap(
                                    entry -> entry.get("name").asText(),
                                    entry -> entry.path("value").asText(),
                                    (earlier, later) -> later)),
                    container.at("/volumeMounts/0/mountPath").asText());
        }
    }

    private void maybe(Runnable edit) {
        if (random.nextInt(3) == 0) {
            edit.run();
        }
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
