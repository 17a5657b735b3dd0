package io.etcdadmission.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import io.etcdadmission.Fixtures;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.FilenameUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Checks changes to a repository with five kinds of etcd, of which two are Helm releases. */
@ExtendWith(KubeTools.class)
class RenderedChartsIT {
    private static final Path FILES = Path.of("src/test/resources/five-kinds");
    private static final List<String> REQUESTS = new CopyOnWriteArrayList<>();

    @TempDir
    static Path served;

    private static HttpServer charts;

    @TempDir
    Path folder;

    private GitRepository repository;

    @BeforeAll
    static void serveTheChart() throws Exception {
        new GitRepository(served)
                .shell(
                        "for v in 1.0.0:3.5.21 2.0.0:3.6.5 3.0.0:3.7.1; do helm package --version ${v%%:*} --app-version ${v#*:} %s; done; helm repo index ."
                                .formatted(FILES.resolve("charts/etcd").toAbsolutePath()))
                .succeeded();
        charts = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        charts.createContext("/", exchange -> {
            try (exchange) {
                REQUESTS.add(exchange.getRequestURI().getPath());
                byte[] file = Files.readAllBytes(served.resolve(
                        FilenameUtils.getName(exchange.getRequestURI().getPath())));
                exchange.sendResponseHeaders(200, file.length);
                exchange.getResponseBody().write(file);
            }
        });
        charts.start();
    }

    @AfterAll
    static void stopServing() {
        charts.stop(0);
    }

    @BeforeEach
    void commitTheFiles() throws Exception {
        repository = GitRepository.create(folder.resolve("repository"));
        FileUtils.copyDirectory(FILES.toFile(), repository.root().toFile());
        repository.edit(
                "flux/source.yaml", "PORT", Integer.toString(charts.getAddress().getPort()));
        repository.commit();
        REQUESTS.clear();
    }

    static Stream<Named<JsonNode>> changes() {
        return Fixtures.yaml(FILES.resolveSibling("five-kinds-changes.yaml"))
                .valueStream()
                .map(entry -> Named.of(entry.get("name").asText(), entry));
    }

    @ParameterizedTest
    @MethodSource("changes")
    void aChangeGetsThisVerdict(JsonNode change) throws Exception {
        Child.Result result = repository.shell(change.get("run").asText() + "\n$EA check --since HEAD --render");

        change.path("says").forEach(text -> assertThat(result.output()).contains(text.asText()));
        change.path("never").forEach(text -> assertThat(result.output()).doesNotContain(text.asText()));
        assertThat(result.exitCode())
                .as(result.output())
                .isEqualTo(change.path("exit").asInt());
    }

    @Test
    void everyEtcdIsListedAndEachChartIsFetchedAndRenderedOnce() throws Exception {
        repository.write(
                "../bin/helm", "#!/bin/sh\necho \"$1\" >> ${0}.calls\nexec " + KubeTools.path("helm") + " \"$@\"\n");

        String output = repository
                .shell("chmod +x ../bin/helm; PATH=$PWD/../bin:$PATH $EA check --since HEAD --render --list")
                .succeeded();

        assertThat(output)
                .contains(
                        "form workload, release 3.6.5, size 3, from flux/release.yaml",
                        "form workload, release 3.5.21, size 3, from argo/application.yaml",
                        "form workload, release 3.5.21, size 3, from scripted/statefulset.yaml, scripted/settings.yaml",
                        "form compose, release 3.5.21, size 1, from compose/compose.yaml, compose/etcd.env",
                        "form systemd, release 3.5.21, size 3, from hosts/c/etcd.service, hosts/c/etcd.conf",
                        "7 checked, 0 denied, 0 warned")
                .doesNotContain("unread");
        assertThat(Files.readAllLines(folder.resolve("bin/helm.calls")))
                .containsExactlyInAnyOrder("pull", "template", "template");
        assertThat(REQUESTS).containsExactly("/index.yaml", "/etcd-2.0.0.tgz");
    }

    @Test
    void aSchemeThatOnlyAPluginKnowsRunsNoPlugin() throws Exception {
        repository.write(
                "../plugins/s3/plugin.yaml",
                "{name: s3, version: 1.0.0, downloaders: [{command: get, protocols: [s3]}]}");
        repository.write("../plugins/s3/get", "#!/bin/sh\ntouch " + folder.resolve("ran") + "\n");
        repository.edit("flux/source.yaml", "http://", "s3://");

        String output = repository
                .shell("chmod +x ../plugins/s3/get; HELM_PLUGINS=$PWD/../plugins $EA check --render flux")
                .failed();

        assertThat(output)
                .contains("this etcd is unread: charts are fetched only by their names, over HTTP or from a registry");
        assertThat(folder.resolve("ran")).doesNotExist();
    }
}
