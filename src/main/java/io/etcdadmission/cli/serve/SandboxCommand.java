package io.etcdadmission.cli.serve;

import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.apiserver.storage.UnusableStore;
import io.etcdadmission.cli.BadUsage;
import io.etcdadmission.cli.PolicyOptions;
import io.etcdadmission.cli.Subcommand;
import io.etcdadmission.policy.Settings;
import io.etcdadmission.sandbox.KubeconfigFile;
import io.etcdadmission.sandbox.Preload;
import io.etcdadmission.sandbox.Sandbox;
import io.etcdadmission.text.UserText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = SandboxCommand.NAME,
        description =
                "Lets you practise changes to kstone's EtcdClusters with kubectl on this machine. It applies the webhook's defaults and rules, and needs no cluster. It runs no etcd pods.",
        footerHeading = "%nExample:%n",
        footer = {"  kubectl get etcd -A -o yaml > production.yaml", "  etcd-admission sandbox --load production.yaml"},
        abbreviateSynopsis = true)
public final class SandboxCommand extends Subcommand {
    public static final String NAME = "sandbox";

    @Option(
            names = "--port",
            paramLabel = "N",
            converter = FlagValues.Port.class,
            description = "The port on 127.0.0.1, or 0 for any free one. Default: ${DEFAULT-VALUE}.")
    private int port = 8090;

    @Option(
            names = "--load",
            paramLabel = "PATH",
            description =
                    "A file or folder of EtcdClusters to store as they are, or - for standard input. Can be repeated.")
    private List<String> paths = new ArrayList<>();

    @Option(
            names = "--write-kubeconfig",
            paramLabel = "FILE",
            description = "Where to write the kubeconfig for kubectl. Default: a temporary file.")
    private @Nullable Path kubeconfig;

    @Mixin
    private final StoreOptions storeOptions = new StoreOptions();

    @Mixin
    private final PolicyOptions policyOptions = new PolicyOptions();

    @Override
    public Integer call() {
        Settings settings = policyOptions.settings();
        if (!Sandbox.worksWith(settings)) {
            throw new BadUsage(
                    "the sandbox stores only kstone's EtcdClusters, but that form is off; add kstone to --forms");
        }
        StoreOptions.Choice store = storeOptions.choose(commandLine().getParseResult());
        if (kubeconfig != null && !KubeconfigFile.mayBeWritten(kubeconfig)) {
            throw new BadUsage("--write-kubeconfig " + quoted(kubeconfig.toString())
                    + " exists, and is not a sandbox's kubeconfig; name a new file");
        }
        try {
            serve(settings, store);
            return ExitCode.OK;
        } catch (Preload.Refused e) {
            throw new BadUsage(String.valueOf(e.getMessage()));
        } catch (IOException e) {
            throw new BadUsage("--write-kubeconfig cannot be written (" + UserText.oneLine(e.toString())
                    + "); name a file that you may write to");
        } catch (RuntimeException failure) {
            console()
                    .tell(
                            failure instanceof UnusableStore
                                    ? String.valueOf(failure.getMessage())
                                    : StartFailure.explain(failure, busy -> "--port", "127.0.0.1", "--port"));
            return ExitCode.SOFTWARE;
        }
    }

    private void serve(Settings settings, StoreOptions.Choice store) throws IOException {
        Preload preload = Preload.read(paths);
        List<String> loaded = new ArrayList<>();
        Environment started = Sandbox.start(
                        port,
                        settings,
                        store.opener(),
                        clusters -> loaded.addAll(paths.isEmpty() ? List.of() : preload.storeIn(clusters)))
                .getEnvironment();
        String url = "http://127.0.0.1:" + started.getProperty("local.server.port");
        Path written = KubeconfigFile.write(kubeconfig, url);
        loaded.forEach(out()::println);
        out().print("""
                The sandbox is serving on %s with profile %s. Objects are kept %s.
                It runs no etcd pods and no operator, so a status changes only when you write it.
                Try it from another terminal, and stop it with Ctrl-C:

                  export KUBECONFIG=%s
                  echo '{"apiVersion":"etcd.tkestack.io/v1alpha1","kind":"EtcdCluster","metadata":{"name":"demo"},"spec":{"size":3}}' | kubectl apply -f -
                  kubectl scale etcd demo --replicas=5
                  kubectl get etcd -A
                  kubectl get etcdclusterreports -A

                """.formatted(url, settings.profile(), store.place(), UserText.forShell(written.toString())));
        out().flush();
    }
}
