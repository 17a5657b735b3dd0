package io.etcdadmission.cli.serve;

import io.etcdadmission.admission.Json;
import io.etcdadmission.cli.BadUsage;
import io.etcdadmission.extension.ExtensionApi;
import io.etcdadmission.kubeclient.ApiClient;
import io.etcdadmission.kubeclient.ApiFailure;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.context.support.GenericApplicationContext;
import picocli.CommandLine.Option;

/** The flags of {@code serve} that switch the extension API on. */
final class ExtensionOptions {
    static final String SWITCH = "--extension-api";

    @Option(
            names = SWITCH,
            description = "Also serve reports and reviews to kubectl. This needs a certificate and an APIService.")
    private boolean isOn;

    @Option(
            names = "--kubeconfig",
            paramLabel = "FILE",
            description =
                    "The kubeconfig of the cluster that the extension API reports on. Default: KUBECONFIG, ~/.kube/config, then the pod's service account.")
    private @Nullable Path kubeconfig;

    @Option(
            names = "--context",
            paramLabel = "NAME",
            description = "The context to use. Default: the kubeconfig's current context.")
    private @Nullable String context;

    Consumer<GenericApplicationContext> beans(boolean hasCertificate) {
        if (!isOn) {
            if (kubeconfig != null || context != null) {
                throw new BadUsage((kubeconfig == null ? "--context" : "--kubeconfig")
                        + " would be ignored, as the webhook calls no cluster; remove it, or add " + SWITCH);
            }
            return spring -> {};
        }
        if (!hasCertificate) {
            throw new BadUsage(SWITCH + " needs TLS, by which it knows kube-apiserver; add " + CertificateFlags.CHAIN
                    + " and " + CertificateFlags.KEY);
        }
        return new Connection().beans();
    }

    /** A class of its own, because the JVM loads the classes in a catch clause even if it never runs. */
    private final class Connection {
        Consumer<GenericApplicationContext> beans() {
            try {
                return ExtensionApi.beans(ApiClient.of(kubeconfig, context, false, Json.newMapper()));
            } catch (ApiFailure e) {
                throw new BadUsage(SWITCH + ": " + e.getMessage());
            }
        }
    }
}
