package io.etcdadmission.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.Fixtures;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Builds a release from a clone of the last commit, with another version in pom.xml alone, and uses it elsewhere. */
@ExtendWith(KubeTools.class)
class ReleaseIT {
    private static final String NAME = "etcd-admission-7.8.9";
    private static final String CHART = "etcd-admission-chart-7.8.9.tgz";

    @TempDir
    static Path folder;

    static Path downloads;
    static Path unpacked;

    @BeforeAll
    static void build() throws Exception {
        assumeTrue(Files.exists(Path.of(".git")), "this copy has no git history");
        Path clone = folder.resolve("clone");
        Child.run(
                        List.of(
                                "git",
                                "clone",
                                "-q",
                                Path.of("").toAbsolutePath().toUri().toString(),
                                clone.toString()),
                        "")
                .succeeded();
        Path pom = clone.resolve("pom.xml");
        Files.writeString(pom, Files.readString(pom).replaceFirst("(?m)^  <version>.*<", "  <version>7.8.9<"));
        Child.run(List.of(clone.resolve("release").toString()), "", Duration.ofMinutes(10))
                .succeeded();

        downloads = clone.resolve("target/release");
        Path elsewhere = Files.createDirectory(folder.resolve("my programs"));
        shell("tar -xzf " + NAME + ".tar.gz -C '" + elsewhere + "'", downloads).succeeded();
        unpacked = elsewhere.resolve(NAME);
    }

    static Stream<Path> installations() {
        return Stream.of(unpacked, folder.resolve("clone"));
    }

    @ParameterizedTest
    @MethodSource("installations")
    void itChecksAndServes(Path root) throws Exception {
        Child.Result check = shell("bin/etcd-admission check examples/manifests/denied.yaml", root);
        assertThat(check.output()).contains("[size-range]");
        assertThat(check.exitCode()).isEqualTo(1);

        try (WebhookProcess webhook = WebhookProcess.startWith(
                List.of(root.resolve("bin/etcd-admission").toString()), List.of())) {
            HttpRequest review = HttpRequest.newBuilder(webhook.url().resolve("/validating-etcd"))
                    .header("Content-Type", "application/json")
                    .POST(HttpRequest.BodyPublishers.ofFile(root.resolve("examples/reviews/create-denied.json")))
                    .build();
            assertThat(HttpClient.newHttpClient()
                            .send(review, HttpResponse.BodyHandlers.ofString())
                            .body())
                    .contains("\"allowed\":false");
        }
    }

    @Test
    void itsReadmeNeedsNoCheckout() {
        assertThat(unpacked.resolve("README.md")).content().doesNotContain("mvnw", "target/", "checkout");
    }

    @Test
    void thePageOnPullRequestsLeadsToADenial(@TempDir Path scratch) throws Exception {
        ManualPage page =
                new ManualPage(unpacked, "docs/pull-requests.md", Path.of("/dev/null"), scratch, commands -> commands);
        page.runNext().succeeded();
        page.runNext().failed();
        page.run("git update-ref refs/remotes/origin/main HEAD").succeeded();
        assertThat(page.runNext().failed()).contains("release 3.5.35, size 3", "[version-downgrade]");
        page.assertAllHaveRun();

        Path policy = Files.writeString(
                scratch.resolve("policy.yaml"),
                Docs.block("docs/pull-requests.md", "## When you mean a denied change", "yaml"));
        page.run("etcd-admission check --since HEAD --policy " + policy).succeeded();
    }

    /** No Docker engine and no kubelet run here. So docker only looks for the files that it would copy, and the test plays the pods. */
    @Test
    void theReadmeAndThePagesOnGuardingAndAuditingLeadToTheirResults(@TempDir Path scratch) throws Exception {
        int port = Ports.free();
        try (ControlPlane plane = ControlPlane.start(scratch)) {
            plane.startControllers("statefulset", "serviceaccount");
            HelmRelease release = new HelmRelease(plane, scratch);
            PlayedEtcd pods = new PlayedEtcd(plane);
            Path kubeconfig = Files.copy(plane.kubeconfig(), scratch.resolve("own"));
            Path values = Files.writeString(scratch.resolve("values.yaml"), HelmRelease.loopbackValues());
            UnaryOperator<String> here = commands -> commands.replace("localhost:8080", "localhost:" + port)
                    .replace("http://127.0.0.1:2379", plane.etcd().url())
                    .replace("--namespace etcd-admission", "--namespace " + HelmRelease.NAMESPACE)
                    .replace("--wait", "--values " + values)
                    .replace("-n default", "-n " + pods.namespace)
                    .replace("delete pvc", "delete pvc --wait=false")
                    .replaceAll(
                            "docker build -t (\\S+) \\.",
                            "echo $1; ls -d \\$(awk '/^COPY [^-]/ {print \\$2}' Dockerfile); grep -c 'from=build' Dockerfile | grep -x 0")
                    .replace("docker push", "echo");

            ManualPage readme = new ManualPage(unpacked, "README.md", kubeconfig, scratch, here);
            readme.run("kubectl config set-context --current --namespace " + pods.namespace)
                    .succeeded();
            readme.runNext().failed();
            try (Child server = Child.start(
                    List.of("sh", "-c", "exec " + readme.take().strip() + " --metrics-port=0 --port=" + port),
                    Map.of(),
                    unpacked)) {
                server.awaitUntil(
                        () -> readme.run("curl -fs localhost:8080/readyz").exitCode() == 0);
                assertThat(readme.runNext().succeeded())
                        .containsSubsequence("JSONPatch", "\"allowed\":false", "\"allowed\":false");
            }
            readme.runNext().succeeded();
            readme.assertAllHaveRun();

            ManualPage guard = new ManualPage(unpacked, "docs/guard.md", kubeconfig, scratch, here);
            assertThat(guard.runNext().succeeded())
                    .contains("registry.example/etcd-admission:7.8.9", "lib/etcd-admission.jar");
            guard.runNext().succeeded();
            release.routeServiceToLoopback();
            try (WebhookProcess webhook = release.startPod(release.mountSecret())) {
                webhook.process()
                        .awaitUntil(() -> guard.run("kubectl create --dry-run=server -f examples/statefulset.yaml")
                                        .exitCode()
                                != 0);
                guard.runNext().failed();
                CompletableFuture<Void> kubelet = CompletableFuture.runAsync(
                        () -> IntStream.range(0, 3).forEach(i -> pods.bringUp("demo-" + i, "node-" + i)));
                assertThat(guard.runNext().succeeded()).doesNotContain("Warning");
                kubelet.join();
                assertThat(guard.runNext().failed()).contains("[replicas-membership]");

                ManualPage audit = new ManualPage(unpacked, "docs/audit.md", kubeconfig, scratch, here);
                assertThat(audit.runNext().succeeded()).containsPattern("/demo +workload +3.6.16 +3/3");
                assertThat(audit.runNext().succeeded()).contains("\"verdict\"");
                assertThat(audit.runNext().succeeded()).containsPattern("endpoints +3.4.16 +1/1");
                audit.assertAllHaveRun();

                guard.runNext().succeeded();
                guard.runNext().succeeded();
                guard.assertAllHaveRun();
            }
        }
    }

    @Test
    void everyLinkOfTheManualLeadsSomewhere() throws Exception {
        try (Stream<Path> files = Files.walk(unpacked)) {
            List<Path> pages =
                    files.filter(file -> file.toString().endsWith(".md")).toList();
            assertThat(pages).hasSizeGreaterThan(10);
            for (Path page : pages) {
                for (MatchResult link : Pattern.compile("]\\(([^)#:]*)(?:#([^)]*))?\\)")
                        .matcher(Files.readString(page))
                        .results()
                        .toList()) {
                    Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                    assertThat(target).as("in %s", page).exists();
                    if (link.group(2) != null) {
                        assertThat(Files.readAllLines(target).stream()
                                        .filter(line -> line.startsWith("#"))
                                        .map(heading -> heading.replaceAll("^#+ |[^\\w -]", "")
                                                .replace(' ', '-')
                                                .toLowerCase(Locale.ROOT)))
                                .as("in %s", page)
                                .contains(link.group(2));
                    }
                }
            }
        }
    }

    @Test
    void kubectlRunsItThroughALink(@TempDir Path onPath) throws Exception {
        Files.createSymbolicLink(
                onPath.resolve("kubectl-etcd_admission"), unpacked.resolve("bin/kubectl-etcd_admission"));

        assertThat(shell("PATH=$PWD:$PATH; kubectl etcd-admission --version; kubectl etcd-admission", onPath)
                        .succeeded())
                .startsWith("etcd-admission 7.8.9\nUsage:");
    }

    @ParameterizedTest
    @CsvSource({"upg, upgrade", "check --unsafe, --unsafe-fixes", "serve --tls-c, --tls-cert-file"})
    void bashCompletesCommandsAndFlags(String typed, String completed) throws Exception {
        String script = """
                source completion/etcd-admission.bash
                compopt() { :; } # the real one works only at a prompt
                COMP_LINE="etcd-admission %s"; COMP_WORDS=($COMP_LINE); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                $(complete -p etcd-admission | sed -E "s/.*-F (\\S+).*/\\1/")
                echo "${COMPREPLY[@]}"
                """.formatted(typed);
        assertThat(shell("bash -c '" + script + "'", unpacked).succeeded().strip())
                .isEqualTo(completed);
    }

    @Test
    void theChartHasTheVersionAndEveryFile() throws Exception {
        assertThat(shell(
                                "helm template guard " + CHART
                                        + " --set metrics.dashboard.enabled=true,crd.install=true",
                                unpacked)
                        .succeeded())
                .contains(
                        "image: \"etcd-admission:7.8.9\"",
                        "etcd-admission-7.8.9",
                        "CustomResourceDefinition",
                        "panels");
    }

    @Test
    void theBillOfMaterialsListsEveryLibraryAndNoTestTool() throws Exception {
        JsonNode bill = Fixtures.json(Files.readString(downloads.resolve(NAME + ".cdx.json")));
        List<String> listed = bill.get("components")
                .valueStream()
                .map(component -> component.get("name").asText() + "-"
                        + component.get("version").asText())
                .toList();

        assertThat(bill.get("bomFormat").asText()).isEqualTo("CycloneDX");
        assertThat(bill.at("/metadata/component/version").asText()).isEqualTo("7.8.9");
        assertThat(listed).noneMatch(name -> name.contains("junit"));
        try (ZipFile jar =
                new ZipFile(unpacked.resolve("lib/etcd-admission.jar").toFile())) {
            // Spring Boot's plugin adds its own unpacker.
            assertThat(jar.stream()
                            .map(ZipEntry::getName)
                            .filter(name -> name.endsWith(".jar") && !name.contains("jarmode-tools")))
                    .isNotEmpty()
                    .allMatch(name -> listed.stream().anyMatch(library -> name.startsWith("BOOT-INF/lib/" + library)));
        }
    }

    @Test
    void theChecksumsCoverEveryDownload() throws Exception {
        assertThat(shell("sha256sum -c SHA256SUMS | cut -d: -f1,2 | sort", downloads)
                        .succeeded())
                .isEqualTo(shell("ls etcd* | sed 's/$/: OK/' | sort", downloads).succeeded())
                .hasLineCount(3);
    }

    private static Child.Result shell(String script, Path directory) throws Exception {
        return KubeTools.shell(script, Path.of("/dev/null"), directory);
    }
}
