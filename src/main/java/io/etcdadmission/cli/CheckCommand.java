package io.etcdadmission.cli;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.etcdadmission.cli.manifest.ManifestFile;
import io.etcdadmission.cli.report.Report;
import io.etcdadmission.cli.report.Stderr;
import io.etcdadmission.cli.repository.OverlayPatches;
import io.etcdadmission.cli.repository.RepositoryFailure;
import io.etcdadmission.cli.repository.Workspace;
import io.etcdadmission.cli.rewrite.ManifestEdit;
import io.etcdadmission.document.ClusterReader;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.kubeclient.ApiClient;
import io.etcdadmission.kubeclient.ApiFailure;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.repair.RepairLoop;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "check",
        description =
                "Checks manifests as the webhook would, without a cluster. Exits 0 when all are accepted, 1 when one is"
                        + " denied, and 2 when something could not be checked.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  etcd-admission check manifests/",
            "  etcd-admission check --since origin/main --render",
            "  etcd-admission check --fix manifests/",
            "  helm template db charts/db | etcd-admission check -n prod -",
            "  etcd-admission check --etcd-version 3.6.5 etcd.conf.yml",
            "  etcd-admission check new.yaml --old old.yaml",
            "  etcd-admission check new.yaml --live -o json"
        },
        sortOptions = false,
        abbreviateSynopsis = true)
public final class CheckCommand implements Callable<Integer> {
    @Mixin
    private final InputOptions input = new InputOptions();

    @Mixin
    private final ChangeOptions change = new ChangeOptions();

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NS",
            converter = NamespaceName.class,
            description =
                    "The namespace of objects that name none. Default: default, or with --live that of your context.")
    private @Nullable String namespace;

    @Mixin
    private final FixOptions fixing = new FixOptions();

    @Mixin
    private final ReportOptions reporting = new ReportOptions();

    @Mixin
    private final UnreadOptions unread = new UnreadOptions();

    @Mixin
    private final PolicySource source;

    @Mixin
    private final ClusterOptions cluster = new ClusterOptions();

    @Spec
    @SuppressWarnings("NullAway.Init") // set by picocli
    private CommandSpec command;

    private final ObjectMapper mapper;

    public CheckCommand(PolicySource source, ObjectMapper mapper) {
        this.source = source;
        this.mapper = mapper;
    }

    @Override
    public Integer call() {
        requireSoundUsage();
        Policy policy = source.policy(command.commandLine());
        List<Form> forms = policy.settings().forms();
        ClusterReader reader = input.reader(mapper);
        CommandLine commandLine = command.commandLine();
        OverlayPatches overlays = new OverlayPatches(fixing.areWanted());
        Rewrites rewrites = new Rewrites(commandLine, fixing.showsDiff(), overlays);
        Report report = reporting.open(
                commandLine, fixing.areWanted() ? rewrites.reportFor(input.paths()) : commandLine.getOut(), policy);
        FixOffers offers = new FixOffers(fixing, overlays);
        try (Workspace workspace = new Workspace();
                ApiClient api = change.isLive() ? cluster.connect(mapper) : null) {
            String assumed = requireNonNullElse(namespace, api == null ? "default" : api.defaultNamespace());
            CheckedFiles files = new CheckedFiles(input, change, forms, workspace, report);
            OldObjects olds = api == null
                    ? new OldManifests(files, change, input.paths(), mapper, assumed)
                    : new LiveObjects(api, forms);
            overlays.searchAmong(files.now);
            UnreadCheck unreadCheck = new UnreadCheck(unread, policy, assumed, files);
            ManifestCheck check = new ManifestCheck(policy, reader, assumed, files, olds, offers, unreadCheck, report);
            try (check) {
                if (fixing.areWanted()) {
                    files.now.visit(check, file -> fix(file, check, rewrites));
                    rewrites.finish();
                } else {
                    files.now.read(check);
                }
                files.now.unreadCharts().forEach(check::unread);
                if (olds instanceof OldManifests earlier) {
                    earlier.changedInIncludedOverlays().forEach(check::cluster);
                    earlier.removed().forEach(check::removal);
                }
            }
            unreadCheck.reportRemoved(report);
            check.hintOnSkipped().ifPresent(this::hint);
        } catch (ApiFailure | RepositoryFailure e) {
            return report.abort(String.valueOf(e.getMessage()));
        } catch (InvalidPathException e) {
            return report.abort("Java cannot name a file of this repository in your locale; set LC_ALL=C.UTF-8");
        } catch (IOException e) {
            return report.abort(
                    "cannot use a temporary folder, so check that there is space for one: " + e.getMessage());
        }
        int exitCode = reporting.finish(report, "the input has no " + Forms.describe(forms) + "; check the paths");
        offers.summary().filter(any -> reporting.isText()).ifPresent(this::hint);
        return rewrites.exitCode(exitCode);
    }

    /** Makes the file's fixes, and then checks it as it stands. */
    private void fix(ManifestFile file, ManifestCheck check, Rewrites rewrites) throws IOException {
        Consumer<ManifestEdit> reviser = edited -> check.repairsOf(edited)
                .ifPresent(repairs -> new RepairLoop(
                                repairs, fixing.worst(), finding -> true, repair -> rewrites.apply(repair, edited))
                        .run());
        file.read(rewrites.rewrite(file, reviser, check).text(), check);
    }

    private void hint(String text) {
        command.commandLine().getOut().flush();
        Stderr.print(command.commandLine().getErr(), text);
    }

    private void requireSoundUsage() {
        if (change.needRepository()) {
            input.defaultToCurrentFolder();
        }
        change.conflict(input.paths()).ifPresent(conflict -> {
            throw badUsage(conflict);
        });
        if (change.renders() && fixing.areWanted()) {
            throw badUsage("rendered text cannot be fixed; leave out --render to fix the files themselves");
        }
        if (!change.isLive() && cluster.areGiven()) {
            throw badUsage("--kubeconfig and --context are for --live; add that, or leave them out");
        }
        input.requireSound(command.commandLine(), change.oldPaths());
    }

    private ParameterException badUsage(String message) {
        return new ParameterException(command.commandLine(), message);
    }
}
