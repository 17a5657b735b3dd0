package io.etcdadmission.source.repository;

import static java.util.Objects.requireNonNullElse;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.report.Place;
import io.etcdadmission.source.Manifest;
import io.etcdadmission.source.ManifestFile;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.io.function.Uncheck;

/**
 * A kustomization that has been built, which can trace a value in its output back to the file that wrote it.
 *
 * @param output under the name of the kustomization's file
 * @param builtFrom the folder to which the origins in the output are relative
 * @param levels the kustomization and those that it includes, with the outer ones first
 */
record Overlay(ManifestFile output, Path builtFrom, List<Kustomization> levels) {

    private Path folder() {
        return levels.get(0).folder();
    }

    /** The overlay's folder, as the output shows it. */
    String name() {
        return requireNonNullElse(new File(output.name()).getParent(), ".");
    }

    /** A field's place is the last patch that writes its value, else the object's own file, else the kustomization. */
    Function<FieldPath, Place> placesOf(Manifest manifest) {
        return field -> {
            Optional<Path> origin = manifest.origin()
                    .map(path -> Uncheck.get(() -> folder().toRealPath())
                            .relativize(builtFrom.resolve(path).normalize()));
            FieldLocator locator = new FieldLocator(manifest.json(), field);
            return inPatches(locator)
                    .or(() -> origin.flatMap(path -> locator.inSource(folder().resolve(path))
                            .filter(FieldLocator.Spot::isAsRendered)
                            .map(spot -> placeOf(path, spot.line()))))
                    .orElseGet(() -> new Place(output.name(), 1, true));
        };
    }

    private Optional<Place> inPatches(FieldLocator locator) {
        for (Kustomization level : levels) {
            for (int i = level.patches().size() - 1; i >= 0; i--) {
                Kustomization.Patch patch = level.patches().get(i);
                Optional<Integer> line = locator.inPatch(patch);
                if (line.isPresent()) {
                    return Optional.of(placeOf(folder().relativize(patch.file()), line.get()));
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
