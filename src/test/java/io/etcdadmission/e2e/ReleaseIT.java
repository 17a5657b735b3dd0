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
