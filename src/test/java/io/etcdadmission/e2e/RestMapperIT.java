package io.etcdadmission.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.CommandRun;
import io.etcdadmission.Fixtures;
import io.etcdadmission.kubeclient.Api;
import io.etcdadmission.kubeclient.ApiClient;
import io.etcdadmission.kubeclient.ApiFailure;
import io.etcdadmission.kubeclient.ResourcePath;
import io.etcdadmission.restmapper.Matches;
import io.etcdadmission.restmapper.NoMatch;
import io.etcdadmission.restmapper.RestMapper;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Holds the mapper to the calls that a real kubectl makes to a real API server. */
@ExtendWith(KubeTools.class)
class RestMapperIT {
    private static final Pattern LISTING = Pattern.compile("url=\"https://[^/]+(/apis?/[^\"?]+)\\?limit=500");
    private static final Pattern FETCH = Pattern.compile("url=\"https://[^/]+(/apis?/[^\"?]+)/object-(\\d+)");
    private static final List<String> PARTIAL_NAMES = List.of(
            "DEPLOYMENTS",
            "deployments.apps",
            "deployments.v1.apps",
            "deploy.apps",
            "deployments.ap",
            "Deployment.v1.apps",
            "events.events",
            "events.v1.events.k8s.io",
            "ev.events.k8s.io",
            "sc.storage",
            "pods.v1.",
            "pods.",
            "horizontalpodautoscalers.v1.autoscaling",
            "hpa.v1.autoscaling",
            "etcdclusters.etcd",
            "etcdclusters.kstone",
            "etcdclusters.v1alpha1.kstone.tkestack.io",
            "EtcdCluster.etcd.tkestack.io",
            "all",
            "api-extensions",
            "Po",
            "pods.apps",
            "deployments.v2.apps",
            "deployments.v1.ap",
            "absent",
            "status");

    @AutoClose
    static ControlPlane plane;

    @AutoClose
    static ApiClient api;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        plane = ControlPlane.start(folder);
        plane.installCrd();
        OtherCrds.installKstone(plane);
        // Its short names are another's real name, and another's short name.
        OtherCrds.install(
                plane,
                "example.com",
                "{kind: Rival, plural: rivals, shortNames: [pod, deploy], categories: [all]}",
                "v1");
        registerDeadApiService();
        api = ApiClient.of(plane.kubeconfig(), null, false, Fixtures.MAPPER);
    }

    private static void registerDeadApiService() throws Exception {
        plane.kubectlOn("""
                        apiVersion: apiregistration.k8s.io/v1
                        kind: APIService
                        metadata: {name: v1.dead.example.com}
                        spec:
                          {group: dead.example.com, version: v1, groupPriorityMinimum: 100, versionPriority: 1,
                           service: {namespace: default, name: absent}}
                        """, "create").succeeded();
        await().atMost(Child.PATIENCE)
                .until(() -> plane.kubectl("get", "--raw=/apis").output().contains("dead.example.com/v1"));
    }

    @Test
    void everyNameMeansWhatItDoesToKubectlUnderBothKindsOfDiscovery() throws Exception {
        Set<String> names = new TreeSet<>();
        String listed = plane.kubectl("api-resources", "-o=json").output();
        for (JsonNode resource : Fixtures.json(listed.substring(listed.indexOf('{'), listed.lastIndexOf('}') + 1))
                .required("resources")) {
            Stream.of("name", "singularName", "kind")
                    .forEach(member -> names.add(resource.required(member).asText()));
            resource.path("shortNames").forEach(name -> names.add(name.asText()));
        }
        assertThat(names).hasSizeGreaterThan(200).contains("etcd", "etcdcluster", "Rival", "tokenreviews");

        Map<String, List<String>> byKubectl = fetchedByKubectl(List.copyOf(names));
        for (String name : PARTIAL_NAMES) {
            byKubectl.put(name, listedByKubectl(name));
        }
        List<String> disagreements = new ArrayList<>();
        for (Api discovery : List.<Api>of(api, (path, accept) -> api.get(path, Api.JSON))) {
            RestMapper mapper = new RestMapper(askedOnce(discovery));
            byKubectl.forEach((name, expected) -> {
                if (!picked(mapper, name).equals(expected)) {
                    disagreements.add("\n" + name + " is " + expected + ", not " + picked(mapper, name));
                }
            });
        }
        System.out.printf("kubectl: %d names, %d disagreements%n", byKubectl.size(), disagreements.size());
        assertThat(disagreements).isEmpty();
    }

    @Test
    void aCrdAddedAfterTheFirstLookupIsFound() throws Exception {
        RestMapper mapper = new RestMapper(api);
        assertThat(picked(mapper, "latecomers")).isEmpty();
        OtherCrds.install(plane, "late.example.com", "{kind: Latecomer, plural: latecomers}", "v1");
        assertThat(picked(mapper, "latecomers")).hasSize(1).isEqualTo(listedByKubectl("latecomers"));
    }

    @Test
    void resolveShowsBothEtcdClustersAndWhichKubectlPicks() throws Exception {
        CommandRun text = resolve("etcdclusters");
        JsonNode matches = resolve("etcdclusters", "-o=json").json().get("matches");
        assertThat(Files.readString(Path.of("docs/kstone.md"))).contains("resolve etcdclusters\n" + text.out() + "```");
        assertThat(matches.findValuesAsText("picked")).containsExactly("true", "false", "false");
        assertThat(listedByKubectl("etcdclusters").get(0))
                .startsWith("/apis/" + matches.at("/0/group").asText() + "/"
                        + matches.at("/0/version").asText() + "/");
    }

    @Test
    void aDeadApiServiceCostsItsGroupAloneAndIsNotTakenForAbsence() {
        assertThat(resolve("deployments.apps").err()).isEmpty();
        assertThat(resolve("deployments").err()).contains("discovery failed for dead.example.com/v1");
        assertThat(resolve("widgets.dead.example.com").onlyError())
                .startsWith("cannot tell")
                .contains("dead.example.com/v1");
        assertThat(resolve("widgets.apps").onlyError()).isEqualTo("the cluster has no resource type \"widgets.apps\"");
    }

    private static CommandRun resolve(String... arguments) {
        return CommandRun.of("resolve", "--kubeconfig", plane.kubeconfig(), arguments);
    }

    private static List<String> picked(RestMapper mapper, String name) {
        try {
            Matches matches = mapper.resolve(name);
            return matches.all().stream()
                    .filter(matches::isPicked)
                    .map(match -> ResourcePath.root(match.group(), match.version())
                            + (match.namespaced() ? "/namespaces/default/" : "/")
                            + match.plural())
                    .toList();
        } catch (NoMatch e) {
            return List.of();
        }
    }

    /** The dead group makes the mapper reload for nearly every name. */
    private static Api askedOnce(Api discovery) {
        Map<String, Supplier<JsonNode>> answers = new HashMap<>();
        return (path, accept) -> answers.computeIfAbsent(path, key -> {
                    try {
                        JsonNode answer = discovery.get(path, accept);
                        return () -> answer;
                    } catch (ApiFailure failure) {
                        return () -> {
                            throw failure;
                        };
                    }
                })
                .get();
    }

    /** In one run, which works only for names that kubectl knows. */
    private static Map<String, List<String>> fetchedByKubectl(List<String> names) throws Exception {
        Stream<String> objects = IntStream.range(0, names.size()).mapToObj(i -> names.get(i) + "/object-" + i);
        Map<String, List<String>> paths = new TreeMap<>();
        FETCH.matcher(plane.kubectl(
                                Stream.concat(Stream.of("get", "-v=6"), objects).toArray(String[]::new))
                        .output())
                .results()
                .forEach(call -> paths.put(names.get(Integer.parseInt(call.group(2))), List.of(call.group(1))));
        assertThat(paths).containsOnlyKeys(names);
        return paths;
    }

    private static List<String> listedByKubectl(String name) throws Exception {
        return LISTING.matcher(plane.kubectl("get", name, "-o=name", "-v=6").output())
                .results()
                .map(call -> call.group(1))
                .distinct()
                .toList();
    }
}
