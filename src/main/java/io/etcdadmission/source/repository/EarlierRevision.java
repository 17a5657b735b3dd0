package io.etcdadmission.source.repository;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** A temporary copy of a commit, with its submodules, and with links that stay in the copy. */
final class EarlierRevision {

    private final Git git;
    private final Path folder;
    private final Set<Path> ignored;
    private final List<Path> missingSubmodules = new ArrayList<>();
    private final List<Path> links;

    /** Without a commit, the copy is empty. */
    EarlierRevision(Git git, Optional<String> commit, Set<Path> ignored) throws IOException {
        this.git = git;
        this.ignored = ignored;
        folder = git.workspace().newFolder();
        if (commit.isPresent()) {
            export(git, commit.get(), folder);
        }
        try (Stream<Path> found = Files.find(folder, Integer.MAX_VALUE, (path, entry) -> entry.isSymbolicLink())) {
            links = found.sorted().toList();
        }
        for (Path link : links) {
            relink(link);
        }
    }

    private void export(Git repository, String commit, Path into) throws IOException {
        repository.export(commit, into);
        Map<String, String> before = repository.submodulesOf(commit);
        // A repository under .git/modules is that of a submodule which is gone, and so are those in its index.
        Map<String, String> now =
                before.isEmpty() || !repository.location().isEmpty() ? Map.of() : repository.submodules();
        for (Map.Entry<String, String> submodule : before.entrySet()) {
            String path = submodule.getKey();
            String pinned = submodule.getValue();
            boolean isCheckedOut = repository.isCheckedOut(path);
            boolean isUnchangedAndAbsent = !isCheckedOut
                    && now.entrySet().stream()
                            .anyMatch(other -> other.getValue().equals(pinned)
                                    && (other.getKey().equals(path) || !before.containsKey(other.getKey()))
                                    && !repository.isCheckedOut(other.getKey()));
            if (isUnchangedAndAbsent) {
                continue;
            }
            Optional<Git> source = isCheckedOut
                    ? Optional.of(new Git(repository.root().resolve(path), git.workspace()))
                    : Optional.empty();
            // Without today's files, everything in a submodule that is still there would seem to be deleted.
            if ((isCheckedOut && !source.get().has(pinned)) || (!isCheckedOut && !now.containsKey(path))) {
                source = repository.storedSubmodule(commit, path);
            }
            if (source.isPresent() && source.get().has(pinned)) {
                export(source.get(), pinned, into.resolve(path));
            } else {
                missingSubmodules.add(into.resolve(path));
            }
        }
    }

    /** A link that is absolute, or that climbs out of the root, would lead to today's files or to none. */
    private void relink(Path link) throws IOException {
        Path written = Files.readSymbolicLink(link);
        Path target = inWorkingTree(link).resolveSibling(written);
        Path copied = link.resolveSibling(written).normalize();
        Path earlier = written.isAbsolute() || !copied.startsWith(folder)
                ? pathOf(target).orElse(target)
                : link.resolveSibling(written);
        Path meant =
                !Files.exists(earlier, LinkOption.NOFOLLOW_LINKS) && isIgnored(target.normalize()) ? target : earlier;
        git.workspace().write(() -> {
            Files.delete(link);
            Files.createSymbolicLink(link, meant);
        });
    }

    /** Where the copy has a path of the working tree. Links outside the repository are followed, but none inside it. */
    Optional<Path> pathOf(Path today) throws IOException {
        Path path = today.toAbsolutePath();
        Path reached = requireNonNull(path.getRoot());
        for (int i = 0; i < path.getNameCount(); i++) {
            Path rest = path.subpath(i, path.getNameCount());
            if (reached.startsWith(git.root()) && !("/" + rest + "/").contains("/../")) {
                return Optional.of(inCopy(reached.resolve(rest).normalize()));
            }
            reached = real(reached.resolve(path.getName(i)));
        }
        return reached.startsWith(git.root()) ? Optional.of(inCopy(reached)) : Optional.empty();
    }

    /** Follows links as far as the path exists. */
    static Path real(Path path) throws IOException {
        return path.toFile().getCanonicalFile().toPath();
    }

    Path folder() {
        return folder;
    }

    Path inCopy(Path today) {
        return folder.resolve(git.root().relativize(today));
    }

    /** A path that is not in the copy stays as it is. */
    Path inWorkingTree(Path earlier) {
        return earlier.startsWith(folder) ? git.root().resolve(folder.relativize(earlier)) : earlier;
    }

    /** The submodules that the change touches, and whose files are not at hand for both revisions. */
    List<Path> missingSubmodules() {
        return missingSubmodules;
    }

    /** The links that led to one folder, where the working tree now has another. */
    List<Path> retargetedFolderLinks() throws IOException {
        List<Path> retargeted = new ArrayList<>();
        for (Path link : links) {
            Path today = inWorkingTree(link);
            if (Files.isDirectory(link)
                    && Files.isDirectory(today)
                    && real(today).startsWith(git.root())
                    && !inWorkingTree(real(link)).equals(real(today))) {
                retargeted.add(link);
            }
        }
        return retargeted;
    }

    boolean isIgnored(Path today) {
        return isUnder(today, ignored);
    }

    static boolean isUnder(Path path, Set<Path> others) {
        return Stream.iterate(path, Objects::nonNull, Path::getParent).anyMatch(others::contains);
    }

    /** Whether an earlier overlay may read this real path. */
    boolean mayRead(Path path) {
        return path.startsWith(folder) || isIgnored(path);
    }

    /** Adds a file that an overlay needs and that Git does not keep. It returns false if that cannot be had. */
    boolean supply(KustomizeReferences.Reference missing) throws IOException {
        Path path = missing.path();
        Path today = inWorkingTree(path);
        if (missingSubmodules.stream().anyMatch(path::startsWith)) {
            return false;
        }
        if (!real(path).startsWith(folder) || Files.isSymbolicLink(path)) {
            return true;
        }
        boolean isAtHand = Files.exists(today) && (isIgnored(today) || missing.feedsGenerator());
        if (isAtHand && !real(today).startsWith(git.root())) {
            return false;
        }
        if (!isAtHand && !missing.feedsGenerator()) {
            return !git.wouldIgnore(today);
        }
        git.workspace().write(() -> {
            Files.createDirectories(requireNonNull(path.getParent()));
            if (!isAtHand) {
                // The file has gone with its overlay. What a generator makes of it is no etcd.
                Files.createFile(path);
            } else if (Files.isDirectory(today)) {
                PathUtils.copyDirectory(today.toRealPath(), path, LinkOption.NOFOLLOW_LINKS);
            } else {
                Files.copy(today, path);
            }
        });
        return true;
    }
}
