package io.etcdadmission.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** What only a whole process shows of the commands: its streams, its heap and the classes that it loads. */
@ExtendWith(KubeTools.class)
class CommandLineIT {
    private static final Path SOUND = Path.of("examples/manifests/production.yaml");
    private static final Path DENIED = Path.of("examples/manifests/denied.yaml");

    @TempDir
    Path folder;

    @Test
    void renderedChartsAndOverlaysComeThroughAPipe() throws Exception {
        Files.writeString(folder.resolve("Chart.yaml"), "{apiVersion: v2, name: db, version: 1.0.0}");
        Path templates = Files.createDirectory(folder.resolve("templates"));
        Files.copy(DENIED, templates.resolve("etcd.yaml"));
        Files.writeString(templates.resolve("map.yaml"), "apiVersion: v1\nkind: ConfigMap\n");
        Files.writeString(folder.resolve("kustomization.yaml"), "{namespace: prod, resources: [templates/etcd.yaml]}");

        assertThat(Jar.shell(KubeTools.path("helm") + " template " + folder + " | $EA check -n dev -", Map.of())
                        .failed())
                .contains("db/templates/etcd.yaml: deny: dev/billing: spec.size")
                .endsWith("1 checked, 1 denied, 0 warned, 1 skipped\n");
        assertThat(Jar.shell(KubeTools.path("kubectl") + " kustomize " + folder + " | $EA check -n dev", Map.of())
                        .failed())
                .contains("deny: prod/billing: spec.size");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void colourIsForATerminalThatDoesNotRefuseIt() throws Exception {
        String check = "cat " + DENIED + " | $EA check";
        assertThat(Jar.onTerminal(check, Map.of()).failed()).contains("\033[1;31mdeny\033[0m");
        assertThat(Jar.onTerminal(check, Map.of("NO_COLOR", "1")).failed())
                .contains(" deny: ")
                .doesNotContain("\033");
        assertThat(Jar.onTerminal(check + " | cat", Map.of()).output())
                .contains(" deny: ")
                .doesNotContain("\033");
        assertThat(Jar.onTerminal("$EA check", Map.of()).failed()).contains("check needs a file");
    }

    @Test
    void outputIsUtf8WhateverTheLocale() throws Exception {
        Path file = Files.writeString(
                folder.resolve("a.yaml"), Files.readString(SOUND).replace("3.5.33", "été"));
        assertThat(Jar.shell("$EA check " + file, Map.of("LC_ALL", "C")).failed())
                .contains("\"été\"");
    }

    @Test
    void twentyThousandManifestsFitASmallHeap() throws Exception {
        String manifest = Files.readString(SOUND);
        Path file = Files.write(
                folder.resolve("many.yaml"),
                IntStream.range(0, 20_000)
                        .mapToObj(i -> "---\n" + manifest.replace("name: orders", "name: c" + i))
                        .toList());
        assertThat(Jar.shell("$EA check < " + file, Map.of()).succeeded())
                .isEqualTo("20000 checked, 0 denied, 0 warned, 0 skipped\n");
    }

    @Test
    void endlessInputIsRefused() throws Exception {
        assertThat(Jar.shell("yes 2>/dev/null | $EA check", Map.of()).failed()).contains("longer than 2 MiB");
    }

    @Test
    void aPipeIsReadWhenNamedButNotWhenFoundInAFolder() throws Exception {
        Path pipe = folder.resolve("pipe.yaml");
        assertThat(Jar.shell("mkfifo " + pipe + "; $EA check --allow-empty " + folder, Map.of())
                        .succeeded())
                .startsWith("0 checked");
        assertThat(Jar.shell("cat " + SOUND + " > " + pipe + " & $EA check " + pipe, Map.of())
                        .succeeded())
                .startsWith("1 checked");
    }

    @Test
    void aMistypedCommandIsOneLine() throws Exception {
        assertThat(Jar.shell("$EA chekc a.yaml", Map.of()))
                .isEqualTo(new Child.Result(2, "etcd-admission: there is no command \"chekc\"; write check\n"));
    }

    @Test
    void theWebhookLoadsNoCommandOrExtensionAndCheckStartsNoSpring() throws Exception {
        Path loaded = folder.resolve("classes");
        List<String> logging = List.of("-Xlog:class+load:file=" + loaded + "::filecount=0");
        try (WebhookProcess webhook = WebhookProcess.startWith(Jar.packed(logging), List.of())) {
            assertThat(webhook.metric("etcd_admission_")).isZero();
        }
        assertThat(Files.readAllLines(loaded))
                .anyMatch(line -> line.contains("admission.ValidatingAdmit "))
                .noneMatch(Pattern.compile(
                                "etcdadmission\\.(cli\\.(manifest|\\w+Command|serve\\.Sandbox)|restmapper|kubeclient|apiserver|resources|sandbox|extension|admission\\.Hooks|server\\.(Guest|Proxied))"
                                        + "|fabric8\\.kubernetes\\.client|caffeine|jetcd|mvstore|io\\.(grpc|netty|vertx)| com\\.google\\.protobuf")
                        .asPredicate());

        Files.delete(loaded);
        Child.run(
                        Stream.concat(Jar.packed(logging).stream(), Stream.of("check"))
                                .toList(),
                        Files.readString(SOUND))
                .succeeded();
        assertThat(Files.readAllLines(loaded))
                .anyMatch(line -> line.contains("check.ManifestCheck "))
                .noneMatch(line -> line.contains("org.springframework.context.support."));
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void fixPrintsTheMendedBytesOfStandardInputAndLeavesAPipeAlone(@TempDir Path folder) throws Exception {
        String text = "# caf\u00e9\r\n" + Files.readString(Path.of("examples/manifests/denied.yaml"));
        Files.writeString(folder.resolve("in"), text, StandardCharsets.ISO_8859_1);
        Map<String, String> variables = Map.of("D", folder.toString());

        assertThat(Jar.shell("$EA check --fix < $D/in > $D/out", variables).failed())
                .contains("made 1 change", "[size-range]");

        assertThat(folder.resolve("out"))
                .hasBinaryContent(text.replace("=8Gi", "=8589934592").getBytes(StandardCharsets.ISO_8859_1));
        assertThat(Jar.shell("cat $D/in | $EA check --fix /dev/stdin", variables)
                        .failed())
                .contains("it is not a regular file");
    }

    @Test
    void celIsLoadedOnlyForAPolicyWithCustomRules() throws Exception {
        for (String policy : List.of("examples/policy.yaml", "examples/team-policy.yaml")) {
            List<String> command = new ArrayList<>(Jar.command(List.of("-verbose:class")));
            command.addAll(List.of("check", "--policy", policy, SOUND.toString()));
            assertThat(Child.run(command, "").output().contains(" dev.cel.")).isEqualTo(policy.contains("team"));
        }
    }
}
