package io.etcdadmission.e2e;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.etcd.Flag;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.forms.compose.ComposeForm;
import io.etcdadmission.source.CallbackSink;
import io.etcdadmission.source.Listing;
import io.etcdadmission.source.Manifest;
import io.etcdadmission.source.ManifestSink;
import io.etcdadmission.source.related.Linking;
import io.etcdadmission.source.repository.FileTree;
import io.etcdadmission.source.repository.Inputs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** A generated project gives etcd the same settings as the one flat file that {@code docker-compose config} makes of it. */
@ExtendWith(KubeTools.class)
class ComposeAgreementIT {
    private static final int PROJECTS = Integer.getInteger("agreement.projects", 150);
    private static final List<String> FLAGS = List.of("name", "initial-cluster-token", "data-dir", "cors", "log-level");

    @TempDir
    Path folder;

    private Random random;

    @Test
    void etcdGetsWhatComposeWouldGiveIt() throws Exception {
        int compared = 0;
        int settings = 0;
        for (int seed = 0; seed < PROJECTS; seed++) {
            random = new Random(seed);
            Path project = Files.createDirectories(folder.resolve("p" + seed));
            Map<String, String> files = files();
            for (Map.Entry<String, String> file : files.entrySet()) {
                Files.createDirectories(project.resolve(file.getKey()).getParent());
                Files.writeString(project.resolve(file.getKey()), file.getValue());
            }
            Child.Result config = Child.run(
                    List.of(
                            KubeTools.path("docker-compose"),
                            "--project-directory",
                            project.toString(),
                            "config",
                            "--format=json",
                            "--output=" + folder.resolve("flat.json")),
                    "");
            if (config.exitCode() == 0) {
                JsonNode service = Fixtures.json(Files.readString(folder.resolve("flat.json")))
                        .at("/services/etcd");
                Map<String, String> expected = settingsIn(service);
                assertThat(predictedFor(project)).as("seed %d: %s", seed, files).isEqualTo(expected);
                compared++;
                settings += expected.size();
            }
        }
        System.out.println("Compose: " + compared + " of " + PROJECTS + " projects are valid, and agree on " + settings
                + " settings");
        assertThat(compared).isGreaterThan(PROJECTS * 3 / 4);
    }

    /** The output writes each dollar sign twice. */
    private static Map<String, String> settingsIn(JsonNode service) {
        Map<String, String> settings = new TreeMap<>();
        Stream.concat(
                        service.path("entrypoint").valueStream(),
                        service.path("command").valueStream())
                .map(JsonNode::asText)
                .filter(word -> word.matches("(?s)--[a-z-]+=.*"))
                .forEach(word -> settings.put(
                        StringUtils.substringBetween(word, "--", "="),
                        StringUtils.substringAfter(word, "=").replace("$$", "$")));
        service.path("environment")
                .forEachEntry((name, value) -> settings.put(name, value.asText().replace("$$", "$")));
        return settings;
    }

    private static Map<String, String> predictedFor(Path project) {
        List<Manifest> found = new ArrayList<>();
        ManifestSink sink = new CallbackSink(found::add, (place, message) -> fail(place + ": " + message));
        Inputs inputs = new Inputs(
                Listing.of(Listing.Root.of(List.of(project.toString())), Forms.ALL, (argument, below) -> false, sink),
                Optional.empty(),
                sink);
        inputs.linkBy(new Linking(inputs, FileTree.ON_DISK, Fixtures.READER, Optional.empty()));
        inputs.read(sink);
        assertThat(found).hasSize(1);
        Plan plan = ComposeForm.FORM
                .plans(ComposeForm.FORM.read(Fixtures.READER, found.get(0).whole(), ""))
                .get("etcd");
        return Stream.concat(
                        plan.invocation().arguments().stream(),
                        plan.invocation().on(plan.image().likeliest()).variables().stream())
                .collect(toMap(Setting::name, Setting::text, (one, other) -> other, TreeMap::new));
    }

    private String any(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private String some(Supplier<String> part, String separator) {
        return IntStream.rangeClosed(0, random.nextInt(3))
                .mapToObj(i -> part.get())
                .collect(joining(separator));
    }

    private String value() {
        return some(
                () -> any(
                        "a",
                        "b-1",
                        "/d",
                        "$$",
                        "$$A",
                        "${A}",
                        "$A.",
                        "${B:-x}",
                        "${B-x}",
                        "${E:-x}",
                        "${E-x}",
                        "${U:-${A}}",
                        "${U-y}",
                        "${A:+z}",
                        "${E:+z}",
                        "${E+z}",
                        "${U+z}",
                        "${A:?no}",
                        "#"),
                "");
    }

    private String flag() {
        return FLAGS.get(random.nextInt(FLAGS.size()));
    }

    private String variable() {
        return Flag.variableOf(flag());
    }

    private String line(String name) {
        return any("", "", "export ")
                + name
                + any("=", "=", " = ", ": ")
                + any(
                        "w" + value(),
                        "w" + value() + " # note",
                        "\"" + value() + any("", " \\\"q\\\"", "\\n", "\\$A", " # in") + "\"",
                        "'" + value() + "'")
                + any("\n", "\n", "\r\n", "\n\n# c\n");
    }

    private String command(String start) {
        Supplier<String> quoted = () -> "--" + flag() + "="
                + any("w" + value(), "\"" + value() + " q\"", "'w" + value() + "'", "a\\ b", "\"a\\\"b\"");
        return any(
                " [" + (start.isEmpty() ? "" : start + ", ") + some(() -> "'--" + flag() + "=w" + value() + "'", ", ")
                        + "]",
                " " + any(">", ">-", "|") + "\n      " + start + " ".repeat(start.isEmpty() ? 0 : 1)
                        + some(quoted, "\n      ") + any("", "", " ; --cors=never", " && --cors=never", " 2>&1"));
    }

    private String settings(String files) {
        List<String> names =
                new ArrayList<>(FLAGS.stream().map(Flag::variableOf).toList());
        Collections.shuffle(names, random);
        String asMap = names.stream()
                .limit(1 + random.nextInt(3))
                .map(name ->
                        "\n      " + name + ": " + any("'" + value() + "'", "w" + value(), "yes", "Off", "12", "true"))
                .collect(joining());
        String tag = files.equals("b.env") ? any("", "", " !override", " !reset") : "";
        return any(
                        "",
                        "    environment:" + tag + asMap + "\n",
                        "    environment:"
                                + names.stream()
                                        .limit(2)
                                        .map(name -> "\n      - " + name + "=w" + value())
                                        .collect(joining())
                                + "\n",
                        "    environment: [ETCD_METRICS]\n")
                + any("", "    env_file: " + any(files, "[" + files + "]", "[{path: ./" + files + "}]") + "\n");
    }

    private Map<String, String> files() {
        Map<String, String> files = new TreeMap<>();
        files.put(
                ".env",
                "A=" + any("one", "'o$e'", "\"t-o\"") + "\nE=\nETCD_METRICS=basic\n"
                        + any(
                                "",
                                line("B")
                                        .replace(" # in", "")
                                        .replace(" \\\"q\\\"", "")
                                        .replace("\\n", "")));
        Stream.of("a.env", "b.env", "base/c.env").forEach(name -> files.put(name, some(() -> line(variable()), "")));
        String image = "    image: quay.io/coreos/etcd:v3.6.5\n";
        files.put(
                "base/common.yaml",
                "services:\n  base:\n" + image + "    command:" + command("etcd") + "\n" + settings("c.env"));
        String start = any(
                "    command:" + command("etcd") + "\n",
                "    entrypoint: /usr/local/bin/etcd\n    command:" + command("") + "\n");
        boolean isExtended = random.nextInt(3) == 0;
        files.put(
                "compose.yaml",
                "x-shared: &shared\n  command: [etcd, --name=merged]\nservices:\n  etcd:\n"
                        + (isExtended
                                ? "    extends: {file: base/common.yaml, service: base}\n" + any("", start)
                                : image + any("", start) + "    <<: *shared\n")
                        + settings("a.env"));
        if (random.nextInt(3) == 0) {
            files.put(
                    "compose.override.yaml",
                    "services:\n  etcd:\n    restart: always\n"
                            + any(
                                    "",
                                    start.contains("entrypoint")
                                            ? ""
                                            : "    entrypoint: []\n    command:" + command("etcd") + "\n")
                            + settings("b.env"));
        }
        Set<String> used =
                Set.of(".env", "compose.yaml", "compose.override.yaml", isExtended ? "base/common.yaml" : "");
        files.keySet()
                .retainAll(files.keySet().stream()
                        .filter(name -> used.contains(name)
                                || used.stream()
                                        .anyMatch(user ->
                                                files.getOrDefault(user, "").contains(name.replace("base/", ""))))
                        .toList());
        return files;
    }
}
