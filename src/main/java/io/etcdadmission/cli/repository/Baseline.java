package io.etcdadmission.cli.repository;

import static java.util.Objects.requireNonNull;

import io.etcdadmission.cli.manifest.Listing;
import io.etcdadmission.compatibility.Internal;
import io.etcdadmission.text.UserText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The repository as it was before the change that {@code --since} names. */
@Internal
public final class Baseline {

    private final List<Listing.Root> before = new ArrayList<>();
    private final List<Listing.Root> now = new ArrayList<>();
    private final Map<Path, Path> realArguments = new HashMap<>();
    private final Set<Path> leftOut;

    public Baseline(String ref, List<String> arguments, Workspace workspace) throws IOException {
        Path first = real(Path.of(arguments.get(0)));
        while (!Files.isDirectory(first)) {
            first = requireNonNull(first.getParent());
        }
        Git git = Git.around(first, workspace);
        Path export = workspace.newFolder();
        Optional<String> commit = git.forkPoint(ref);
        if (commit.isPresent()) {
            git.export(commit.get(), export);
        }
        leftOut = git.leftOut();
        for (String argument : arguments) {
            Path path = real(Path.of(argument));
            if (!path.startsWith(git.root())) {
                throw new RepositoryFailure(UserText.quoted(argument)
                        + " is outside the repository of the first path; check it in a run of its own");
            }
            realArguments.put(Path.of(argument), path);
            Path earlier = export.resolve(git.root().relativize(path));
            if (Files.exists(earlier)) {
                before.add(new Listing.Root(argument, earlier.toString()));
            }
            // A path that the change has removed is no mistake.
            if (Files.exists(path) || !Files.exists(earlier)) {
                now.add(new Listing.Root(argument, argument));
            }
        }
    }

    /** Follows links as far as the path exists. */
    private static Path real(Path path) throws IOException {
        return path.toFile().getCanonicalFile().toPath();
    }

    public List<Listing.Root> before() {
        return before;
    }

    public List<Listing.Root> now() {
        return now;
    }

    public boolean ignores(Path argument, Path below) {
        return Stream.iterate(
                        requireNonNull(realArguments.get(argument)).resolve(below), Objects::nonNull, Path::getParent)
                .anyMatch(leftOut::contains);
    }
}
