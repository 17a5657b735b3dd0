package io.etcdadmission.cli;

import io.etcdadmission.admission.Json;
import io.etcdadmission.kubeclient.ApiClient;
import io.etcdadmission.report.Terminal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of every command that reads a cluster. */
final class ClusterOptions {
    @Option(
            names = "--kubeconfig",
            paramLabel = "FILE",
            description = "The kubeconfig to use. Default: KUBECONFIG, ~/.kube/config, then the pod's service account.")
    private @Nullable Path kubeconfig;

    @Option(
            names = "--context",
            paramLabel = "NAME",
            description = "The context to use. Default: the kubeconfig's current context.")
    private @Nullable String context;

    ApiClient connect() {
        return ApiClient.of(kubeconfig, context, Terminal.INPUT.isAttached(), Json.newMapper());
    }

    /** The same flags, for kubectl. */
    List<String> asWords() {
        List<String> words = new ArrayList<>();
        if (kubeconfig != null) {
            words.addAll(List.of("--kubeconfig", kubeconfig.toString()));
        }
        if (context != null) {
            words.addAll(List.of("--context", context));
        }
        return words;
    }

    boolean areGiven() {
        return kubeconfig != null || context != null;
    }
}
