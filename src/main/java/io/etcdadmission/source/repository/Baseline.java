package io.etcdadmission.source.repository;

import static io.etcdadmission.source.repository.EarlierRevision.isUnder;
import static io.etcdadmission.source.repository.EarlierRevision.real;
import static java.util.Objects.requireNonNull;

import io.etcdadmission.source.Listing;
import io.etcdadmission.text.UserText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.apache.commons.io.function.Uncheck;

/** Says where the files are before and after the change that {@code --since} names. */
public final class Baseline {

    /** What the change starts from, and which of today's files count. */
    public record Since(String ref, boolean usesMergeBase, boolean skipsUntracked) {}

    /** The arguments of a {@link Listing} of one revision. */
    public record Selection(List<Listing.Root> roots, BiPredicate<Path, Path> isLeftOut) {}

    /** Some paths in one revision, and the path in the working tree that each stands for once links are followed. */
    private final class Roots {
        final List<Listing.Root> listed = new ArrayList<>();
        final Map<Path, Path> real = new HashMap<>();

        Roots add(String argument, Path place) throws IOException {
            listed.add(new Listing.Root(argument, place.toString()));
            real.put(Path.of(argument), revision.inWorkingTree(real(place)));
            return this;
        }

        Selection without(Predicate<Path> isLeftOut) {
            return new Selection(
                    listed,
                    (argument, below) -> isExcluded.test(argument, below)
                            || isLeftOut.test(requireNonNull(real.get(argument)).resolve(below)));
        }
    }

    private final Git git;
    private final EarlierRevision revision;
    private final BiPredicate<Path, Path> isExcluded;
    private final BiConsumer<String, String> failures;
    private final Roots before = new Roots();
    private final Roots now = new Roots();
    private final Set<Path> sparse;
    private final Set<Path> absentNow = new HashSet<>();
    private final String rootAsShown;

    /**
     * Copies the earlier revision.
     *
     * @param isExcluded takes an argument, and a path below it
     * @param failures learns of each path whose change cannot be judged, and why
     */
    public Baseline(
            Since since,
            List<String> arguments,
            BiPredicate<Path, Path> isExcluded,
            Workspace workspace,
            BiConsumer<String, String> failures)
            throws IOException {
        this.isExcluded = isExcluded;
        this.failures = failures;
        Path first = real(Path.of(arguments.get(0)));
        while (!Files.isDirectory(first)) {
            first = requireNonNull(first.getParent());
        }
        git = Git.around(first, workspace);
        Optional<String> commit =
                since.usesMergeBase() ? git.forkPoint(since.ref()) : Optional.of(git.treeOf(since.ref()));
        Set<Path> ignored = git.ignored();
        revision = new EarlierRevision(git, commit, ignored);
        sparse = git.outsideSparseCheckout();
        absentNow.addAll(ignored);
        if (since.skipsUntracked()) {
            absentNow.addAll(git.untracked());
        }
        rootAsShown = Path.of(arguments.get(0)).isAbsolute()
                ? git.root().toString()
                : "./" + real(Path.of("")).relativize(git.root());
        List<Path> retargeted = revision.retargetedFolderLinks();
        for (String argument : arguments) {
            add(argument, retargeted);
        }
    }

    private void add(String argument, List<Path> retargeted) throws IOException {
        Path path = Path.of(argument);
        Optional<Path> found = revision.pathOf(path);
        if (found.isEmpty() || !real(path).startsWith(git.root())) {
            throw new RepositoryFailure(UserText.quoted(argument)
                    + " is outside the repository of the first path; check it in a run of its own");
        }
        Path earlier = found.get();
        if (Files.exists(earlier)) {
            before.add(argument, earlier);
        }
        // A path that the change has removed is no mistake.
        if (Files.exists(path) || !Files.exists(earlier)) {
            now.add(argument, path);
        }
        Path folder = real(earlier);
        for (Path submodule : revision.missingSubmodules()) {
            Optional<String> name =
                    folder.startsWith(submodule) ? Optional.of(argument) : nameOf(submodule, path, folder);
            name.ifPresent(shown -> failures.accept(
                    shown,
                    "the change to this submodule is not judged, as its files are not in this clone; run git submodule"
                            + " update --init on both commits, or pass --exclude"));
        }
        // A listing skips linked folders, but whoever applies this one now gets other files.
        for (Path link : retargeted) {
            Optional<String> name = nameOf(link, path, folder);
            if (name.isPresent()) {
                before.add(name.get(), link);
                now.add(name.get(), Path.of(name.get()));
            }
        }
    }

    /** Empty if the path is not below the argument's folder, or is excluded. */
    private Optional<String> nameOf(Path path, Path argument, Path folder) {
        if (!path.startsWith(folder)) {
            return Optional.empty();
        }
        Path below = folder.relativize(path);
        for (Path part = below; part != null; part = part.getParent()) {
            if (isExcluded.test(argument, part)) {
                return Optional.empty();
            }
        }
        return Optional.of(argument.resolve(below).toString().replaceFirst("^(\\./)+", ""));
    }

    public Selection before() {
        return before.without(sparse::contains);
    }

    public Selection now() {
        return now.without(path -> isUnder(path, absentNow));
    }

    public boolean coversRepository() {
        return now.real.containsValue(git.root());
    }

    /** The earlier versions of the changed files that are not under the paths. An object may have moved from there. */
    public Selection elsewhereBefore() throws IOException {
        Set<Path> covered = Set.copyOf(before.real.values());
        return new Roots()
                .add(rootAsShown, revision.folder())
                .without(path -> covered.contains(path) || sparse.contains(path) || isUnchangedFile(path));
    }

    public Selection elsewhereNow() throws IOException {
        Set<Path> covered = Set.copyOf(now.real.values());
        return new Roots()
                .add(rootAsShown, git.root())
                .without(path -> covered.contains(path) || absentNow.contains(path) || isUnchangedFile(path));
    }

    private boolean isUnchangedFile(Path today) {
        Path earlier = revision.inCopy(today);
        return Files.isRegularFile(today)
                && Files.isReadable(today)
                && Files.isRegularFile(earlier)
                && Uncheck.get(() -> Files.mismatch(earlier, today)) < 0;
    }

    /** Builds the earlier overlays. */
    public Kustomize kustomize(BiConsumer<String, String> unbuilt) {
        return new Kustomize(git.workspace(), revision, unbuilt);
    }

    /** Fails for an earlier file that is a link to one that Git does not keep, as it would be compared with itself. */
    public void requireCommitted(String name, Path earlier) {
        if (earlier.startsWith(revision.folder())
                && !Uncheck.get(() -> real(earlier)).startsWith(revision.folder())) {
            failures.accept(
                    name,
                    "the change is not judged, as this was a link to a file that is not in Git; pass --exclude, or commit that file if it holds no secret");
        }
    }
}
