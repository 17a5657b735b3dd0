package io.etcdadmission.source.repository;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.source.ManifestFile;
import io.etcdadmission.source.ManifestSink;
import io.etcdadmission.text.UserText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Builds overlays with the user's kustomize or kubectl. As with Flux, they may read any file of their repository.
 *
 * @param revision null for the files as they are on disk
 * @param failures learns of an earlier overlay that may have been sound, but cannot be built here
 */
public record Kustomize(Workspace workspace, @Nullable EarlierRevision revision, BiConsumer<String, String> failures) {
    private static final int MOST_ERROR_CHARACTERS = 400;

    public Kustomize(Workspace workspace) {
        this(workspace, null, (file, message) -> {});
    }

    /** A fault in the overlay goes to the sink. */
    Optional<Overlay> build(ManifestFile file, List<Kustomization> levels, ManifestSink sink) throws IOException {
        return build(file, levels, (cause, isItsFault) -> {
            if (isItsFault || revision == null) {
                sink.unreadable(file.name(), 0, "kustomize cannot build it, so correct it or pass --exclude: " + cause);
            } else {
                failures.accept(
                        file.name(),
                        "the change is not judged, as kustomize cannot build the earlier version; supply what it lacks, or pass --exclude: "
                                + cause);
            }
        });
    }

    /** For a kustomization that may work only as part of another. */
    Optional<Overlay> buildIfWhole(ManifestFile file, List<Kustomization> levels) throws IOException {
        return build(file, levels, (cause, isItsFault) -> {});
    }

    private Optional<Overlay> build(ManifestFile file, List<Kustomization> levels, BiConsumer<String, Boolean> causes)
            throws IOException {
        Path folder = levels.get(0).folder().toRealPath();
        Path start = startOf(file, folder);
        Optional<Path> repository = Git.rootAround(start).or(() -> Git.rootAround(folder));
        KustomizeReferences references = revision == null
                ? new KustomizeReferences(folder, path -> path.startsWith(repository.orElse(start)), missing -> true)
                : new KustomizeReferences(folder, revision::mayRead, revision::supply);
        if (references.outside().isPresent() && (revision != null || repository.isPresent())) {
            causes.accept(UserText.quoted(references.outside().get()) + " leads out of the repository", true);
            return Optional.empty();
        }
        // Origins can be asked for only in a kustomization, so one of ours includes the user's.
        Path wrapper = workspace.newFolder();
        ObjectNode asking = JsonNodeFactory.instance.objectNode();
        asking.putArray("resources").add(wrapper.relativize(folder).toString());
        asking.putArray("buildMetadata").add("originAnnotations");
        workspace.write(() -> Files.writeString(wrapper.resolve(Kustomization.NAMES.get(0)), asking.toString()));
        Workspace.Outcome outcome =
                run(wrapper, references.areAllKnown() && references.outside().isEmpty());
        if (outcome.isSuccess()) {
            return Optional.of(new Overlay(
                    new ManifestFile(file.name(), file.below(), Optional.of(outcome.output()), file.forms(), false),
                    wrapper,
                    levels));
        }
        // The cause stands last, after warnings and one clause for each level of includes.
        String cause = StringUtils.normalizeSpace(
                        outcome.errors().replaceFirst("(?s).*(?:recursed accumulation of path '[^']*'|Error): ", ""))
                .replace(folder + "/", "");
        causes.accept(StringUtils.abbreviateMiddle(cause, " ... ", MOST_ERROR_CHARACTERS), references.areAllAtHand());
        return Optional.empty();
    }

    /** The current folder if the overlay is below it, or else the folder that the user named. */
    static Path startOf(ManifestFile file, Path folder) throws IOException {
        Path current = Path.of("").toRealPath();
        if (folder.startsWith(current) && !Path.of(file.name()).isAbsolute()) {
            return current;
        }
        Path named = FolderLayout.pathOf(file);
        for (int i = Path.of(file.below()).getNameCount(); i > 0; i--) {
            named = requireNonNull(named.getParent());
        }
        return named.toRealPath();
    }

    /** Builds a kustomization that has been written here, and that reads only its own folder. */
    public Workspace.Outcome buildOwn(Path folder) throws IOException {
        return run(folder, false);
    }

    private Workspace.Outcome run(Path folder, boolean staysInRoot) throws IOException {
        String restrictor = "--load-restrictor=LoadRestrictions" + (staysInRoot ? "None" : "RootOnly");
        for (List<String> command : List.of(List.of("kustomize", "build"), List.of("kubectl", "kustomize"))) {
            Optional<Workspace.Outcome> outcome =
                    workspace.run(new ProcessBuilder(command.get(0), command.get(1), restrictor, folder.toString()));
            if (outcome.isPresent()) {
                return outcome.get();
            }
        }
        throw new RepositoryFailure(
                "--render needs kustomize or kubectl, and neither is on the PATH; install one of them");
    }
}
