package io.etcdadmission.source.repository;

import static java.util.Objects.requireNonNullElse;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.report.Place;
import io.etcdadmission.source.Manifest;
import io.etcdadmission.source.ManifestStream;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/**
 * Finds the files behind rendered text that comes through a pipe. Helm names a template from its chart's name, and
 * kustomize a file from its overlay's folder. The pipe tells neither folder, so this searches the current one.
 */
final class PipedSources {

    private static final int MOST_ENTRIES = 50_000;

    private final Map<String, Optional<Path>> found = new HashMap<>();
    private @Nullable List<Path> files;

    /** Empty for a manifest that names no source. */
    Optional<Function<FieldPath, Place>> placesOf(Manifest manifest) {
        boolean isOfHelm = manifest.template().isPresent();
        return manifest.template().or(manifest::origin).map(stated -> {
            Optional<Path> file = found.computeIfAbsent(stated, any -> find(stated, isOfHelm));
            return field -> file.map(path -> new Place(
                            path.toString(), lineOf(new FieldLocator(manifest.json(), field), path, isOfHelm), true))
                    .orElseGet(() -> new Place(stated, 0, true));
        });
    }

    private static int lineOf(FieldLocator locator, Path file, boolean isOfHelm) {
        return isOfHelm
                ? locator.inTemplate(Uncheck.get(() -> Files.readAllLines(file, StandardCharsets.ISO_8859_1)))
                : locator.inSource(file).map(FieldLocator.Spot::line).orElse(1);
    }

    private Optional<Path> find(String stated, boolean isOfHelm) {
        String ending = stated.replaceFirst("^(?:\\.\\.?/)+", "");
        Optional<Path> named = only(file -> ("/" + file).endsWith("/" + ending));
        if (named.isPresent() || !isOfHelm) {
            return named;
        }
        // A chart's folder need not have the chart's name.
        String[] chartAndRest = ending.split("/", 2);
        return only(file -> ("/" + file).endsWith("/" + chartAndRest[1])
                && ManifestStream.documentsOf(
                                Path.of(Strings.CS.removeEnd(file.toString(), chartAndRest[1]) + "Chart.yaml"))
                        .stream()
                        .anyMatch(chart -> chart.text("name").equals(chartAndRest[0])));
    }

    private Optional<Path> only(Predicate<Path> wanted) {
        if (files == null) {
            files = nearestFiles();
        }
        List<Path> matching = files.stream().filter(wanted).toList();
        return matching.size() == 1 ? Optional.of(matching.get(0)) : Optional.empty();
    }

    /** Goes level by level, so that the limit cuts off only the deepest folders. */
    private static List<Path> nearestFiles() {
        List<File> entries = new ArrayList<>(List.of(new File(".")));
        for (int i = 0; i < entries.size() && entries.size() < MOST_ENTRIES; i++) {
            File entry = entries.get(i);
            if (!entry.getName().equals(".git") && !FileUtils.isSymlink(entry)) {
                entries.addAll(List.of(requireNonNullElse(entry.listFiles(File::canRead), new File[0])));
            }
        }
        return entries.stream()
                .filter(File::isFile)
                .map(file -> file.toPath().normalize())
                .toList();
    }
}
