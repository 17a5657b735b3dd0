package io.etcdadmission.source.repository;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.etcdadmission.etcd.plan.UnseenSettings;
import io.etcdadmission.source.EtcdMentions;
import io.etcdadmission.source.UnreadEtcd;
import io.etcdadmission.source.UnreadObjects;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A Helm chart's folder.
 *
 * @param name how a report names its Chart.yaml
 */
record Chart(Path folder, String name) {
    static final String FILE = "Chart.yaml";
    private static final Pattern DEFINES_THE_KIND = Pattern.compile("(?m)^kind: *CustomResourceDefinition");

    /** Empty unless the chart runs etcd. The files are those of the run, which leaves out what Git ignores. */
    Optional<UnreadEtcd> asUnread(List<Path> files) throws IOException {
        Path templates = folder.resolve("templates");
        Set<Path> own = new TreeSet<>();
        files.stream().filter(file -> file.startsWith(folder)).forEach(own::add);
        if (Files.isDirectory(templates)) {
            try (Stream<Path> all = Files.walk(templates)) {
                all.filter(Files::isRegularFile).forEach(own::add);
            }
        }
        boolean runsEtcd = isOrIncludesEtcd();
        StringBuilder digests = new StringBuilder();
        for (Path file : own) {
            String text = Files.readString(file, StandardCharsets.ISO_8859_1);
            digests.append(folder.relativize(file)).append(UnreadEtcd.digestOf(text));
            runsEtcd = runsEtcd || (file.startsWith(templates) && startsEtcd(file, text));
        }
        UnseenSettings reason =
                new UnseenSettings("this chart runs etcd, and has not been rendered", "pass --render to check");
        return runsEtcd ? Optional.of(UnreadEtcd.ofText(name, digests.toString(), reason)) : Optional.empty();
    }

    private static boolean startsEtcd(Path file, String text) {
        return !file.endsWith("NOTES.txt")
                && text.contains("{{")
                && EtcdMentions.areOfAServerIn(text)
                && !DEFINES_THE_KIND.matcher(text).find();
    }

    private boolean isOrIncludesEtcd() {
        JsonNode chart = documentOf(FILE);
        JsonNode values = documentOf("values.yaml");
        return UnreadObjects.isEtcdChart(chart.path("name").asText())
                || Stream.of(chart, documentOf("requirements.yaml"))
                        .flatMap(file -> file.path("dependencies").valueStream())
                        .anyMatch(dependency -> UnreadObjects.isEtcdChart(
                                        dependency.path("name").asText())
                                && values.at("/"
                                                + dependency
                                                        .path("condition")
                                                        .asText()
                                                        .replace('.', '/'))
                                        .asBoolean(true));
    }

    private JsonNode documentOf(String file) {
        return OverlayPatches.documentsOf(folder.resolve(file)).findFirst().orElse(MissingNode.getInstance());
    }
}
