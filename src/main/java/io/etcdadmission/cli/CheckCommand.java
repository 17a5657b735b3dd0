package io.etcdadmission.cli;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.etcdadmission.cli.manifest.Manifests;
import io.etcdadmission.cli.report.Report;
import io.etcdadmission.cli.report.Stderr;
import io.etcdadmission.cli.report.Terminal;
import io.etcdadmission.cluster.ClusterReader;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.forms.Form;
import io.etcdadmission.kubeclient.ApiClient;
import io.etcdadmission.kubeclient.ApiFailure;
import io.etcdadmission.policy.Forms;
import io.etcdadmission.policy.Policy;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "check",
        description =
                "Checks manifests as the webhook would, without a cluster. Exits 0 when all are accepted, 1 when one is"
                        + " denied, and 2 when something could not be checked.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  etcd-admission check manifests/",
            "  helm template db charts/db | etcd-admission check -n prod -",
            "  etcd-admission check --forms all --etcd-version 3.6.5 etcd.conf.yml",
            "  etcd-admission check new.yaml --old old.yaml",
            "  etcd-admission check new.yaml --live -o json"
        },
        sortOptions = false,
        abbreviateSynopsis = true)
public final class CheckCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "PATH",
            description = "A YAML or JSON file, a folder of them, or - for standard input, which is the default.")
    private List<String> paths = List.of();

    @Option(
            names = "--old",
            paramLabel = "PATH",
            description =
                    "A file or folder with the objects before the change. An object with the same name there is checked as an update. Can be repeated.")
    private List<String> oldPaths = List.of();

    @Option(names = "--live", description = "Read the objects before the change from your cluster.")
    private boolean isLive;

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NS",
            converter = NamespaceName.class,
            description =
                    "The namespace of objects that name none. Default: default, or with --live that of your context.")
    private @Nullable String namespace;

    @Option(
            names = "--etcd-version",
            paramLabel = "VERSION",
            converter = ReleaseName.class,
            description =
                    "The release of etcd, such as 3.6.5, for input that states none: a configuration file, or an image with the tag latest.")
    private @Nullable Release release;

    @Mixin
    private final ReportOptions reporting = new ReportOptions();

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
        ClusterReader reader = new ClusterReader(mapper, Optional.ofNullable(release));
        Report report = reporting.open(command.commandLine(), policy);
        try (ApiClient api = isLive ? cluster.connect(mapper) : null) {
            String assumed = requireNonNullElse(namespace, api == null ? "default" : api.defaultNamespace());
            OldObjects olds = api == null
                    ? OldManifests.read(oldPaths, inputs(), forms, mapper, reader, assumed, report)
                    : new LiveObjects(api, forms);
            ManifestCheck check = new ManifestCheck(policy, reader, assumed, olds, report);
            Manifests.read(inputs(), forms, check);
            command.commandLine().getOut().flush();
            check.hintOnSkipped()
                    .ifPresent(hint -> Stderr.print(command.commandLine().getErr(), hint));
        } catch (ApiFailure e) {
            return report.abort(String.valueOf(e.getMessage()));
        }
        return reporting.finish(report, "the input has no " + Forms.describe(forms) + "; check the paths");
    }

    private List<String> inputs() {
        return paths.isEmpty() ? List.of(Manifests.STANDARD_INPUT) : paths;
    }

    private void requireSoundUsage() {
        if (isLive && !oldPaths.isEmpty()) {
            throw badUsage("--old and --live both give the old objects; keep one");
        }
        if (!isLive && cluster.areGiven()) {
            throw badUsage("--kubeconfig and --context are for --live; add that, or leave them out");
        }
        if (paths.isEmpty() && Terminal.INPUT.isAttached()) {
            throw badUsage("check needs a file, a folder, or - for standard input; see check --help");
        }
        List<String> all = Stream.concat(inputs().stream(), oldPaths.stream()).toList();
        if (Collections.frequency(all, Manifests.STANDARD_INPUT) > 1) {
            throw badUsage("standard input can be read once; name a file for the manifests or for --old");
        }
        if (all.contains("")) {
            throw badUsage("a path is empty; write . for the current folder");
        }
    }

    private ParameterException badUsage(String message) {
        return new ParameterException(command.commandLine(), message);
    }
}
