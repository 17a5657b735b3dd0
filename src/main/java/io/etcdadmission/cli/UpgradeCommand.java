package io.etcdadmission.cli;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.cli.manifest.Listing;
import io.etcdadmission.cli.manifest.ManifestSink;
import io.etcdadmission.cli.report.Output;
import io.etcdadmission.cli.report.PlanReport;
import io.etcdadmission.cli.report.Stderr;
import io.etcdadmission.cli.repository.Inputs;
import io.etcdadmission.cli.repository.OverlayPatches;
import io.etcdadmission.document.Fields;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.kubeclient.ApiClient;
import io.etcdadmission.kubeclient.ApiFailure;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.restmapper.ApiResource;
import io.etcdadmission.restmapper.NoMatch;
import io.etcdadmission.restmapper.RestMapper;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "upgrade",
        description =
                "Plans the way to a later release of etcd, hop by hop, and can make the next hop in your files. It writes nothing to a cluster."
                        + " Exits 0 when every etcd is ready for its next hop, 1 when one is not, and 2 when something could not be planned.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  etcd-admission upgrade --to 3.7 manifests/",
            "  etcd-admission upgrade --to 3.7 --write manifests/",
            "  etcd-admission upgrade --to 3.6 --etcd-version 3.5.21 etcd.conf.yml",
            "  etcd-admission upgrade --to 3.7 --live -A"
        },
        sortOptions = false,
        abbreviateSynopsis = true)
public final class UpgradeCommand implements Callable<Integer> {
    @Option(
            names = "--to",
            required = true,
            paramLabel = "RELEASE",
            converter = ReleaseName.class,
            description = "The release to end on, such as 3.7.1, or 3.7 for the newest known patch.")
    @SuppressWarnings("NullAway.Init") // set by picocli
    private Release target;

    @Mixin
    private final InputOptions input = new InputOptions();

    @Option(
            names = "--write",
            description =
                    "Make the next hop in the files: the version and the settings together. Exits 1 if that cannot be done for one.")
    private boolean writes;

    @Option(names = "--diff", description = "Print what --write would change as a unified diff, and write nothing.")
    private boolean showsDiff;

    @Option(names = "--live", description = "Plan for the etcds in your cluster, and not for files.")
    private boolean isLive;

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NS",
            converter = NamespaceName.class,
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
            converter = TextOrJson.class,
            description = "text (the default) or json.")
    private Output output = Output.TEXT;

    @Mixin
    private final UnreadOptions unread = new UnreadOptions();

    @Mixin
    private final PolicyOptions source = new PolicyOptions(Forms.ALL);

    @Mixin
    private final ClusterOptions cluster = new ClusterOptions();

    @Spec
    @SuppressWarnings("NullAway.Init") // set by picocli
    private CommandSpec command;

    private final ObjectMapper mapper;

    public UpgradeCommand(ObjectMapper mapper) {
        this.mapper = mapper;
    }

    @Override
    public Integer call() {
        requireSoundUsage();
        CommandLine commandLine = command.commandLine();
        Policy policy = source.policy(commandLine);
        List<Form> forms = policy.settings().forms();
        boolean rewritesFiles = writes || showsDiff;
        OverlayPatches overlays = new OverlayPatches(rewritesFiles);
        Rewrites rewrites = new Rewrites(commandLine, showsDiff, overlays);
        PlanReport report = new PlanReport(
                rewritesFiles ? rewrites.reportFor(input.paths()) : commandLine.getOut(),
                commandLine.getErr(),
                output == Output.JSON,
                isLive);
        UpgradePlanner planner = new UpgradePlanner(
                policy, input.reader(mapper), requireNonNullElse(namespace, "default"), target, unread, report);
        if (isLive) {
            PolicyOptions.requireObjects(policy.settings(), commandLine);
            planFleet(forms, planner, report);
        } else {
            Inputs files = files(forms, planner);
            overlays.searchAmong(files);
            files.visit(planner, file -> {
                if (rewritesFiles) {
                    planner.write(file, rewrites);
                } else {
                    file.stream(planner);
                }
            });
            files.unreadCharts().forEach(planner::unread);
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

    private Inputs files(List<Form> forms, ManifestSink errors) {
        Inputs files = new Inputs(
                Listing.of(Listing.Root.of(input.paths()), forms, input::excludes, errors), Optional.empty(), errors);
        files.notes()
                .forEach(note -> Stderr.print(command.commandLine().getErr(), note.place() + ": " + note.message()));
        return files;
    }

    private void planFleet(List<Form> forms, UpgradePlanner planner, PlanReport report) {
        try (ApiClient api = cluster.connect(mapper)) {
            EtcdLister fleet = new EtcdLister(
                    api, note -> Stderr.print(command.commandLine().getErr(), note));
            Map<Form, ApiResource> resources = fleet.resourcesOf(forms, new RestMapper(api));
            String place = isEverywhere ? "" : requireNonNullElse(namespace, api.defaultNamespace());
            fleet.forEachPage(
                    resources,
                    place,
                    "",
                    (form, page) -> page.objects().stream()
                            .filter(object -> form.describesEtcd(object)
                                    && !form.isCoveredByOwner(object)
                                    && !isOfAnOperator(form, object, resources.keySet()))
                            .forEach(object -> planner.stored(form, object)));
        } catch (ApiFailure | NoMatch e) {
            report.fail(null, String.valueOf(e.getMessage()));
        }
    }

    /** An operator's StatefulSet or Pod must not be counted beside its EtcdCluster. */
    private static boolean isOfAnOperator(Form form, ObjectNode object, Set<Form> listed) {
        return form.isShared()
                && Fields.OWNERS
                        .in(object)
                        .valueStream()
                        .anyMatch(owner -> listed.stream().anyMatch(other -> other.manages(owner)));
    }

    private void requireSoundUsage() {
        if (Release.newestOf(target.minor()).isEmpty() || target.isPreRelease()) {
            throw badUsage("--to " + target + " is not a release whose flags are known; use one from 3."
                    + Release.NEWEST_KNOWN.get(0).minor() + " to 3."
                    + Release.newest().minor());
        }
        if (!isLive && (isEverywhere || cluster.areGiven())) {
            throw badUsage("-A, --kubeconfig and --context are for --live; add that, or leave them out");
        }
        if (!isLive) {
            input.requireSound(command.commandLine(), List.of());
        } else if (input.areGiven() || writes || showsDiff) {
            throw badUsage("--live reads a cluster and changes nothing; leave out the paths, --write and --diff");
        } else if (isEverywhere && namespace != null) {
            throw badUsage("-n and -A both choose namespaces; keep one");
        }
    }

    private ParameterException badUsage(String message) {
        return new ParameterException(command.commandLine(), message);
    }
}
