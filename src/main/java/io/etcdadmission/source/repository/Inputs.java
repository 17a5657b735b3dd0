package io.etcdadmission.source.repository;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.etcdadmission.forms.workload.WorkloadForm;
import io.etcdadmission.report.Place;
import io.etcdadmission.report.Remark;
import io.etcdadmission.source.Linker;
import io.etcdadmission.source.Manifest;
import io.etcdadmission.source.ManifestFile;
import io.etcdadmission.source.ManifestSink;
import io.etcdadmission.source.Manifests;
import io.etcdadmission.source.UnreadEtcd;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.Uncheck;

/** The files of a run that are worth reading, with overlays in place of their parts if they are to be rendered. */
public final class Inputs {

    /** How a file takes part in what is applied. */
    public enum Role {
        /** A file or a kustomization that no kustomization includes. */
        TOP_LEVEL,
        /** A kustomization that includes another, and is included itself. */
        INCLUDED_OVERLAY,
        /** An included kustomization that includes only files. */
        BASE,
        /** A file that a kustomization includes. */
        PART,
        /** A file beside a kustomization that leaves it out. */
        UNLISTED
    }

    private final Map<String, ManifestFile> files = new LinkedHashMap<>();
    private final Map<String, ManifestFile> included = new LinkedHashMap<>();
    private final Map<String, Role> roles = new HashMap<>();
    private final Map<String, Overlay> overlays = new HashMap<>();
    private final Set<String> unbuilt = new HashSet<>();
    private final Set<Remark> notes = new LinkedHashSet<>();
    private final PipedSources piped = new PipedSources();
    private final FolderLayout layout;
    private final Map<Path, Chart> charts = new LinkedHashMap<>();
    private final List<Path> paths;
    private final Optional<Kustomize> kustomize;
    private int skipped;
    private final Map<String, ManifestFile> asListed = new HashMap<>();
    private Linker linker = Linker.NONE;

    /**
     * Sorts the files, and builds the top-level overlays.
     *
     * @param kustomize empty if overlays are not to be built
     * @param sink learns of the files that cannot be read or built
     */
    public Inputs(List<ManifestFile> listed, Optional<Kustomize> kustomize, ManifestSink sink) {
        this.kustomize = kustomize;
        layout = new FolderLayout(listed);
        listed.forEach(file -> asListed.put(file.name(), file));
        paths = listed.stream()
                .filter(ManifestFile::isRegular)
                .map(FolderLayout::pathOf)
                .toList();
        List<Kustomization> found = listed.stream()
                .filter(file -> kustomize.isPresent() && file.isRegular())
                .flatMap(file -> layout.kustomizationOf(FolderLayout.pathOf(file)).stream())
                .toList();
        Set<Path> parts = includedBy(found, layout);
        Set<Path> folders = found.stream().map(Kustomization::folder).collect(toSet());
        Manifests.visit(listed, sink, file -> {
            if (!file.isRegular()) {
                files.put(file.name(), file);
            } else if (parts.contains(FolderLayout.pathOf(file))) {
                included.put(file.name(), file);
                roles.put(file.name(), roleOfIncluded(levelsOf(file)));
            } else if (!skips(file, layout)) {
                List<Kustomization> levels = levelsOf(file);
                if (levels.isEmpty()) {
                    files.put(file.name(), file);
                    if (folders.contains(FolderLayout.pathOf(file).getParent())) {
                        roles.put(file.name(), Role.UNLISTED);
                    }
                } else {
                    kustomize.orElseThrow().build(file, levels, sink).ifPresent(built -> {
                        overlays.put(file.name(), built);
                        files.put(file.name(), built.output());
                    });
                }
            }
        });
    }

    /** The file's kustomization and all that it includes, or nothing if the file is not to be built. */
    private List<Kustomization> levelsOf(ManifestFile file) {
        return layout.kustomizationOf(FolderLayout.pathOf(file))
                .filter(found -> kustomize.isPresent() && !found.isComponent())
                .map(layout::withIncluded)
                .orElse(List.of());
    }

    private static Role roleOfIncluded(List<Kustomization> levels) {
        if (levels.isEmpty()) {
            return Role.PART;
        }
        return levels.stream().skip(1).allMatch(Kustomization::isComponent) ? Role.BASE : Role.INCLUDED_OVERLAY;
    }

    /** The files that reach the output of some kustomization, and so are not judged by themselves. */
    private static Set<Path> includedBy(List<Kustomization> kustomizations, FolderLayout layout) {
        Set<Path> included = new HashSet<>();
        kustomizations.stream().filter(found -> !found.isComponent()).forEach(outer -> {
            for (Kustomization level : layout.withIncluded(outer)) {
                included.addAll(level.parts());
                level.patches().forEach(patch -> included.add(patch.file()));
                // Kustomizations that include each other are still built, so that kustomize reports the cycle.
                if (!layout.withIncluded(level).contains(outer)) {
                    included.add(level.file());
                }
            }
        });
        return included;
    }

    private boolean skips(ManifestFile file, FolderLayout layout) throws IOException {
        Path path = FolderLayout.pathOf(file);
        Optional<Path> chart = layout.chartOfTemplate(path);
        if (chart.isPresent()) {
            Chart found = addChart(file, chart.get());
            return isRendered(found)
                    || skip(found.name(), "this chart's templates are skipped; check them with --render");
        }
        if (path.endsWith(Chart.FILE)) {
            addChart(file, requireNonNull(path.getParent()));
        }
        return layout.isOnlyAPatch(path)
                && skip(
                        file.name(),
                        "this is a kustomize patch, so it is skipped; check --render judges the overlay that it is part of");
    }

    private Chart addChart(ManifestFile file, Path folder) {
        Path shown = Path.of(file.name())
                .resolve(FolderLayout.pathOf(file).relativize(folder))
                .resolve(Chart.FILE)
                .normalize();
        Chart chart = new Chart(folder, shown.toString());
        if (file.forms().contains(WorkloadForm.POD)) {
            charts.putIfAbsent(folder, chart);
        }
        return chart;
    }

    private boolean isRendered(Chart chart) {
        return kustomize.isPresent() && asListed.containsKey(chart.name());
    }

    /** The Helm charts that run etcd, and that are not to be rendered. */
    public List<UnreadEtcd> unreadCharts() {
        return charts.values().stream()
                .filter(chart -> !isRendered(chart))
                .flatMap(chart -> Uncheck.get(() -> chart.asUnread(paths)).stream())
                .toList();
    }

    /** The etcd of the chart in a folder, for when that cannot be rendered. */
    public Optional<UnreadEtcd> etcdOfChart(RepositoryFolder folder) {
        return Uncheck.get(() ->
                new Chart(folder.path(), folder.shown().resolve(Chart.FILE).toString()).asUnread(paths));
    }

    /** From now on, what is read goes through the linker. */
    public void linkBy(Linker other) {
        linker = other;
    }

    /** The files that {@link #read} reads, without the linker. */
    public List<ManifestFile> unlinked() {
        return List.copyOf(files.values());
    }

    /** The file of this name, or the output of an overlay, without the linker. */
    public Optional<ManifestFile> unlinked(String name) {
        return Optional.ofNullable(overlays.get(name)).map(Overlay::output).or(() -> named(name));
    }

    /** The folder that a file, or an overlay's kustomization, is written in. Empty for a pipe. */
    public Optional<RepositoryFolder> folderOf(String name, FileTree tree) {
        return Optional.ofNullable(asListed.get(name))
                .filter(ManifestFile::isRegular)
                .map(file -> Uncheck.get(() -> tree.folderOf(file)));
    }

    /** The kustomizations that an overlay is built from, outermost first, as paths from its folder. */
    public List<String> kustomizationsOf(String name) {
        Overlay overlay = overlays.get(name);
        return overlay == null
                ? List.of()
                : overlay.levels().stream()
                        .map(level -> overlay.levels()
                                .get(0)
                                .folder()
                                .relativize(level.file())
                                .toString())
                        .toList();
    }

    List<Path> paths() {
        return paths;
    }

    private boolean skip(String file, String message) {
        skipped++;
        notes.add(Remark.onTheRun(Remark.Level.NOTE, new Place(file, 0, true), message));
        return true;
    }

    /** Says what is skipped, and how to check it. */
    public List<Remark> notes() {
        return List.copyOf(notes);
    }

    public int skippedFiles() {
        return skipped;
    }

    public void read(ManifestSink sink) {
        visit(sink, file -> file.stream(sink));
    }

    public void visit(ManifestSink sink, IOConsumer<ManifestFile> reader) {
        Manifests.visit(unlinked(), sink, file -> reader.accept(file.linkedBy(linker)));
    }

    /** Builds and reads the kustomizations that others include. One that cannot be built alone is only a fragment. */
    public void readIncludedKustomizations(ManifestSink sink) throws IOException {
        for (ManifestFile file : included.values()) {
            if (roleOf(file.name()) != Role.PART) {
                Optional<Overlay> built = kustomize.orElseThrow().buildIfWhole(file, levelsOf(file));
                built.ifPresentOrElse(overlay -> overlays.put(file.name(), overlay), () -> unbuilt.add(file.name()));
                readIncluded(file.name(), sink);
            }
        }
    }

    /** Reads the files that a kustomization includes here, and that stand alone in the other revision. */
    public void readPartsThatStandAloneIn(Inputs other, ManifestSink sink) {
        included.keySet().stream()
                .filter(file -> roleOf(file) == Role.PART && other.files.containsKey(file))
                .forEach(file -> readIncluded(file, sink));
    }

    /** Reads an included file, or the output of an included kustomization that has been built. */
    public void readIncluded(String name, ManifestSink sink) {
        if (!unbuilt.contains(name)) {
            Overlay built = overlays.get(name);
            ManifestFile source = built == null ? requireNonNull(included.get(name)) : built.output();
            Manifests.visit(List.of(source.linkedBy(linker)), sink, file -> file.stream(sink));
        }
    }

    public Role roleOf(String file) {
        return roles.getOrDefault(file, Role.TOP_LEVEL);
    }

    /** Whether the file is an included kustomization that cannot be built alone. */
    public boolean isFragment(String file) {
        return unbuilt.contains(file);
    }

    /** Whether a kustomization that has been built includes another, or a file, at any depth. */
    public boolean includes(String kustomization, String other) {
        Overlay outer = overlays.get(kustomization);
        ManifestFile inner = included.get(other);
        if (outer == null || inner == null) {
            return false;
        }
        Path path = FolderLayout.pathOf(inner);
        return outer.levels().stream()
                .anyMatch(level -> level.file().equals(path) || level.parts().contains(path));
    }

    /** Where the text is that stands for this file. */
    public Optional<Path> pathOf(String file) {
        return named(file).flatMap(ManifestFile::path);
    }

    private Optional<ManifestFile> named(String file) {
        return Optional.ofNullable(files.getOrDefault(file, included.get(file)));
    }

    /** See {@link ManifestFile#below}. */
    public String belowArgument(String file) {
        return named(file).map(ManifestFile::below).orElse("");
    }

    /** The folder of the overlay whose output this file is, or empty. */
    public String overlayOf(String file) {
        return Optional.ofNullable(overlays.get(file)).map(Overlay::name).orElse("");
    }

    /** Returns the manifest as it would be applied, with the places that its fields were written in. */
    public Manifest traced(Manifest manifest) {
        Overlay overlay = overlays.get(manifest.file());
        if (overlay != null) {
            manifest.dropOriginAnnotation();
            return manifest.tracedBy(overlay.placesOf(manifest), Manifest.RENDERED);
        }
        return Optional.of(manifest)
                .filter(any -> manifest.isRendered()
                        && !named(manifest.file()).orElseThrow().isRegular())
                .flatMap(piped::placesOf)
                .map(places -> manifest.tracedBy(places, Manifest.RENDERED))
                .orElse(manifest);
    }

    /** The lines of an overlay's output are in no file that the user has. */
    public Place placeOfError(String file, int line) {
        return Manifests.placeOf(file, overlays.containsKey(file) ? 0 : line);
    }
}
