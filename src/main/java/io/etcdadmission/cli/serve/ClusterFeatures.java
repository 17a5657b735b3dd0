package io.etcdadmission.cli.serve;

import static java.util.Objects.requireNonNullElse;

import io.etcdadmission.admission.Json;
import io.etcdadmission.cli.BadUsage;
import io.etcdadmission.extension.ExtensionApi;
import io.etcdadmission.guard.GuardService;
import io.etcdadmission.kubeclient.ApiClient;
import io.etcdadmission.kubeclient.ApiFailure;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.context.support.GenericApplicationContext;
import picocli.CommandLine.Option;

/** The flags of {@code serve} that switch on what needs a cluster: the guard and the extension API. */
final class ClusterFeatures {
    static final String EXTENSION = "--extension-api";
    private static final String GUARD = "--guard";

    @Option(
            names = GUARD,
            description =
                    "Also hold evictions, deletes and scaling that would cost an etcd its quorum or its data, and look up each workload's ConfigMaps and Service.")
    private boolean hasGuard;

    @Option(
            names = "--guard-namespace",
            paramLabel = "NAME",
            description =
                    "Where the guard keeps its Leases. It must be the same for every replica. Default: the namespace of the context or of the pod.")
    private @Nullable String guardNamespace;

    @Option(
            names = EXTENSION,
            description = "Also serve reports and reviews to kubectl. This needs a certificate and an APIService.")
    private boolean hasExtension;

    @Option(
            names = "--kubeconfig",
            paramLabel = "FILE",
            description =
                    "The kubeconfig for the guard and the extension API. Default: KUBECONFIG, ~/.kube/config, then the pod's service account.")
    private @Nullable Path kubeconfig;

    @Option(
            names = "--context",
            paramLabel = "NAME",
            description = "The context to use. Default: the kubeconfig's current context.")
    private @Nullable String context;

    Consumer<GenericApplicationContext> beans(boolean hasCertificate) {
        if (guardNamespace != null && !hasGuard) {
            throw new BadUsage("--guard-namespace would be ignored; remove it, or add " + GUARD);
        }
        if (!hasGuard && !hasExtension) {
            if (kubeconfig != null || context != null) {
                throw new BadUsage((kubeconfig == null ? "--context" : "--kubeconfig")
                        + " would be ignored, as the webhook calls no cluster; remove it, or add " + GUARD + " or "
                        + EXTENSION);
            }
            return spring -> {};
        }
        if (hasExtension && !hasCertificate) {
            throw new BadUsage(EXTENSION + " needs TLS, by which it knows kube-apiserver; add " + CertificateFlags.CHAIN
                    + " and " + CertificateFlags.KEY);
        }
        return new Connection().beans();
    }

    /** A class of its own, because the JVM loads the classes in a catch clause even if it never runs. */
    private final class Connection {
        Consumer<GenericApplicationContext> beans() {
            Consumer<GenericApplicationContext> beans =
                    hasExtension ? ExtensionApi.beans(connect(EXTENSION)) : spring -> {};
            if (!hasGuard) {
                return beans;
            }
            // With a client of its own, the guard never waits for a connection that the extension API holds.
            ApiClient client = connect(GUARD);
            return beans.andThen(
                    GuardService.beans(client, requireNonNullElse(guardNamespace, client.defaultNamespace())));
        }

        private ApiClient connect(String feature) {
            try {
                return ApiClient.of(kubeconfig, context, false, Json.newMapper());
            } catch (ApiFailure e) {
                throw new BadUsage(feature + ": " + e.getMessage());
            }
        }
    }
}
