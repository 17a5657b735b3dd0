package io.etcdadmission.e2e;

import static io.etcdadmission.Fixtures.json;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.report.Output;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A GitOps repository with two clusters, a base with two overlays, a Helm chart and stray files. */
@ExtendWith(KubeTools.class)
class RepositoryIT {

    private static final String CHECK = "$EA check ";
    private static final String PROTECTED = "admission.etcd.tkestack.io/protected: 'true'";

    @TempDir
    Path folder;

    private GitRepository repository;

    /** The version is on line 8, and the size on line 7. */
    private static String cluster(String name, String labels, int size, String version) {
        return """
                apiVersion: etcd.tkestack.io/v1alpha1
                kind: EtcdCluster
                metadata:
                  name: %s
                  labels: {%s}
                spec:
                  size: %s
                  version: %s
                  secure: {tls: {autoTLSCert: {autoGenerateServerCert: true, autoGeneratePeerCert: true, autoGenerateClientCert: true}}}
                  template:
                    extraArgs:
                      - log-level=warn
                    persistentVolumeClaimSpec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 20Gi}}}
                """.formatted(name, labels, size, version);
    }

    @BeforeEach
    void commitTheMainBranch() throws Exception {
        repository = GitRepository.create(folder.resolve("my repo"));
        repository.write("clusters/eu/ledger.yaml", cluster("ledger", "", 3, "3.5.33"));
        repository.write("clusters/us/ledger.yaml", cluster("ledger", "", 3, "3.6.14"));
        repository.write("clusters/us/vault.yaml", cluster("vault", PROTECTED, 3, "3.5.33"));
        repository.write("clusters/us/cache.yaml", cluster("cache", "", 3, "3.5.33"));
        repository.write("clusters/us/legacy.yaml", cluster("legacy", "team: a", 9, "3.5.33"));
        repository.write("base/kustomization.yaml", "resources: [etcd.yaml]\n");
        repository.write("base/etcd.yaml", cluster("orders", "", 3, "3.5.33"));
        repository.write(
                "overlays/prod/kustomization.yaml",
                "namespace: prod\nresources: [../../base]\npatches: [{path: args.yaml}]\n");
        repository.write("overlays/prod/args.yaml", """
                apiVersion: etcd.tkestack.io/v1alpha1
                kind: EtcdCluster
                metadata: {name: orders}
                spec:
                  template:
                    extraArgs:
                      - snapshot-count=5000
                """);
        repository.write("overlays/dev/kustomization.yaml", """
                namespace: dev
                namePrefix: dev-
                resources: [../../base]
                patches:
                  - {path: size.yaml, target: {kind: EtcdCluster}}
                  - {patch: '- {op: add, path: /spec/clientPort, value: 2379}', target: {kind: EtcdCluster}}
                """);
        repository.write("overlays/dev/size.yaml", "- op: replace\n  path: /spec/size\n  value: 3\n");
        repository.write("charts/database/Chart.yaml", "{apiVersion: v2, name: db, version: 1.0.0}\n");
        repository.write("charts/database/values.yaml", "size: 3\n");
        repository.write(
                "charts/database/templates/etcd.yaml",
                "{{- if .Values.size }}\n"
                        + cluster("{{ .Release.Name }}", "", 3, "3.5.33").replace("size: 3", "size: {{ .Values.size }}")
                        + "{{- end }}\n");
        repository.write("renovate.json", "{\n  // weekly\n  \"extends\": [\"a\"],\n}\n");
        repository.write(".gitignore", "build/\n");
        repository.write("build/broken.yaml", "a: [\n");
        repository.commit();
        repository
                .shell("git update-ref refs/remotes/origin/main HEAD && git checkout -qb change")
                .succeeded();
    }

    @ParameterizedTest
    @EnumSource(Output.class)
    void everyFormatShowsAPullRequestAtTheLinesThatMadeIt(Output format) throws Exception {
        repository.edit("clusters/eu/ledger.yaml", "size: 3", "size: 5");
        repository.edit("clusters/us/ledger.yaml", "3.6.14", "3.5.33");
        repository.edit("clusters/us/cache.yaml", "name: cache", "name: sessions");
        repository.edit("clusters/us/legacy.yaml", "team: a", "team: b");
        repository.edit("overlays/prod/args.yaml", "5000", "many");
        repository.edit("overlays/dev/size.yaml", "value: 3", "value: 8");
        repository.edit("overlays/dev/kustomization.yaml", "2379", "0");
        Files.delete(repository.root().resolve("clusters/us/vault.yaml"));
        repository.commit();

        List<String> plain = remarks(format, CHECK + "--since origin/main");
        assertThat(plain)
                .contains(
                        "deny clusters/us/ledger.yaml:8 version-downgrade",
                        "deny clusters/us/vault.yaml:1 delete-protected",
                        "warn clusters/us/vault.yaml:1 cluster-removed",
                        "warn clusters/us/cache.yaml:1 cluster-removed",
                        "warn clusters/us/legacy.yaml:7 size-range",
                        "note charts/database/Chart.yaml:1 templates",
                        "note overlays/prod/args.yaml:1 patch");
        assertThat(plain).filteredOn(remark -> remark.startsWith("deny")).hasSize(2);
        assertThat(plain).filteredOn(remark -> remark.endsWith("status")).hasSize(1);

        assertThat(remarks(format, CHECK + "--since origin/main --render base overlays"))
                .filteredOn(remark -> !remark.startsWith("note"))
                .containsExactlyInAnyOrder(
                        "deny overlays/prod/args.yaml:7 flag-value",
                        "deny overlays/dev/size.yaml:3 size-range",
                        "deny overlays/dev/kustomization.yaml:1 client-port-range",
                        "deny overlays/dev/kustomization.yaml:1 client-port-immutable");

        repository.write(
                "overlays/dev/kustomization.yaml", "resources: [../../base]\nbuildMetadata: [originAnnotations]\n");
        repository.edit("base/etcd.yaml", "=warn", "=loud");
        assertThat(
                        remarks(
                                format,
                                "{ helm template db charts/database --set size=8; echo ---; kustomize build overlays/dev; } | $EA check -"))
                .containsExactly(
                        "deny charts/database/templates/etcd.yaml:8 size-range", "deny base/etcd.yaml:12 flag-value");
    }

    @Test
    void strayFilesAreSkippedAndAChartIsUnreadUntilItIsLeftOut() throws Exception {
        assertThat(repository.shell("$EA check . --exclude legacy.yaml")).satisfies(result -> {
            assertThat(result.exitCode()).isEqualTo(2);
            assertThat(result.output())
                    .contains("charts/database/Chart.yaml: this etcd is unread", " skipped, 1 unread\n");
        });
        repository
                .shell("$EA check . --exclude legacy.yaml --exclude charts/database")
                .succeeded();
        assertThat(repository.shell(CHECK + "--since origin/main").succeeded()).contains("6 checked, 0 denied");
    }

    @Test
    void oldAndNewArePairedByPathAndTheBranchsOwnChangesCount() throws Exception {
        repository.shell("cp -r clusters ../before && git checkout -q main").succeeded();
        repository.write("clusters/us/merged-since.yaml", cluster("later", PROTECTED, 3, "3.5.33"));
        repository.commit();
        repository
                .shell("git checkout -q change && mkdir clusters/asia && git mv clusters/us/vault.yaml clusters/asia")
                .succeeded();
        repository.write("clusters/asia/ledger.yaml", cluster("ledger", "", 3, "3.5.30"));

        for (String old : List.of("--since main", "--old ../before")) {
            assertThat(repository.shell("$EA check clusters " + old).succeeded())
                    .containsPattern("asia/ledger.yaml:4: note: .* has no object with this name at this path")
                    .doesNotContain("cluster-removed");
        }
        assertThat(repository
                        .shell("cd clusters/us && rm -r ../eu && $EA check --since main ../eu")
                        .succeeded())
                .startsWith("../eu/ledger.yaml:1: warn: default/ledger: ")
                .contains("its volumes may go");
    }

    @Test
    void aFileThatBreaksIsNoRemovalAndOneThatIsMendedIsNoError() throws Exception {
        repository.write("clusters/us/vault.yaml", "a: [\n");
        assertThat(repository.shell("$EA check --since HEAD clusters").failed())
                .contains("1 error")
                .doesNotContain("delete-protected");

        repository.commit();
        repository.shell("git checkout -q main clusters").succeeded();
        assertThat(repository.shell("$EA check --since HEAD clusters").succeeded())
                .contains("vault: metadata.name: judged as a new object");
    }

    @Test
    void anExceptionLetsARollbackPass() throws Exception {
        repository.edit("clusters/us/ledger.yaml", "3.6.14", "3.5.33");
        repository.write(
                "policy.yaml",
                "exceptions: [{namespace: default, name: ledger, rules: [version-downgrade, image-not-rolled-out], reason: outage}]");

        assertThat(repository
                        .shell(
                                "$EA check --since origin/main --policy policy.yaml --fail-on-warn clusters/us/ledger.yaml")
                        .succeeded())
                .contains("(excepted by the policy: outage)");
    }

    @Test
    void whatIsMissingGivesOneLineThatSaysWhatToDo() throws Exception {
        repository.write("more.txt", "");
        repository.commit();
        Map<String, String> advice = Map.of(
                "$EA check --since 'origin/$(touch made)'", "run git fetch",
                "$EA check --since=--all", "needs a branch",
                "PATH=/none $EA check --since HEAD", "needs git",
                "PATH=/none $EA check --render overlays", "needs kustomize or kubectl",
                "mkdir ../plain && cd ../plain && $EA check --since HEAD", "needs a Git repository",
                "git clone -q --depth 1 --no-single-branch \"file://$PWD\" ../shallow && cd ../shallow && $EA check --since origin/main",
                        "git fetch --unshallow");

        for (Map.Entry<String, String> entry : advice.entrySet()) {
            Child.Result result = repository.shell(entry.getKey());
            assertThat(result.output()).hasLineCount(1).contains(entry.getValue());
            assertThat(result.exitCode()).isEqualTo(2);
        }
        assertThat(repository.shell("git status --porcelain").succeeded()).isEmpty();
    }

    @Test
    void kubectlRendersWhereThereIsNoKustomizeAndABrokenOverlayStopsNoOther() throws Exception {
        Files.createSymbolicLink(
                Files.createDirectory(folder.resolve("bin")).resolve("kubectl"), Path.of(KubeTools.path("kubectl")));
        Files.delete(repository.root().resolve("overlays/dev/size.yaml"));

        assertThat(repository
                        .shell("PATH=" + folder.resolve("bin") + " $EA check --render overlays")
                        .failed())
                .contains(
                        "overlays/dev/kustomization.yaml: kustomize cannot build it",
                        "size.yaml",
                        "1 checked, 0 denied");
    }

    @Test
    void theCommitHookAdmitsALabelAndStopsADelete() throws Exception {
        JsonNode hook = Fixtures.yaml(Path.of(".pre-commit-hooks.yaml")).get(0);
        repository.write(
                ".git/hooks/pre-commit",
                "#!/bin/sh\n" + Path.of("").toAbsolutePath() + "/"
                        + hook.get("entry").asText() + " --exclude renovate.json\n");
        repository.edit("clusters/us/legacy.yaml", "team: a", "team: b");
        repository.write("drafts/untracked.yaml", cluster("draft", "", 9, "3.5.33"));

        assertThat(repository
                        .shell("chmod +x .git/hooks/pre-commit && git commit -qam label")
                        .succeeded())
                .contains("already stored");
        // Git makes an index of its own for a commit of some paths.
        repository.edit("clusters/us/legacy.yaml", "team: b", "team: c");
        assertThat(repository
                        .shell("git add drafts && git commit -qm label clusters")
                        .succeeded())
                .doesNotContain("drafts/");
        assertThat(repository
                        .shell("rm clusters/us/vault.yaml && git commit -qam delete")
                        .failed())
                .contains("[delete-protected]", "drafts/untracked.yaml:7: deny");
    }

    @Test
    void theManualsRecipeJudgesAChartAsAChange() throws Exception {
        repository.edit("charts/database/templates/etcd.yaml", "20Gi", "40Gi");

        assertThat(repository
                        .shell(
                                "PATH=" + Path.of("bin").toAbsolutePath() + ":$PATH\n"
                                        + Docs.commands("docs/check.md", "## A release that cannot be rendered"),
                                Map.of("TMPDIR", folder.toString()))
                        .failed())
                .contains("charts/database/templates/etcd.yaml:14: deny: ", "[storage-immutable]");
    }

    @Test
    void theActionAndTheManualsGitlabJobCatchAChangeThatIsSoundOnItsOwn() throws Exception {
        repository.edit("clusters/eu/ledger.yaml", "20Gi", "40Gi");
        repository.shell("git rm -q renovate.json").succeeded();
        repository.commit();
        String project = Path.of("").toAbsolutePath().toString();

        assertThat(repository
                        .shell(
                                Fixtures.yaml(Path.of("action.yml"))
                                        .at("/runs/steps/0/run")
                                        .asText(),
                                Map.of(
                                        "GITHUB_ACTION_PATH",
                                        project,
                                        "GITHUB_BASE_REF",
                                        "main",
                                        "ARGS",
                                        "--forms all\n--exclude *.json\n"))
                        .failed())
                .contains("::error file=clusters/eu/ledger.yaml,line=13,title=storage-immutable::");

        JsonNode pipeline = Fixtures.yaml(Docs.block("docs/pull-requests.md", "### GitLab", "yaml"));
        String job =
                pipeline.at("/etcd/script").valueStream().map(JsonNode::asText).collect(joining("\n"));
        assertThat(repository
                        .shell(
                                "PATH=" + project + "/bin:$PATH\n" + job,
                                Map.of("CI_MERGE_REQUEST_DIFF_BASE_SHA", "main"))
                        .exitCode())
                .isEqualTo(1);
        assertThat(json(Files.readString(repository.root().resolve("etcd.report")))
                        .findValuesAsText("check_name"))
                .contains("storage-immutable");

        // The merge request's report is shown only beside one from the target branch.
        assertThat(pipeline.findValuesAsText("if")).contains("$CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH");
        repository.shell("PATH=" + project + "/bin:$PATH\n" + job).succeeded();
        assertThat(json(Files.readString(repository.root().resolve("etcd.report")))
                        .findValuesAsText("check_name"))
                .contains("size-range")
                .doesNotContain("storage-immutable");
    }

    /** Runs a check that denies, and reads each remark out of the format as "level file:line topic". */
    private List<String> remarks(Output format, String command) throws Exception {
        Child.Result result =
                repository.shell(command + " -o " + format.name().toLowerCase(Locale.ROOT) + " 2>../errors");
        assertThat(result.exitCode())
                .as(result.output() + Files.readString(folder.resolve("errors")))
                .isEqualTo(1);
        return PrintedRemarks.in(format, result.output());
    }
}
