package io.etcdadmission;

import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.context.support.GenericApplicationContext;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The flags of {@code serve} that switch the extension API on. */
final class ExtensionOptions {
    static final String SWITCH = "--extension-api";

    @Option(
            names = SWITCH,
            description =
                    "Also serves etcdclusterreports and etcdclusterreviews, for an APIService. Needs a certificate.")
    private boolean isOn;

    @Option(
            names = "--kubeconfig",
            paramLabel = "FILE",
            description =
                    "The extension API's cluster. Default: KUBECONFIG, ~/.kube/config, then the pod's service account.")
    private @Nullable Path kubeconfig;

    @Option(
            names = "--context",
            paramLabel = "NAME",
            description = "The kubeconfig's context. Default: its current one.")
    private @Nullable String context;

    Consumer<GenericApplicationContext> beans(boolean hasCertificate, CommandLine commandLine) {
        if (!isOn) {
            if (kubeconfig != null || context != null) {
                throw new ParameterException(
                        commandLine,
                        (kubeconfig == null ? "--context" : "--kubeconfig")
                                + " would be ignored, as the webhook calls no cluster; remove it, or add " + SWITCH);
            }
            return spring -> {};
        }
        if (!hasCertificate) {
            throw new ParameterException(
                    commandLine,
                    SWITCH + " needs TLS, by which it knows kube-apiserver; add " + CertificateFlags.CHAIN + " and "
                            + CertificateFlags.KEY);
        }
        return ExtensionApi.beans(kubeconfig, context, commandLine);
    }
}
