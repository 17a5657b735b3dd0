package io.etcdadmission.server;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.core.OutputStreamAppender;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.ssl.SslBundleRegistrar;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.scheduling.support.TaskUtils;

/** The beans that need a real server, and so stay out of test slices. */
@Configuration(proxyBeanMethods = false)
class ServerBeans {
    private static final String CHAIN_FILE = "etcd-admission.tls.chain";

    // Spring's own scheduler stops at SIGTERM, but this work must go on through the shutdown delay.
    @Bean(destroyMethod = "shutdownNow")
    ScheduledExecutorService housekeeping() {
        return Executors.newSingleThreadScheduledExecutor(new CustomizableThreadFactory("housekeeping-"));
    }

    /** Queues log output, as a full pipe would block every thread that logs, and the exit. Logback closes it last. */
    @Bean(destroyMethod = "")
    LogQueue logQueue(MeterRegistry meters) {
        LogQueue queue = new LogQueue(new FileOutputStream(FileDescriptor.out));
        if (LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME) instanceof Logger root
                && root.getAppender("CONSOLE") instanceof OutputStreamAppender<?> console) {
            console.setOutputStream(queue);
        }
        FunctionCounter.builder("etcd_admission.log.lines.dropped", queue, LogQueue::dropped)
                .description("Log lines that standard output did not take")
                .register(meters);
        return queue;
    }

    // Spring AOT fixes the set of beans at build time, so this one exists with or without a certificate.
    @Bean
    SslBundleRegistrar servingCertificate(
            Environment settings, MeterRegistry meters, ScheduledExecutorService housekeeping) {
        return bundles -> {
            if (settings.containsProperty(CHAIN_FILE)) {
                ServingCertificate certificate = new ServingCertificate(
                        Path.of(settings.getRequiredProperty(CHAIN_FILE)),
                        Path.of(settings.getRequiredProperty("etcd-admission.tls.key")),
                        settings.getRequiredProperty("server.ssl.bundle"),
                        bundles,
                        meters);
                repeat(certificate::poll, ServingCertificate.POLL_PERIOD, housekeeping);
            }
        };
    }

    @Bean
    SlowClients slowClients(BodyLimitFilter bodies, MeterRegistry meters, ScheduledExecutorService housekeeping) {
        SlowClients slowClients = new SlowClients(bodies::isShortOfMemory, meters);
        repeat(slowClients::sweep, SlowClients.SWEEP_PERIOD, housekeeping);
        return slowClients;
    }

    @Bean
    Draining draining(@Value("${etcd-admission.shutdown-delay}") Duration delay, SlowClients slowClients) {
        return new Draining(delay, slowClients);
    }

    @Bean
    WarmUpRunner warmUp(
            WarmUpCalls first,
            WarmUpCalls.Everyday later,
            Environment settings,
            SslBundles bundles,
            Draining draining) {
        return new WarmUpRunner(first, later, settings, bundles, draining);
    }

    private static void repeat(Runnable task, Duration period, ScheduledExecutorService executor) {
        // Undecorated, a task that throws once would never run again.
        Runnable enduring = TaskUtils.decorateTaskWithErrorHandler(task, null, true);
        var unused =
                executor.scheduleWithFixedDelay(enduring, period.toMillis(), period.toMillis(), TimeUnit.MILLISECONDS);
    }
}
