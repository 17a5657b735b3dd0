package io.etcdadmission.source.repository;

import static java.util.Objects.requireNonNull;

import io.etcdadmission.source.ManifestFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What the folders around some files say about them: which are patches, parts of an overlay, or Helm templates. */
final class FolderLayout {
    private final Map<Path, Optional<Kustomization>> kustomizations = new HashMap<>();
    private final Map<Path, Boolean> charts = new HashMap<>();
    private final Set<Path> patches = new HashSet<>();
    private final Set<Path> resources = new HashSet<>();

    FolderLayout(List<ManifestFile> files) {
        files.stream()
                .filter(ManifestFile::isRegular)
                .map(FolderLayout::pathOf)
                .flatMap(FolderLayout::foldersAbove)
                .distinct()
                .flatMap(folder -> kustomizationIn(folder).stream())
                .forEach(found -> {
                    found.patches().forEach(patch -> patches.add(patch.file()));
                    resources.addAll(found.parts());
                });
    }

    static Path pathOf(ManifestFile file) {
        return file.path().orElseThrow().toAbsolutePath().normalize();
    }

    private static Stream<Path> foldersAbove(Path file) {
        return Stream.iterate(file.getParent(), Objects::nonNull, Path::getParent);
    }

    private Optional<Kustomization> kustomizationIn(Path folder) {
        return kustomizations.computeIfAbsent(folder, Kustomization::in);
    }

    /** The kustomization that this very file holds. */
    Optional<Kustomization> kustomizationOf(Path file) {
        return kustomizationIn(requireNonNull(file.getParent()))
                .filter(found -> found.file().equals(file));
    }

    boolean isOnlyAPatch(Path file) {
        return patches.contains(file) && !resources.contains(file);
    }

    /** Returns a kustomization and all that it includes, with the outer ones first. */
    List<Kustomization> withIncluded(Kustomization outermost) {
        List<Kustomization> all = new ArrayList<>(List.of(outermost));
        for (int i = 0; i < all.size(); i++) {
            all.get(i).parts().stream()
                    .flatMap(part -> kustomizationIn(part).stream())
                    .filter(found -> !all.contains(found))
                    .forEach(all::add);
        }
        return all;
    }

    /** Returns the chart's folder, if the file is among its templates and needs rendering. */
    Optional<Path> chartOfTemplate(Path file) throws IOException {
        Optional<Path> chart = foldersAbove(file)
                .filter(folder -> folder.endsWith("templates"))
                .map(Path::getParent)
                .filter(folder ->
                        charts.computeIfAbsent(folder, any -> Files.isRegularFile(folder.resolve("Chart.yaml"))))
                .findFirst();
        return chart.isPresent()
                        && Files.readString(file, StandardCharsets.ISO_8859_1).contains("{{")
                ? chart
                : Optional.empty();
    }
}
