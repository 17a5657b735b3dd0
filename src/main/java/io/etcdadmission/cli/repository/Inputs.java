package io.etcdadmission.cli.repository;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.cli.manifest.Manifest;
import io.etcdadmission.cli.manifest.ManifestFile;
import io.etcdadmission.cli.manifest.ManifestSink;
import io.etcdadmission.cli.manifest.Manifests;
import io.etcdadmission.cli.report.Place;
import io.etcdadmission.cli.report.Remark;
import io.etcdadmission.cluster.FieldPath;
import io.etcdadmission.compatibility.Internal;
import io.etcdadmission.text.UserText;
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
import java.util.function.Function;
import org.apache.commons.io.function.IOConsumer;

/** The files of a run that are worth reading, with overlays in place of their parts if they are to be rendered. */
@Internal
public final class Inputs {

    private final Map<String, ManifestFile> files = new LinkedHashMap<>();
    private final Map<String, Overlay> overlays = new HashMap<>();
    private final Set<Remark> notes = new LinkedHashSet<>();
    private final PipedSources piped = new PipedSources();
    private int skipped;

    /**
     * Sorts the files, and builds the overlays.
     *
     * @param renderer empty if overlays are not to be built
     * @param sink learns of the files that cannot be read or built
     */
    public Inputs(List<ManifestFile> listed, Optional<Workspace> renderer, ManifestSink sink) {
        Layout layout = new Layout(listed);
        Set<Path> included = renderer.isPresent() ? includedBy(listed, layout) : Set.of();
        Manifests.visit(listed, sink, file -> {
            if (!file.isRegular()) {
                files.put(file.name(), file);
            } else if (!included.contains(Layout.pathOf(file)) && !skips(file, layout)) {
                Optional<Kustomization> overlay =
                        layout.kustomizationOf(Layout.pathOf(file)).filter(found -> !found.isComponent());
                if (renderer.isPresent() && overlay.isPresent()) {
                    Overlay.build(file, layout.withIncluded(overlay.get()), renderer.get(), sink)
                            .ifPresent(built -> {
                                overlays.put(file.name(), built);
                                files.put(file.name(), built.output());
                            });
                } else {
                    files.put(file.name(), file);
                }
            }
        });
    }

    /** The files that reach the output of some kustomization, and so are not judged by themselves. */
    private static Set<Path> includedBy(List<ManifestFile> listed, Layout layout) {
        Set<Path> included = new HashSet<>();
        listed.stream()
                .filter(ManifestFile::isRegular)
                .flatMap(file -> layout.kustomizationOf(Layout.pathOf(file)).stream())
                .filter(found -> !found.isComponent())
                .forEach(outer -> {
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

    private boolean skips(ManifestFile file, Layout layout) throws IOException {
        Path path = Layout.pathOf(file);
        Optional<Path> chart = layout.chartOfTemplate(path);
        if (chart.isPresent()) {
            Path shown =
                    Path.of(file.name()).resolve(path.relativize(chart.get())).normalize();
            return skip(
                    shown.resolve("Chart.yaml").toString(),
                    "this chart's templates are skipped; check them with helm template "
                            + UserText.oneLine(
                                    UserText.forShell(shown.toString().isEmpty() ? "." : shown.toString()))
                            + " | etcd-admission check -");
        }
        return layout.isOnlyAPatch(path)
                && skip(
                        file.name(),
                        "this is a kustomize patch, so it is skipped; check --render judges the overlay that it is part of");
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
        Manifests.visit(List.copyOf(files.values()), sink, reader);
    }

    /** See {@link ManifestFile#below}. */
    public String belowArgument(String file) {
        return Optional.ofNullable(files.get(file)).map(ManifestFile::below).orElse("");
    }

    /** Returns the object as it would be applied. */
    public ObjectNode objectOf(Manifest manifest) {
        if (overlays.containsKey(manifest.file())) {
            manifest.dropOriginAnnotation();
        }
        return manifest.json();
    }

    /** The folder of the overlay whose output this file is, or empty. */
    public String overlayOf(String file) {
        return Optional.ofNullable(overlays.get(file)).map(Overlay::name).orElse("");
    }

    /** Tells where each of the manifest's fields was written. */
    public Function<FieldPath, Place> placesOf(Manifest manifest) {
        String file = manifest.file();
        Overlay overlay = overlays.get(file);
        if (overlay != null) {
            return overlay.placesOf(manifest);
        }
        return Optional.of(manifest)
                .filter(any -> manifest.isRendered()
                        && !requireNonNull(files.get(file)).isRegular())
                .flatMap(piped::placesOf)
                .orElse(field -> placeOf(file, manifest.lineOf(field)));
    }

    /** The lines of an overlay's output are in no file that the user has. */
    public Place placeOfError(String file, int line) {
        return placeOf(file, overlays.containsKey(file) ? 0 : line);
    }

    public static Place placeOf(String file, int line) {
        return new Place(file, line, !file.equals(Manifests.STDIN));
    }
}
