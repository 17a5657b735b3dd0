package io.etcdadmission.cli.serve;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import io.etcdadmission.Fixtures;
import io.etcdadmission.admission.Webhook;
import io.etcdadmission.apiserver.delegation.DelegatedGuard;
import io.etcdadmission.apiserver.storage.EtcdAccess;
import io.etcdadmission.apiserver.storage.EtcdStore;
import io.etcdadmission.apiserver.storage.Storage;
import io.etcdadmission.apiserver.storage.Store;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.kubeclient.ApiClient;
import io.etcdadmission.sandbox.Sandbox;
import java.net.URI;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine;

/** The sandbox's EtcdClusters, wired as an aggregated API on etcd. It runs as a process of its own. */
public final class AggregatedClusters {
    private AggregatedClusters() {}

    /** Takes etcd's URL, a kubeconfig, and the flags of {@code serve}. */
    public static void main(String[] arguments) {
        ServeOptions options = new ServeOptions();
        new CommandLine(options).parseArgs(Arrays.copyOfRange(arguments, 2, arguments.length));
        String[] properties = options.springProperties().entrySet().stream()
                .map(property -> "--" + property.getKey() + "=" + property.getValue())
                .toArray(String[]::new);
        Webhook.start(properties, Forms.DEFAULT_SETTINGS, context -> {
            DelegatedGuard guard = new DelegatedGuard(
                    ApiClient.of(Path.of(arguments[1]), null, false, Fixtures.MAPPER), Fixtures.MAPPER);
            assertDoesNotThrow(guard::start);
            Store store = EtcdStore.on(
                    new EtcdAccess(List.of(URI.create(arguments[0])), "/aggregated", List.of(), List.of(), null));
            Sandbox.serveClusters(context, store, Storage.Collector.RUNS, guard);
        });
        System.out.println("serving");
    }
}
