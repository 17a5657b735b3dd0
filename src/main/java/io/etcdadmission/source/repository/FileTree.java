package io.etcdadmission.source.repository;

import static java.util.Objects.requireNonNull;

import io.etcdadmission.source.ManifestFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * The files of one revision.
 *
 * @param revision null for the files as they are on disk
 */
public record FileTree(@Nullable EarlierRevision revision) {
    public static final FileTree ON_DISK = new FileTree(null);

    /** The folder of a listed file. Without Git, nothing above the current folder or the one that the user named is read. */
    RepositoryFolder folderOf(ManifestFile file) throws IOException {
        Path folder = requireNonNull(FolderLayout.pathOf(file).getParent()).toRealPath();
        Path start = Kustomize.startOf(file, folder);
        // A drop-in needs the folder above its own.
        Path root = revision != null
                ? revision.folder()
                : Git.rootAround(folder)
                        .orElse(
                                folder.toString().endsWith(".service.d") && start.equals(folder)
                                        ? requireNonNull(folder.getParent())
                                        : start);
        return new RepositoryFolder(folder, Path.of(file.name()).resolveSibling(""), root, this);
    }

    /** Returns the real path of a file that exists below the root. An earlier revision has today's ignored files too. */
    Optional<Path> find(Path path, Path root) {
        boolean isToday = revision != null && !Files.exists(path) && revision.isIgnored(revision.inWorkingTree(path));
        Path meant = isToday ? requireNonNull(revision).inWorkingTree(path) : path;
        Path allowed = isToday ? requireNonNull(revision).inWorkingTree(root) : root;
        return Optional.of(meant)
                .filter(Files::exists)
                .map(found -> Uncheck.get(found::toRealPath))
                .filter(real -> real.startsWith(allowed)
                        && Files.isReadable(real)
                        && !allowed.relativize(real).startsWith(".git"));
    }
}
