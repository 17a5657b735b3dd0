package io.etcdadmission.cli.serve;

import io.etcdadmission.admission.Webhook;
import io.etcdadmission.cli.PolicyOptions;
import io.etcdadmission.cli.Subcommand;
import io.etcdadmission.policy.Settings;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.env.Environment;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = ServeCommand.NAME,
        description =
                "Serves the admission webhook at /mutating-etcd and /validating-etcd. This is the default command.",
        footerHeading = "%nOther commands, each with its own --help:%n",
        footer = {
            "  check       Checks manifests without a cluster.",
            "  audit       Reports the faults of the etcds in a cluster.",
            "  upgrade     Plans the way to a later release of etcd.",
            "  resolve     Shows which resource kubectl picks for a name.",
            "  rules       Lists the rules.",
            "  sandbox     Lets you practise changes with kubectl, without a cluster.",
            "  completion  Prints the script for shell completion.",
            "%nExamples:",
            "  etcd-admission --tls-cert-file tls.crt --tls-private-key-file tls.key",
            "  etcd-admission check manifests/",
            "  etcd-admission audit -A"
        },
        abbreviateSynopsis = true)
public final class ServeCommand extends Subcommand {
    public static final String NAME = "serve";

    @Mixin
    private final ServeOptions options = new ServeOptions();

    @Mixin
    private final PolicyOptions policyOptions = new PolicyOptions();

    @Mixin
    private final ClusterFeatures features = new ClusterFeatures();

    // The image build uses this flag to record a startup as the JDK's AOT cache.
    @Option(names = "--exit-when-ready", hidden = true)
    private boolean exitWhenReady;

    @Override
    public Integer call() {
        String[] properties = options.springProperties().entrySet().stream()
                .map(property -> "--" + property.getKey() + "=" + property.getValue())
                .toArray(String[]::new);
        Settings settings = policyOptions.settings();
        PolicyOptions.requireObjects(settings);
        Consumer<GenericApplicationContext> moreBeans = features.beans(options.hasCertificate());
        ConfigurableApplicationContext context;
        try {
            context = Webhook.start(properties, settings, moreBeans);
        } catch (RuntimeException failure) {
            console()
                    .tell(StartFailure.explain(
                            failure, options::flagOfPort, options.host(), "--bind-address, --port and --metrics-port"));
            return ExitCode.SOFTWARE;
        }
        Environment started = context.getEnvironment();
        LoggerFactory.getLogger(ServeCommand.class)
                .info(
                        "serving on {}://{}:{} with profile {}, metrics on port {}",
                        started.containsProperty("server.ssl.bundle") ? "https" : "http",
                        options.host(),
                        started.getProperty("local.server.port"),
                        settings.profile(),
                        started.getProperty("local.management.port"));
        if (exitWhenReady) {
            context.close();
        }
        return ExitCode.OK;
    }
}
