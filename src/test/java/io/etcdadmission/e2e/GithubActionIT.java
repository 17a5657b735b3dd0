package io.etcdadmission.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.etcdadmission.CommandRun;
import io.etcdadmission.Fixtures;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Runs the action's script in a checkout like that of actions/checkout. A stand-in for the launcher keeps the arguments,
 * and the check then runs in this process.
 */
@ExtendWith(KubeTools.class)
class GithubActionIT {

    /** Each event changes the server's repository, whose main branch went from etcd 3.5 to 3.6, and sets $REF. */
    private static final String EVENTS = """
            etcd e.yaml; downgrade e.yaml; commit; etcd e.yaml; commit
            export DEFAULT_BRANCH=main GITHUB_EVENT_NAME=push ARGS='--forms all' BEFORE=$(git rev-parse HEAD)
            REF=refs/heads/main TRACKING=refs/remotes/origin/main DEPTH=--depth=1
            NONE=0000000000000000000000000000000000000000
            note() { echo $RANDOM >>"$1.txt"; commit; }
            work() { $CHANGE e.yaml; note a; note a; }

            push() { work; }
            force_push() { git reset -q --hard HEAD~; [ $CHANGE = downgrade ] || { etcd e.yaml; work; }; }
            first_push() { work; BEFORE=$NONE; }
            branch() { git checkout -qb "$1"; work; REF=refs/heads/$1 TRACKING=refs/remotes/origin/$1; }
            # What reaches main in the meantime is no part of the change.
            main_moves_on() { git checkout -q main; NAME=later etcd later.yaml; commit; }
            new_branch() { branch topic; main_moves_on; BEFORE=$NONE; }
            merge_group() { branch gh-readonly-queue/main/pr-1; GITHUB_EVENT_NAME=merge_group; }
            pull_request_head() {
              branch topic; main_moves_on
              export GITHUB_EVENT_NAME=pull_request GITHUB_BASE_REF=main PULL_HEAD=$(git rev-parse topic) BEFORE=$(git rev-parse topic~)
            }
            pull_request() {
              pull_request_head; git checkout -q --detach; git merge -q --no-edit topic
              REF=refs/pull/1/merge TRACKING=refs/remotes/pull/1/merge; git update-ref $REF HEAD; git checkout -q main
            }
            pull_request_target() {
              pull_request_head; GITHUB_EVENT_NAME=pull_request_target REF=refs/heads/main TRACKING=refs/remotes/origin/main
            }
            checkout() {
              local server=$PWD commit=$(git rev-parse $REF)
              git init -q ../checkout; cd ../checkout; git remote add origin "file://$server"
              git fetch -q --no-tags $DEPTH origin "+$commit:$TRACKING"; git checkout -q --detach $TRACKING
              export GITHUB_REF=$REF GITHUB_REF_NAME=${REF#refs/heads/}
            }
            offline() { git remote set-url origin "$PWD/none"; }
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            downgrade | push; checkout                           | version-downgrade
            true      | push; checkout                           |
            downgrade | push; DEPTH=; checkout; offline          | version-downgrade
            downgrade | push; checkout; export SINCE=origin/main | version-downgrade
            downgrade | force_push; checkout                     | version-downgrade
            downgrade | force_push; DEPTH=; checkout             | version-downgrade
            true      | force_push; checkout                     |
            fault     | first_push; checkout                     | flag-unknown
            downgrade | new_branch; checkout                     | version-downgrade
            true      | new_branch; checkout                     |
            downgrade | new_branch; checkout; export SINCE=origin/main | version-downgrade
            downgrade | merge_group; checkout                    | version-downgrade
            downgrade | pull_request; checkout                   | version-downgrade
            true      | pull_request; checkout                   |
            downgrade | pull_request_head; checkout              | version-downgrade
            true      | pull_request_head; checkout              |
            """)
    void itJudgesTheChangeOfTheEvent(String change, String event, String rule) throws Exception {
        runAction(change, event).succeeded();

        CommandRun run = CommandRun.of(
                Files.readAllLines(folder.resolve("arguments")).toArray(String[]::new), folder.resolve("checkout"));

        assertThat(run.exitCode()).as(run.out() + run.err()).isEqualTo(rule == null ? 0 : 1);
        assertThat(run.out().lines().filter(line -> line.startsWith("::error")))
                .allMatch(line -> line.contains("title=" + rule + "::"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            push; checkout; offline         | or set the input since
            pull_request; checkout; offline | set fetch-depth: 0
            pull_request_target; checkout   | run this job on: pull_request
            """)
    void itSaysWhatToSetWhenItCannotGetTheChange(String event, String advice) throws Exception {
        Child.Result result = runAction("downgrade", event);

        assertThat(result.output()).containsPattern("(?m)^::error .*" + advice);
        assertThat(result.exitCode()).isEqualTo(2);
    }

    private Child.Result runAction(String change, String event) throws Exception {
        GitRepository server = GitRepository.create(folder.resolve("server"));
        server.write("../bin/etcd-admission", "#!/bin/sh\nprintf '%s\\n' \"$@\" >../arguments\n");
        return server.shell(
                ChangeScripts.FUNCTIONS + EVENTS + event
                        + "\nchmod +x ../bin/etcd-admission; bash --noprofile --norc -eo pipefail -c \"$ACTION\"",
                Map.of(
                        "CHANGE",
                        change,
                        "GITHUB_BASE_REF",
                        "",
                        "GITHUB_ACTION_PATH",
                        folder.toString(),
                        "ACTION",
                        Fixtures.yaml(Path.of("action.yml"))
                                .at("/runs/steps/0/run")
                                .asText()));
    }
}
