package io.etcdadmission.cli.repository;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.cli.manifest.Manifest;
import io.etcdadmission.cli.manifest.ManifestFile;
import io.etcdadmission.cli.manifest.ManifestSink;
import io.etcdadmission.cli.report.Place;
import io.etcdadmission.cluster.FieldPath;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.StringUtils;

/**
 * A kustomization that has been built, which can trace a value in its output back to the file that wrote it.
 *
 * @param output under the name of the kustomization's file
 * @param builtFrom the folder to which the origins in the output are relative
 * @param levels the kustomization and those that it includes, with the outer ones first
 */
record Overlay(ManifestFile output, Path builtFrom, List<Kustomization> levels) {

    private static final int MOST_ERROR_CHARACTERS = 400;

    /** Builds it with the user's kustomize or kubectl. A failure goes to the sink. */
    static Optional<Overlay> build(
            ManifestFile file, List<Kustomization> levels, Workspace workspace, ManifestSink sink) throws IOException {
        // Origins can be asked for only in a kustomization, so one of ours includes the user's.
        Path wrapper = workspace.newFolder();
        ObjectNode asking = JsonNodeFactory.instance.objectNode();
        asking.putArray("resources")
                .add(wrapper.relativize(realFolderOf(levels.get(0))).toString());
        asking.putArray("buildMetadata").add("originAnnotations");
        Files.writeString(wrapper.resolve(Kustomization.NAMES.get(0)), asking.toString());
        Workspace.Outcome outcome = kustomize(wrapper, workspace);
        if (outcome.isSuccess()) {
            return Optional.of(new Overlay(
                    new ManifestFile(file.name(), file.below(), Optional.of(outcome.output()), file.forms(), false),
                    wrapper,
                    levels));
        }
        // The cause stands last, after warnings and one clause for each level of includes.
        String cause = StringUtils.normalizeSpace(
                        outcome.errors().replaceFirst("(?s).*(?:recursed accumulation of path '[^']*'|Error): ", ""))
                .replace(realFolderOf(levels.get(0)) + "/", "");
        sink.unreadable(
                file.name(),
                0,
                "kustomize cannot build it, so correct it or pass --exclude: "
                        + StringUtils.abbreviateMiddle(cause, " ... ", MOST_ERROR_CHARACTERS));
        return Optional.empty();
    }

    private static Workspace.Outcome kustomize(Path folder, Workspace workspace) throws IOException {
        for (List<String> command : List.of(List.of("kustomize", "build"), List.of("kubectl", "kustomize"))) {
            Optional<Workspace.Outcome> outcome =
                    workspace.run(new ProcessBuilder(command.get(0), command.get(1), folder.toString()));
            if (outcome.isPresent()) {
                return outcome.get();
            }
        }
        throw new RepositoryFailure(
                "--render needs kustomize or kubectl, and neither is on the PATH; install one of them");
    }

    private static Path realFolderOf(Kustomization kustomization) {
        return Uncheck.get(() -> folderOf(kustomization).toRealPath());
    }

    private static Path folderOf(Kustomization kustomization) {
        return requireNonNull(kustomization.file().getParent());
    }

    /** The overlay's folder, as the output shows it. */
    String name() {
        return requireNonNullElse(new File(output.name()).getParent(), ".");
    }

    /** A field's place is the last patch that writes its value, else the object's own file, else the kustomization. */
    Function<FieldPath, Place> placesOf(Manifest manifest) {
        Optional<Path> origin = manifest.origin()
                .map(path -> realFolderOf(levels.get(0))
                        .relativize(builtFrom.resolve(path).normalize()));
        return field -> {
            Trail trail = new Trail(manifest.json(), field);
            return inPatches(trail)
                    .or(() -> origin.flatMap(
                            path -> trail.inSource(folderOf(levels.get(0)).resolve(path))
                                    .filter(Trail.Spot::isAsRendered)
                                    .map(spot -> placeOf(path, spot.line()))))
                    .orElseGet(() -> new Place(output.name(), 1, true));
        };
    }

    private Optional<Place> inPatches(Trail trail) {
        for (Kustomization level : levels) {
            for (int i = level.patches().size() - 1; i >= 0; i--) {
                Kustomization.Patch patch = level.patches().get(i);
                Optional<Integer> line = trail.inPatch(patch);
                if (line.isPresent()) {
                    return Optional.of(placeOf(folderOf(levels.get(0)).relativize(patch.file()), line.get()));
                }
            }
        }
        return Optional.empty();
    }

    private Place placeOf(Path fromOverlay, int line) {
        return new Place(
                Path.of(output.name()).resolveSibling(fromOverlay).normalize().toString(), line, true);
    }
}
