package io.etcdadmission;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.etcdadmission.admission.Hooks;
import io.etcdadmission.apiserver.Guard;
import io.etcdadmission.apiserver.storage.Storage;
import io.etcdadmission.apiserver.storage.Store;
import io.etcdadmission.policy.Settings;
import io.etcdadmission.resources.StoredClusters;
import io.etcdadmission.sandbox.ClusterStandIn;
import io.etcdadmission.sandbox.LocalCallers;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.springframework.aot.AotDetector;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;

/** The webhook's own application, with an API server for stored EtcdClusters on its port. */
final class Sandbox {
    private Sandbox() {}

    /** Returns once it serves. The last takes the clusters before the port opens. */
    static ConfigurableApplicationContext start(
            int port, Settings settings, Supplier<Store> store, Consumer<StoredClusters> fill) {
        // The generated code fixes the metrics port as open.
        System.setProperty(AotDetector.AOT_ENABLED, "false");
        String[] properties = {
            "--server.address=127.0.0.1",
            "--server.port=" + port,
            "--management.server.port=-1",
            // Also how long a watcher may leave an event unread.
            "--server.tomcat.connection-timeout=10s",
            "--logging.level.root=warn",
            "--logging.level.io.etcdadmission=info",
            // Its failures reach the caller, with their cause.
            "--logging.level.io.etcd=off",
            "--logging.level.io.grpc=off",
            "--spring.config.location=classpath:/application.properties"
        };
        return Webhook.start(properties, settings, context -> {
            // Opened here, where logging is set up and Tomcat does not yet wrap a failure in its own.
            Store opened = store.get();
            context.registerBean(Store.class, () -> opened);
            LocalCallers callers = new LocalCallers();
            context.registerBean(LocalCallers.class, () -> callers);
            context.registerBean(ClusterStandIn.class, ClusterStandIn::new);
            serveClusters(context, opened, Storage.Collector.ABSENT, callers);
            context.registerBean(
                    SmartInitializingSingleton.class, () -> () -> fill.accept(context.getBean(StoredClusters.class)));
        });
    }

    /** All that does not depend on what is around it, which can also be a cluster's aggregator. */
    static void serveClusters(
            GenericApplicationContext context, Store store, Storage.Collector collector, Guard guard) {
        context.registerBean(Hooks.class);
        context.registerBean(Storage.class, () -> new Storage(store, context.getBean(ObjectMapper.class), collector));
        context.registerBean(StoredClusters.class);
        GuestApi.register(context, () -> new GuestApi(context, guard, context.getBean(StoredClusters.class)::register));
    }
}
