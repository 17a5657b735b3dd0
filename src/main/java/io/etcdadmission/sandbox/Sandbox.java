package io.etcdadmission.sandbox;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.etcdadmission.admission.Hooks;
import io.etcdadmission.admission.Webhook;
import io.etcdadmission.apiserver.ApiError;
import io.etcdadmission.apiserver.Guard;
import io.etcdadmission.apiserver.storage.Storage;
import io.etcdadmission.apiserver.storage.Store;
import io.etcdadmission.extension.GuestApi;
import io.etcdadmission.forms.kstone.KstoneForm;
import io.etcdadmission.policy.Settings;
import io.etcdadmission.sandbox.store.ClusterStore;
import io.etcdadmission.server.ReadinessCheck;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.springframework.aot.AotDetector;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;

/** The webhook's own application, with an API server for stored EtcdClusters on its port. */
public final class Sandbox {
    private Sandbox() {}

    /** Starts the sandbox and returns when it is serving. {@code fill} stores clusters before the port opens. */
    public static ConfigurableApplicationContext start(
            int port, Settings settings, Supplier<Store> store, Consumer<ClusterStore> fill) {
        // AOT is turned off, because its generated code always opens the metrics port.
        System.setProperty(AotDetector.AOT_ENABLED, "false");
        String[] properties = {
            "--server.address=127.0.0.1",
            "--server.port=" + port,
            "--management.server.port=-1",
            "--etcd-admission.warm-up-cpu=0s",
            // This timeout is also how long a watcher may leave an event unread.
            "--server.tomcat.connection-timeout=10s",
            "--logging.level.root=warn",
            "--logging.level.io.etcdadmission=info",
            // The etcd client need not log: its failures reach the caller, with their cause.
            "--logging.level.io.etcd=off",
            "--logging.level.io.grpc=off",
            "--spring.config.location=classpath:/application.properties"
        };
        return Webhook.start(properties, settings, context -> {
            // Open the store here: logging is set up, and Tomcat cannot yet wrap a failure in its own exception.
            Store opened = store.get();
            context.registerBean(Store.class, () -> opened);
            context.registerBean(ReadinessCheck.class, () -> () -> obstacleToWriting(opened));
            LocalCallers callers = new LocalCallers();
            context.registerBean(LocalCallers.class, () -> callers);
            context.registerBean(ClusterStandIn.class, ClusterStandIn::new);
            serveClusters(context, opened, Storage.Collector.ABSENT, callers);
            context.registerBean(
                    SmartInitializingSingleton.class, () -> () -> fill.accept(context.getBean(ClusterStore.class)));
        });
    }

    /** Whether the form of the kind that it stores is switched on. */
    public static boolean worksWith(Settings settings) {
        return settings.forms().contains(KstoneForm.FORM);
    }

    private static Optional<String> obstacleToWriting(Store store) {
        try {
            store.requireWritable();
            return Optional.empty();
        } catch (ApiError e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }

    /** Registers the beans that serve stored clusters, whether in the sandbox or behind a cluster's aggregator. */
    public static void serveClusters(
            GenericApplicationContext context, Store store, Storage.Collector collector, Guard guard) {
        context.registerBean(Hooks.class);
        context.registerBean(Storage.class, () -> new Storage(store, context.getBean(ObjectMapper.class), collector));
        context.registerBean(ClusterStore.class);
        GuestApi.register(context, () -> new GuestApi(context, guard, context.getBean(ClusterStore.class)::register));
    }
}
