package io.etcdadmission.source.helm;

import static io.etcdadmission.text.UserText.quoted;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.etcdadmission.source.repository.RepositoryFolder;
import io.etcdadmission.source.repository.Workspace;
import io.etcdadmission.text.Names;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Fetches charts, each once, and copies them with their dependencies to where helm may read them. */
final class Charts {
    static final String FILE = "Chart.yaml";

    private static final Pattern SCHEME = Pattern.compile("(?s)(?:https?|oci)://.+");
    private static final Pattern NAME = Pattern.compile("(?:\\w[\\w./-]*+)?");
    private static final int MOST_FILES = 20_000;
    private static final int DEEPEST = 5;

    /**
     * Where a chart is.
     *
     * @param name empty if the URL includes it
     */
    record Address(String url, String name, String version, boolean isPlainHttp) {}

    /** A chart that is ready to be rendered. Two with one digest are the same. */
    record Copy(Path folder, String digest) {}

    private final HelmProgram helm;
    private final Once<Address, RepositoryFolder> fetched = new Once<>();
    private final Once<List<Object>, Copy> copies = new Once<>();

    Charts(HelmProgram helm) {
        this.helm = helm;
    }

    RepositoryFolder fetch(Address address) {
        return fetched.get(address, () -> pull(address));
    }

    private RepositoryFolder pull(Address address) throws IOException {
        boolean isOci = address.url.startsWith("oci://");
        if (!SCHEME.matcher(address.url).matches()
                || !NAME.matcher(address.name).matches()
                || (!isOci && address.name.isEmpty())) {
            throw Unrendered.outOfReach(
                    "charts are fetched only by their names, over HTTP or from a registry",
                    "pipe the output of helm template to check");
        }
        Path folder = helm.workspace().newFolder();
        List<String> arguments = new ArrayList<>(List.of(
                "pull",
                "--untar",
                "--untardir=" + folder,
                "--version=" + address.version,
                "--plain-http=" + address.isPlainHttp));
        arguments.addAll(
                isOci
                        ? List.of(
                                "--",
                                StringUtils.stripEnd(StringUtils.stripEnd(address.url, "/") + "/" + address.name, "/"))
                        : List.of("--repo=" + address.url, "--", address.name));
        Workspace.Outcome outcome = helm.run(arguments);
        return RepositoryFolder.alone(folder).names().stream()
                .map(name -> RepositoryFolder.alone(folder.resolve(name)))
                .filter(chart -> outcome.isSuccess() && chart.find(FILE).isPresent())
                .findFirst()
                .orElseThrow(() -> Unrendered.outOfReach(
                        "its chart cannot be fetched (" + HelmProgram.causeIn(outcome) + ")",
                        "check the chart's address and version, and log in with helm if it is private"));
    }

    Copy copyOf(HelmRelease release) {
        return copies.get(List.of(release.chart.path(), release.dropsChartValues), () -> {
            Path folder = helm.workspace().newFolder();
            Map<String, Path> files = new TreeMap<>();
            addChart(release.chart, "", files, 0);
            if (release.dropsChartValues) {
                files.remove("values.yaml");
            }
            Hasher digest = Hashing.sha256().newHasher();
            for (Map.Entry<String, Path> file : files.entrySet()) {
                Path target = folder.resolve(file.getKey());
                helm.workspace()
                        .write(() -> Files.copy(
                                file.getValue(),
                                Files.createDirectories(requireNonNull(target.getParent()))
                                        .resolve(target.getFileName())));
                digest.putUnencodedChars(file.getKey())
                        .putLong(Files.size(target))
                        .putBytes(Files.readAllBytes(target));
            }
            return new Copy(folder, digest.hash().toString());
        });
    }

    private void addChart(RepositoryFolder chart, String prefix, Map<String, Path> files, int depth) {
        addFiles(chart, prefix, files);
        List<String> vendored =
                chart.folder("charts").map(RepositoryFolder::names).orElse(List.of());
        Function<List<String>, List<JsonNode>> listedIn = names -> names.stream()
                .flatMap(name -> chart.document(name).stream())
                .flatMap(file -> file.json().path("dependencies").valueStream())
                .toList();
        // The lock file comes first, as it has the exact versions.
        Set<String> seen = new HashSet<>();
        for (JsonNode dependency :
                listedIn.apply(List.of("Chart.lock", "requirements.lock", FILE, "requirements.yaml"))) {
            String name = dependency.path("name").asText();
            String url = dependency.path("repository").asText("");
            if (seen.add(name)
                    && Names.isDnsLabel(name.replace('_', '-').toLowerCase(Locale.ROOT))
                    && !url.isEmpty()
                    && depth < DEEPEST
                    && vendored.stream().noneMatch(file -> file.matches(Pattern.quote(name) + "(?:-v?\\d.*\\.tgz)?"))) {
                RepositoryFolder needed = url.startsWith("file://")
                        ? chart.folder(url.substring("file://".length()))
                                .orElseThrow(() -> Unrendered.broken(
                                        "the dependency " + quoted(name) + " is not in the repository",
                                        "correct its path"))
                        : fetch(new Address(
                                url, name, dependency.path("version").asText(""), false));
                addChart(needed, prefix + "charts/" + name + "/", files, depth + 1);
            }
        }
    }

    /** helm follows links wherever they lead, so it only ever gets a copy. */
    private static void addFiles(RepositoryFolder folder, String prefix, Map<String, Path> files) {
        for (String name : folder.names()) {
            if (files.size() > MOST_FILES || StringUtils.countMatches(prefix, '/') > 4 * DEEPEST) {
                throw Unrendered.broken(
                        "its chart has more than " + MOST_FILES + " files, or links in a circle",
                        "move it to a folder of its own");
            }
            folder.folder(name).ifPresent(inner -> addFiles(inner, prefix + name + "/", files));
            folder.find(name).filter(Files::isRegularFile).ifPresent(file -> files.put(prefix + name, file));
        }
    }
}
