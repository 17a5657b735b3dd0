package io.etcdadmission.source.repository;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.repair.Patch;
import io.etcdadmission.source.Manifest;
import io.etcdadmission.source.ManifestStream;
import io.etcdadmission.source.Manifests;
import io.etcdadmission.yaml.Located;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Finds the overlays that an edit of their base would break. */
public final class OverlayPatches {
    private static final Set<String> NEVER_SEARCHED = Set.of(".git", "node_modules");
    private static final int DEPTH_OUTSIDE_GIT = 4;
    private static final long LARGEST_FILE = 1 << 20;

    private final boolean searchesAround;
    private final FolderLayout layout = new FolderLayout(List.of());
    private final Map<Path, List<Customization>> byRoot = new HashMap<>();
    private List<Path> listed = List.of();
    private @Nullable List<Customization> amongListed;

    /** With {@code searchesAround} it looks through the whole repository, which only a command that writes has time for. */
    public OverlayPatches(boolean searchesAround) {
        this.searchesAround = searchesAround;
    }

    public void searchAmong(Inputs inputs) {
        listed = inputs.paths();
    }

    /** Why the patch must not be made in the manifest's file, in words that follow "as". */
    public Optional<String> obstacleTo(Manifest manifest, Patch patch) {
        if (manifest.file().equals(Manifests.STDIN)
                || manifest.isRendered()
                || manifest.form().kind().version().isEmpty()) {
            return Optional.empty();
        }
        Path file = Path.of(manifest.file()).toAbsolutePath().normalize();
        if (amongListed == null) {
            amongListed = listed.stream()
                    .flatMap(path -> ofKustomization(path).stream())
                    .toList();
        }
        return Stream.concat(amongListed.stream(), searchesAround ? around(file).stream() : Stream.empty())
                .filter(overlay -> overlay.reaches().test(file))
                .flatMap(overlay -> overlay.obstacleTo(manifest.whole(), patch).stream())
                .findFirst();
    }

    private List<Customization> ofKustomization(Path file) {
        Kustomization own = layout.kustomizationOf(file)
                .filter(found -> !found.isComponent())
                .orElse(null);
        if (own == null) {
            return List.of();
        }
        Predicate<Path> reaches = partsOf(own)::contains;
        return layout.withIncluded(own).stream()
                .filter(level -> level.equals(own) || level.isComponent())
                .flatMap(level ->
                        documentsOf(level.file()).limit(1).map(json -> new Customization(level.file(), json, reaches)))
                .toList();
    }

    private Set<Path> partsOf(Kustomization outermost) {
        return layout.withIncluded(outermost).stream()
                .flatMap(level -> level.parts().stream())
                .collect(toSet());
    }

    /** Without Git, an overlay is taken to lie beside its base's folder. */
    private List<Customization> around(Path file) {
        Path folder = requireNonNull(file.getParent());
        Optional<Path> repository = Git.rootAround(folder);
        if (repository.isPresent()) {
            return byRoot.computeIfAbsent(repository.get(), root -> search(root, root, Integer.MAX_VALUE));
        }
        return Kustomization.in(folder).isEmpty()
                ? List.of()
                : byRoot.computeIfAbsent(
                        requireNonNullElse(folder.getParent(), folder), root -> search(root, root, DEPTH_OUTSIDE_GIT));
    }

    private List<Customization> search(Path root, Path folder, int depth) {
        List<Customization> found = new ArrayList<>();
        for (File entry : requireNonNullElse(folder.toFile().listFiles(), new File[0])) {
            Path path = entry.toPath();
            if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)
                    && depth > 0
                    && !NEVER_SEARCHED.contains(entry.getName())) {
                found.addAll(search(root, path, depth - 1));
            } else if (FilenameUtils.isExtension(entry.getName(), "yaml", "yml", "")
                    && entry.isFile()
                    && entry.length() < LARGEST_FILE) {
                found.addAll(Kustomization.NAMES.contains(entry.getName()) ? ofKustomization(path) : List.of());
                found.addAll(ofGitOps(root, path));
            }
        }
        return found;
    }

    /** Flux's Kustomization and Argo CD's Application can patch the folder that they name. */
    private List<Customization> ofGitOps(Path root, Path file) {
        String text =
                Files.isReadable(file) ? Uncheck.get(() -> Files.readString(file, StandardCharsets.ISO_8859_1)) : "";
        if (!text.contains("fluxcd.io/") && !text.contains("argoproj.io/")) {
            return List.of();
        }
        return documentsOf(file)
                .flatMap(object -> object.path("spec").findParents("path").stream())
                .map(source -> {
                    Path folder = root.resolve(
                                    StringUtils.stripStart(source.get("path").asText(), "/"))
                            .normalize();
                    Set<Path> parts =
                            Kustomization.in(folder).map(this::partsOf).orElse(Set.of());
                    return new Customization(
                            file,
                            source.has("kustomize") ? source.get("kustomize") : source,
                            other -> other.startsWith(folder) || parts.contains(other));
                })
                .toList();
    }

    static Stream<JsonNode> documentsOf(Path file) {
        return ManifestStream.documentsOf(file).stream().map(Located::json);
    }
}
