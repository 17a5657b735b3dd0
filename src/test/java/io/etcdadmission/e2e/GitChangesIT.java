package io.etcdadmission.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.etcdadmission.CommandRun;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code check --since} makes of moves, links and submodules. */
@ExtendWith(KubeTools.class)
class GitChangesIT {

    private static final String WITH_SUBMODULE = """
            git init -q ../library; (cd ../library; etcd e.yaml; commit)
            submodule add --name stored/elsewhere ../library sub; NAME=other etcd other.yaml
            """;

    @TempDir
    Path folder;

    private GitRepository repository;

    @BeforeEach
    void createTheRepository() throws Exception {
        repository = GitRepository.create(folder.resolve("repository"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            etcd eu/e.yaml; etcd us/e.yaml | mv eu/e.yaml eu/etcd.yaml; downgrade eu/etcd.yaml             | . | eu/etcd.yaml version-downgrade
            etcd eu/e.yaml; etcd us/e.yaml | mv eu/e.yaml eu/etcd.yaml                                     | . |
            etcd eu/e.yaml; etcd us/e.yaml | rm -r us; mv eu europe                                        | . | us/e.yaml delete-protected
            etcd eu/e.yaml                 | mv eu/e.yaml eu/etcd.yaml; etcd us/e.yaml; downgrade us/e.yaml | . |
            etcd eu/e.yaml                 | mv eu europe; etcd us/e.yaml; downgrade us/e.yaml             | . |
            etcd eu/e.yaml; etcd us/e.yaml; downgrade us/e.yaml | mv eu europe; mv us america              | . |
            etcd a/e.yaml                  | mv a b; downgrade b/e.yaml                                    | b | b/e.yaml version-downgrade
            etcd a/e.yaml; fault a/e.yaml  | mv a b                                                        | b |
            etcd a/e.yaml                  | cp -r a b; downgrade b/e.yaml                                 | b |
            etcd a/e.yaml                  | cp -r a b; downgrade b/e.yaml; fault a/e.yaml                 | b |
            etcd a/e.yaml                  | cp -r a b; downgrade b/e.yaml; mv a c                         | b |
            etcd a/e.yaml                  | cp -r a b; downgrade b/e.yaml; echo [ >a/e.yaml               | b |
            etcd a/e.yaml                  | git rm -q --cached a/e.yaml; echo a >.gitignore               | . | a/e.yaml delete-protected
            etcd a/e.yaml                  | etcd b/e.yaml; fault b/e.yaml                                 | . | b/e.yaml flag-unknown
            """)
    void moves(String before, String change, String path, String blocker) throws Exception {
        expect(blocker, before, change, path);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ln -s v1 cur                  | ln -sfn v2 cur                | cur        | cur/e.yaml version-downgrade
            ln -s v1 cur                  | ln -sfn v2 cur                | cur/e.yaml | cur/e.yaml version-downgrade
            ln -s v1 cur                  | ln -sfn v2 cur                | .          | cur/e.yaml version-downgrade
            ln -s $PWD/v1 cur             | downgrade v1/e.yaml           | cur        | cur/e.yaml version-downgrade
            ln -s v2 cur                  | ln -sfn v1 cur                | cur        |
            ln -s v1 cur                  | rm cur                        | .          |
            etcd e.src; ln -s $PWD/e.src e.yaml          | downgrade e.src | .         | e.yaml version-downgrade
            etcd e.src; ln -s ../repository/e.src e.yaml | downgrade e.src | .         | e.yaml version-downgrade
            etcd e.src; ln -s $PWD/e.src e.yaml          | true            | .         |
            etcd ../e.src; ln -s ../e.src e.yaml         | downgrade ../e.src | .      | e.yaml error
            etcd e.src; ln -s e.src e.yaml; echo e.src >.gitignore | downgrade e.src | . | e.yaml error
            echo {} >../x; ln -s ../x x.json; ln -s none dangling  | true  | .         |
            """)
    void links(String before, String change, String path, String blocker) throws Exception {
        expect(blocker, "etcd v1/e.yaml; etcd v2/e.yaml; downgrade v2/e.yaml; " + before, change, path);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            git rm -q sub                                    | .          | sub/e.yaml delete-protected
            git rm -q sub; rm -rf .git/modules               | .          | sub error
            git rm -q sub; rm -rf .git/modules               | other.yaml |
            git mv sub moved                                 | .          |
            git mv sub moved; downgrade moved/e.yaml         | .          | moved/e.yaml version-downgrade
            cd sub; downgrade e.yaml; commit                 | .          | sub/e.yaml version-downgrade
            submodule deinit sub                             | .          |
            submodule deinit sub; rm -rf .git/modules        | .          |
            submodule deinit sub; git mv sub moved           | .          |
            submodule deinit sub; git update-index --cacheinfo 160000,$(git rev-parse HEAD),sub | . | sub error
            """)
    void submodules(String change, String path, String blocker) throws Exception {
        expect(blocker, WITH_SUBMODULE, change, path);
    }

    @Test
    void aSubmoduleThatIsNotAtHandCanBeExcluded() throws Exception {
        change(WITH_SUBMODULE, "git rm -q sub; rm -rf .git/modules");
        assertThat(check(".", "--exclude=sub").exitCode()).isZero();
    }

    @Test
    void aPathInASubmoduleIsComparedWithWhatTheOuterRepositoryPinned() throws Exception {
        change(WITH_SUBMODULE, "cd sub; downgrade e.yaml; commit");
        assertThat(repository.shell("$EA check --forms all --since HEAD sub").failed())
                .contains("[version-downgrade]");
    }

    @Test
    void untrackedFilesCountUnlessTheyAreSkipped() throws Exception {
        change("etcd a/e.yaml", "etcd b/e.yaml; fault b/e.yaml");
        assertThat(check(".").exitCode()).isEqualTo(1);
        assertThat(check(".", "--skip-untracked").exitCode()).isZero();
        repository.shell("git add b").succeeded();
        assertThat(check(".", "--skip-untracked").exitCode()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            deny | name: a, data-dir: /a              | name: a, data-dir: /b              | data-dir moves to "/b"
            warn | name: a, data-dir: /a              | name: a                            | data-dir moves to "a.etcd"
            deny | name: a                            | name: b                            | data-dir moves to "b.etcd"
            deny | name: a, data-dir: /a              | name: a, data-dir: /a, wal-dir: /w | wal-dir moves to "/w"
            deny | name: a, data-dir: /a, wal-dir: /w | name: a, data-dir: /a              | wal-dir moves to "/a/member/wal"
            warn | name: a, data-dir: /a              | name: b, data-dir: /a/             |
            warn | name: a                            | name: a, data-dir: ./a.etcd        |
            warn | name: a, data-dir: /a              | name: a, data-dir: /a, wal-dir: /a/member/wal |
            warn | name: a, data-dir: /a              | name: a, data-dir: /${DISK}        |
            """)
    void aMembersOwnFileMayNotMoveItsDataFolder(String action, String before, String after, String move)
            throws Exception {
        writeSettings(before);
        repository.commit();
        writeSettings(after);

        CommandRun run = check(".", "--etcd-version=3.6.5");

        assertThat(run.json().at("/summary/checked").asInt()).isEqualTo(2);
        assertThat(run.remarks("findings", action))
                .filteredOn(message -> message.endsWith("[flag-data-dir]"))
                .hasSize(move == null ? 0 : 2)
                .allMatch(message -> message.contains(move + ", where the member would not find its data"));
        assertThat(run.exitCode()).isEqualTo(action.equals("deny") ? 1 : 0);
    }

    @Test
    void aMembersOwnFileIsFollowedWhenItIsRenamedInItsFolder() throws Exception {
        change("echo ETCD_DATA_DIR=/a >etcd.env", "rm etcd.env; echo ETCD_DATA_DIR=/b >etcd-0.env");
        assertThat(check(".").out()).contains("[flag-data-dir]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--no-merge-base", "--skip-untracked"})
    void theFlagsOfSinceNeedIt(String flag) {
        assertThat(CommandRun.of("check", flag, folder).onlyError()).startsWith(flag + " is for --since");
    }

    private void writeSettings(String settings) throws Exception {
        String lines = (settings + ", snapshot-count: 5000\n").replace(", ", "\n");
        repository.write("etcd.yml", lines);
        repository.write(
                "etcd.env",
                Pattern.compile("(?m)^(.*): ")
                        .matcher(lines)
                        .replaceAll(key ->
                                "ETCD_" + key.group(1).toUpperCase(Locale.ROOT).replace('-', '_') + "="));
    }

    @ParameterizedTest
    @ValueSource(strings = {"INT", "TERM"})
    void aSignalLeavesNoTemporaryFolder(String signal) throws Exception {
        change("etcd app/e.yaml; kustomization app 'resources: [e.yaml]'", "true");
        Path temporary = Files.createDirectory(folder.resolve("temporary"));
        // This kustomize signals the check once the earlier revision is on disk, and waits to be stopped.
        repository.write(
                "../bin/kustomize",
                "#!/bin/sh\nls " + temporary + " >../seen\nkill -" + signal + " $PPID\nexec sleep 100\n");

        Child.Result result = repository.shell(
                "chmod +x ../bin/kustomize; PATH=$PWD/../bin:$PATH env --default-signal $EA check --since HEAD --render",
                Map.of("JAVA_TOOL_OPTIONS", "-Djava.io.tmpdir=" + temporary));

        assertThat(result.exitCode()).as(result.output()).isEqualTo(signal.equals("INT") ? 130 : 143);
        assertThat(folder.resolve("seen")).content().startsWith("etcd-admission");
        assertThat(temporary).isEmptyDirectory();
    }

    @Test
    void noFileNameMakesALineIntoAWorkflowCommand() throws Exception {
        change(
                "echo >README",
                "for name in ::error::x.yaml '  ::error::y.yaml' : 'a##[error]b.yaml'; do etcd \"./$name\"; fault \"./$name\"; done");

        String output = repository
                .shell("$EA check --forms all . : || $EA upgrade --forms all --to 3.7 . : || true")
                .output();

        assertThat(output)
                .contains("./::error::x.yaml:", "./  ::error::y.yaml:", "./::", "a##\\u005berror]b.yaml:", "Step 1")
                .doesNotContain("##[")
                .doesNotContainPattern("(?m)^\\s*::");
    }

    private void expect(String blocker, String before, String change, String path) throws Exception {
        change(before, change);
        CommandRun run = check(path);
        List<String> blockers = ChangeScripts.blockersIn(run.json(), repository.root() + "/").stream()
                .map(line -> line.replaceFirst("^\\./", ""))
                .toList();
        assertThat(blockers).as(run.out()).isEqualTo(Stream.ofNullable(blocker).toList());
        assertThat(run.exitCode()).isEqualTo(blocker == null ? 0 : blocker.endsWith(" error") ? 2 : 1);
    }

    private void change(String before, String change) throws Exception {
        repository
                .shell(ChangeScripts.FUNCTIONS + before + "\ncommit\n" + change)
                .succeeded();
    }

    private CommandRun check(String path, String... flags) {
        return CommandRun.of(
                "check",
                "--forms=all",
                "--since=HEAD",
                "-o=json",
                repository.root().resolve(path),
                flags);
    }
}
