package io.etcdadmission.cli;

import static java.util.Objects.requireNonNullElse;

import io.etcdadmission.audit.LiveStates;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.kubeclient.ApiClient;
import io.etcdadmission.kubeclient.ApiFailure;
import io.etcdadmission.observe.Examiner;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.report.Output;
import io.etcdadmission.report.PlanReport;
import io.etcdadmission.restmapper.NoMatch;
import io.etcdadmission.source.rewrite.Rewrites;
import io.etcdadmission.upgrade.run.UpgradePlanner;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "upgrade",
        description =
                "Plans the way to a later release of etcd, step by step, and can make the next step in your files. It writes nothing to a cluster."
                        + " Exits 0 when every etcd is ready for its next step, 1 when one is not, and 2 when something could not be planned.",
        footer = {
            "  etcd-admission upgrade --to 3.7 manifests/",
            "  etcd-admission upgrade --to 3.7 --write manifests/",
            "  etcd-admission upgrade --to 3.6 --etcd-version 3.5.21 etcd.conf.yml",
            "  etcd-admission upgrade --to 3.7 --live -A"
        },
        abbreviateSynopsis = true)
public final class UpgradeCommand extends Subcommand {
    @Option(
            names = "--to",
            required = true,
            paramLabel = "RELEASE",
            converter = Converters.ReleaseName.class,
            description = "The release to end on, such as 3.7.1, or 3.7 for the newest known patch.")
    @SuppressWarnings("NullAway.Init") // set by picocli
    private Release target;

    @Mixin
    private final InputOptions input = new InputOptions();

    @Option(
            names = "--write",
            description =
                    "Make the next step in the files: the version and the settings together. Exits 1 if that cannot be done for one.")
    private boolean writes;

    @Option(names = "--diff", description = "Print what --write would change as a unified diff, and write nothing.")
    private boolean showsDiff;

    @Option(names = "--live", description = "Plan for the etcds in your cluster, and not for files.")
    private boolean isLive;

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NS",
            converter = Converters.NamespaceName.class,
            description =
                    "With --live, the namespace to look in. Default: that of your context. For files, the namespace of objects that name none.")
    private @Nullable String namespace;

    @Option(
            names = {"-A", "--all-namespaces"},
            description = "With --live, look in every namespace.")
    private boolean isEverywhere;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            converter = Converters.TextOrJson.class,
            description = "text (the default) or json.")
    private Output output = Output.TEXT;

    @Mixin
    private final UnreadOptions unread = new UnreadOptions();

    @Mixin
    private final PolicyOptions source = new PolicyOptions(Forms.ALL);

    @Mixin
    private final ClusterOptions cluster = new ClusterOptions();

    @Mixin
    private final EtcdOptions etcd = new EtcdOptions();

    @Override
    public Integer call() {
        requireSoundUsage();
        Policy policy = source.policy();

        boolean rewritesFiles = writes || showsDiff;
        Rewrites rewrites = new Rewrites(console(), rewritesFiles, showsDiff);
        PlanReport report = new PlanReport(
                rewritesFiles ? rewrites.consoleFor(input.paths()) : console(), output == Output.JSON, isLive);
        UpgradePlanner planner = new UpgradePlanner(
                policy, input.reader(), requireNonNullElse(namespace, "default"), target, unread.policy(), report);
        if (isLive) {
            PolicyOptions.requireObjects(policy.settings());
            try (Examiner examiner = etcd.examiner();
                    ApiClient api = cluster.connect()) {
                planner.planCluster(
                        new LiveStates(api, examiner),
                        isEverywhere ? "" : requireNonNullElse(namespace, api.defaultNamespace()));
            } catch (ApiFailure | NoMatch e) {
                report.fail(null, String.valueOf(e.getMessage()));
            }
        } else {
            planner.planFiles(input.paths(), input::excludes, rewritesFiles ? rewrites : null);
        }
        if (report.isEmpty()) {
            report.fail(
                    null,
                    "nothing was planned, as no etcd was found; "
                            + (isLive ? "check the context, and choose with -n or -A" : "check the paths"));
        }
        int exitCode = report.finish(rewritesFiles ? planner.isAnyLeft() : report.isAnyBlocked());
        if (rewritesFiles) {
            rewrites.finish();
        }
        return rewrites.exitCode(exitCode);
    }

    private void requireSoundUsage() {
        if (Release.newestOf(target.minor()).isEmpty() || target.isPreRelease()) {
            throw new BadUsage("--to " + target + " is not a release whose flags are known; use one from 3."
                    + Release.NEWEST_KNOWN.get(0).minor() + " to 3."
                    + Release.newest().minor());
        }
        if (!isLive && (isEverywhere || cluster.areGiven())) {
            throw new BadUsage("-A, --kubeconfig and --context are for --live; add that, or leave them out");
        }
        etcd.requireUnusedUnless(isLive);
        if (!isLive) {
            input.requireSound("upgrade", List.of());
        } else if (input.areGiven() || writes || showsDiff) {
            throw new BadUsage("--live reads a cluster and changes nothing; leave out the paths, --write and --diff");
        } else if (isEverywhere && namespace != null) {
            throw new BadUsage("-n and -A both choose namespaces; keep one");
        }
    }
}
