package io.etcdadmission.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.etcdadmission.audit.LiveStates;
import io.etcdadmission.check.CheckRun;
import io.etcdadmission.check.FixMode;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.kubeclient.ApiClient;
import io.etcdadmission.kubeclient.ApiFailure;
import io.etcdadmission.observe.Examiner;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.report.Report;
import io.etcdadmission.source.repository.RepositoryFailure;
import io.etcdadmission.source.rewrite.Rewrites;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "check",
        description =
                "Checks manifests as the webhook would, without a cluster. Exits 0 when all are accepted, 1 when one is"
                        + " denied, and 2 when something could not be checked.",
        footer = {
            "  etcd-admission check manifests/",
            "  etcd-admission check --since origin/main --render",
            "  etcd-admission check --fix manifests/",
            "  helm template db charts/db | etcd-admission check -n prod -",
            "  etcd-admission check --etcd-version 3.6.5 etcd.conf.yml",
            "  etcd-admission check new.yaml --old old.yaml",
            "  etcd-admission check new.yaml --live -o json"
        },
        abbreviateSynopsis = true)
public final class CheckCommand extends Subcommand {
    @Mixin
    private final InputOptions input = new InputOptions();

    @Mixin
    private final ChangeOptions change = new ChangeOptions();

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NS",
            converter = Converters.NamespaceName.class,
            description =
                    "The namespace of objects that name none. Default: default, or with --live that of your context.")
    private @Nullable String namespace;

    @Option(
            names = "--list",
            description = "Also list each etcd with its form, release, size and the files that it was read from.")
    private boolean lists;

    @Mixin
    private final FixOptions fixing = new FixOptions();

    @Mixin
    private final ReportOptions reporting = new ReportOptions();

    @Mixin
    private final UnreadOptions unread = new UnreadOptions();

    @Mixin
    private final PolicyOptions source = new PolicyOptions();

    @Mixin
    private final ClusterOptions cluster = new ClusterOptions();

    @Mixin
    private final EtcdOptions etcd = new EtcdOptions();

    @Override
    public Integer call() {
        requireSoundUsage();
        Policy policy = source.policy();
        FixMode fixes = fixing.mode();
        Rewrites rewrites = new Rewrites(console(), fixes.areWanted(), fixes.showsDiff());
        Report report = reporting.open(
                commandLine(), fixes.areWanted() ? rewrites.consoleFor(input.paths()) : console(), policy);
        CheckRun.Hints hints;
        try (Examiner examiner = change.isLive() ? etcd.examiner() : null;
                ApiClient api = change.isLive() ? cluster.connect() : null) {
            String assumed = requireNonNullElse(namespace, api == null ? "default" : api.defaultNamespace());
            hints = new CheckRun(
                            policy,
                            input.reader(),
                            assumed,
                            change.of(input, lists),
                            fixes,
                            unread.policy(),
                            rewrites,
                            report)
                    .run(api == null ? null : new LiveStates(api, requireNonNull(examiner)));
        } catch (ApiFailure | RepositoryFailure e) {
            return report.abort(String.valueOf(e.getMessage()));
        } catch (InvalidPathException e) {
            return report.abort("Java cannot name a file of this repository in your locale; set LC_ALL=C.UTF-8");
        } catch (IOException e) {
            return report.abort(
                    "cannot use a temporary folder, so check that there is space for one: " + e.getMessage());
        }
        hints.onSkipped().ifPresent(console()::tell);
        int exitCode = reporting.finish(
                report,
                "the input has no "
                        + (policy.settings().forms().equals(Forms.ALL)
                                ? "etcd"
                                : Forms.describe(policy.settings().forms()))
                        + "; check the paths");
        hints.onFixes().filter(any -> reporting.isText()).ifPresent(console()::tell);
        return rewrites.exitCode(exitCode);
    }

    private void requireSoundUsage() {
        if (change.needRepository()) {
            input.defaultToCurrentFolder();
        }
        change.requireSound(input.paths());
        if (change.renders() && fixing.mode().areWanted()) {
            throw new BadUsage("rendered text cannot be fixed; leave out --render to fix the files themselves");
        }
        if (!change.isLive() && cluster.areGiven()) {
            throw new BadUsage("--kubeconfig and --context are for --live; add that, or leave them out");
        }
        etcd.requireUnusedUnless(change.isLive());
        input.requireSound("check", change.oldPaths());
    }
}
