package io.etcdadmission.cli.repository;

import static io.etcdadmission.text.UserText.quoted;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** One working tree, which is only ever read. */
record Git(Path root, Workspace workspace) {

    // Git sets these for its hooks. They would apply to a submodule too, and some are relative paths.
    private static final Set<String> OF_A_HOOK = Set.of("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX");

    private static final String UNSHALLOW =
            "run git fetch --unshallow, or check out with fetch-depth: 0 on GitHub and GIT_DEPTH: 0 on GitLab";

    static Git around(Path folder, Workspace workspace) throws IOException {
        Workspace.Outcome top = new Git(folder, workspace).attempt(Map.of(), "rev-parse", "--show-toplevel");
        if (!top.isSuccess()) {
            throw new RepositoryFailure(
                    top.errors().contains("not a git repository")
                            ? "--since needs a Git repository, and " + quoted(folder.toString())
                                    + " is in none; run it in a clone, or use --old"
                            : failureOf(top));
        }
        return new Git(Path.of(Strings.CS.removeEnd(top.text(), "\n")).toRealPath(), workspace);
    }

    /**
     * Returns the commit at which HEAD left the ref, since what has reached the ref after that is no part of the change.
     * Empty for HEAD before the first commit.
     */
    Optional<String> forkPoint(String ref) throws IOException {
        Optional<String> commit = answer("rev-parse", "--verify", "--quiet", ref + "^{commit}");
        if (commit.isEmpty() && ref.equals("HEAD")) {
            return Optional.empty();
        }
        Optional<String> fork = commit.isEmpty() ? commit : answer("merge-base", commit.get(), "HEAD");
        if (fork.isPresent()) {
            return fork;
        }
        if (answer("rev-parse", "--is-shallow-repository").equals(Optional.of("true"))) {
            throw new RepositoryFailure(
                    "this clone is shallow, and its history does not reach " + quoted(ref) + "; " + UNSHALLOW);
        }
        throw new RepositoryFailure(
                commit.isEmpty()
                        ? "Git does not know " + quoted(ref) + "; check the name, or run git fetch first"
                        : quoted(ref)
                                + " and HEAD have no commit in common; name the branch that this one started from");
    }

    /** The files and folders that Git ignores, and those that a sparse checkout leaves out. */
    Set<Path> leftOut() throws IOException {
        return Stream.concat(
                        entries("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"),
                        entries("ls-files", "-z", "-t")
                                .filter(entry -> entry.startsWith("S "))
                                .map(entry -> entry.substring(2))
                                .filter(file -> !Files.exists(root.resolve(file))))
                .map(root::resolve)
                .collect(toSet());
    }

    /** Writes a commit's files into a folder, through an index of its own. */
    void export(String commit, Path folder) throws IOException {
        Map<String, String> variables =
                Map.of("GIT_INDEX_FILE", workspace.newFolder().resolve("index").toString(), "GIT_LFS_SKIP_SMUDGE", "1");
        run(variables, "-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false", "read-tree", commit);
        run(variables, "-c", "core.sparseCheckout=false", "checkout-index", "--all", "--prefix=" + folder + "/");
        for (String entry : entries("ls-tree", "-r", "-z", commit)
                .filter(line -> line.startsWith("160000 "))
                .toList()) {
            String[] modeTypeCommitPath = entry.split("[ \t]", 4);
            Path submodule = root.resolve(modeTypeCommitPath[3]);
            if (Files.exists(submodule.resolve(".git"))) {
                new Git(submodule, workspace).export(modeTypeCommitPath[2], folder.resolve(modeTypeCommitPath[3]));
            }
        }
    }

    private Stream<String> entries(String... arguments) throws IOException {
        return Stream.of(run(Map.of(), arguments).text().split("\0", -1)).filter(entry -> !entry.isEmpty());
    }

    private Optional<String> answer(String... arguments) throws IOException {
        Workspace.Outcome outcome = attempt(Map.of(), arguments);
        return outcome.isSuccess() ? Optional.of(outcome.text().strip()) : Optional.empty();
    }

    private Workspace.Outcome run(Map<String, String> variables, String... arguments) throws IOException {
        Workspace.Outcome outcome = attempt(variables, arguments);
        if (!outcome.isSuccess()) {
            throw new RepositoryFailure(failureOf(outcome));
        }
        return outcome;
    }

    private static String failureOf(Workspace.Outcome outcome) {
        return "git failed; mend what it names, and run again: " + StringUtils.normalizeSpace(outcome.errors());
    }

    private Workspace.Outcome attempt(Map<String, String> variables, String... arguments) throws IOException {
        ProcessBuilder git = new ProcessBuilder(
                        Stream.concat(Stream.of("git"), Stream.of(arguments)).toList())
                .directory(root.toFile());
        git.environment().keySet().removeAll(OF_A_HOOK);
        git.environment().put("LC_ALL", "C");
        git.environment().putAll(variables);
        return workspace
                .run(git)
                .orElseThrow(() ->
                        new RepositoryFailure("--since needs git, which is not on the PATH; install it, or use --old"));
    }
}
