package io.etcdadmission.source.repository;

import static io.etcdadmission.text.UserText.quoted;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/**
 * One working tree, which is only ever read.
 *
 * @param location the variables that tell Git where the repository is, if it cannot find that from the root
 */
record Git(Path root, Map<String, String> location, Workspace workspace) {

    // Git sets these for its hooks. They would apply to a submodule too, and some are relative paths.
    private static final Set<String> OF_A_HOOK = Set.of("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX");

    private static final String UNSHALLOW =
            "run git fetch --unshallow, or check out with fetch-depth: 0 on GitHub and GIT_DEPTH: 0 on GitLab";

    Git(Path root, Workspace workspace) {
        this(root, Map.of(), workspace);
    }

    /** For a path in a submodule, the refs are still those of the repository in which the command runs. */
    static Git around(Path folder, Workspace workspace) throws IOException {
        Workspace.Outcome top = new Git(folder, workspace).attempt(Map.of(), "rev-parse", "--show-toplevel");
        if (!top.isSuccess()) {
            throw new RepositoryFailure(
                    top.errors().contains("not a git repository")
                            ? "--since needs a Git repository, and " + quoted(folder.toString())
                                    + " is in none; run it in a clone, or use --old"
                            : failureOf(top));
        }
        Git git = new Git(Path.of(Strings.CS.removeEnd(top.text(), "\n")).toRealPath(), workspace);
        Path current = Path.of("").toRealPath();
        if (!current.startsWith(git.root)) {
            Optional<String> parent =
                    git.answer("rev-parse", "--show-superproject-working-tree").filter(path -> !path.isEmpty());
            if (parent.isPresent()) {
                Git outer = around(Path.of(parent.get()), workspace);
                return current.startsWith(outer.root) ? outer : git;
            }
        }
        return git;
    }

    /** Finds the working tree that holds a folder, without running Git. */
    static Optional<Path> rootAround(Path folder) {
        return Stream.iterate(folder, Objects::nonNull, Path::getParent)
                .filter(above -> Files.exists(above.resolve(".git")))
                .findFirst();
    }

    /** Returns the ref's own files, which need no history. */
    String treeOf(String ref) throws IOException {
        return answer("rev-parse", "--verify", "--quiet", ref + "^{tree}")
                .orElseThrow(() -> new RepositoryFailure(unknown(ref)));
    }

    private static String unknown(String ref) {
        return "Git does not know " + quoted(ref) + "; check the name, or run git fetch first";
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
                        ? unknown(ref)
                        : quoted(ref)
                                + " and HEAD have no commit in common; name the branch that this one started from");
    }

    /** The files and folders that Git ignores, also in submodules. */
    Set<Path> ignored() throws IOException {
        Set<Path> ignored = entries(
                        Map.of(), "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
                .map(root::resolve)
                .collect(toCollection(HashSet::new));
        for (String path : submodules().keySet()) {
            if (isCheckedOut(path)) {
                ignored.addAll(new Git(root.resolve(path), workspace).ignored());
            }
        }
        return ignored;
    }

    /** Whether Git would ignore the file, which need not exist. */
    boolean wouldIgnore(Path file) throws IOException {
        return answer("check-ignore", "--quiet", "--", file.toString()).isPresent();
    }

    /** In a hook, these are the files that the commit leaves out, for which Git may have made an index of its own. */
    Set<Path> untracked() throws IOException {
        String index = System.getenv("GIT_INDEX_FILE");
        Map<String, String> variables =
                index != null && Path.of("").toRealPath().startsWith(root) ? Map.of("GIT_INDEX_FILE", index) : Map.of();
        return entries(variables, "ls-files", "-z", "--others", "--directory")
                .map(root::resolve)
                .collect(toSet());
    }

    Set<Path> outsideSparseCheckout() throws IOException {
        return entries(Map.of(), "ls-files", "-z", "-t")
                .filter(entry -> entry.startsWith("S "))
                .map(entry -> root.resolve(entry.substring(2)))
                .filter(file -> !Files.exists(file))
                .collect(toSet());
    }

    /** Writes a commit's files into a folder, through an index of its own. Submodules stay empty. */
    void export(String commit, Path folder) throws IOException {
        Map<String, String> variables =
                Map.of("GIT_INDEX_FILE", workspace.newFolder().resolve("index").toString(), "GIT_LFS_SKIP_SMUDGE", "1");
        run(variables, "-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false", "read-tree", commit);
        run(variables, "-c", "core.sparseCheckout=false", "checkout-index", "--all", "--prefix=" + folder + "/");
    }

    boolean has(String commit) throws IOException {
        return answer("cat-file", "-e", commit + "^{tree}").isPresent();
    }

    boolean isCheckedOut(String submodule) {
        return Files.exists(root.resolve(submodule).resolve(".git"));
    }

    /** The commit of each submodule in the index, by its path. */
    Map<String, String> submodules() throws IOException {
        return gitlinks(entries(Map.of(), "ls-files", "-z", "--stage"), 1);
    }

    Map<String, String> submodulesOf(String commit) throws IOException {
        return gitlinks(entries(Map.of(), "ls-tree", "-r", "-z", commit), 2);
    }

    private static Map<String, String> gitlinks(Stream<String> entries, int columnOfCommit) {
        Map<String, String> commits = new TreeMap<>();
        entries.filter(entry -> entry.startsWith("160000 "))
                .map(entry -> entry.split("[ \t]", 4))
                .forEach(columns -> commits.put(columns[3], columns[columnOfCommit]));
        return commits;
    }

    /** The repository under {@code .git/modules} of a commit's submodule, which stays when that is removed or moved. */
    Optional<Git> storedSubmodule(String commit, String path) throws IOException {
        String paths = answer(
                        "config", "-z", "--blob", commit + ":.gitmodules", "--get-regexp", "^submodule\\..*\\.path$")
                .orElse("");
        String name = Stream.of(paths.split("\0", -1))
                .filter(entry -> entry.endsWith(".path\n" + path))
                .map(entry -> StringUtils.substringBetween(entry, "submodule.", ".path\n"))
                .findFirst()
                .orElse(path);
        for (String option : List.of("--git-dir", "--git-common-dir")) {
            Path modules = root.resolve(answer("rev-parse", option).orElse(".git"))
                    .resolve("modules")
                    .normalize();
            Path stored = modules.resolve(name).normalize();
            if (stored.startsWith(modules) && Files.isDirectory(stored)) {
                // Its own setting names a working tree that may be gone.
                Path empty = workspace.newFolder();
                return Optional.of(new Git(
                        empty, Map.of("GIT_DIR", stored.toString(), "GIT_WORK_TREE", empty.toString()), workspace));
            }
        }
        return Optional.empty();
    }

    private Stream<String> entries(Map<String, String> variables, String... arguments) throws IOException {
        return Stream.of(run(variables, arguments).text().split("\0", -1)).filter(entry -> !entry.isEmpty());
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
        git.environment().putAll(location);
        git.environment().putAll(variables);
        return workspace
                .run(git)
                .orElseThrow(() ->
                        new RepositoryFailure("--since needs git, which is not on the PATH; install it, or use --old"));
    }
}
