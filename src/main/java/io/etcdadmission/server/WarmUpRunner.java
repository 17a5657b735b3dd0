package io.etcdadmission.server;

import java.io.IOException;
import java.net.InetAddress;
import java.net.URISyntaxException;
import java.time.Duration;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.core.env.Environment;

/**
 * Warms the process up briefly before it is ready, which Spring reports only after its runners, and then for longer in
 * the background. A few reviews a second would never get the JVM to compile their code.
 */
record WarmUpRunner(
        WarmUpCalls first, WarmUpCalls.Everyday later, Environment settings, SslBundles bundles, Draining draining)
        implements ApplicationRunner {
    @Override
    public void run(ApplicationArguments arguments) throws URISyntaxException {
        InetAddress bound = settings.getProperty("server.address", InetAddress.class);
        String bundle = settings.getProperty("server.ssl.bundle");
        WarmUp warmUp = new WarmUp(
                bound == null || bound.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : bound,
                settings.getRequiredProperty("local.server.port", Integer.class),
                () -> bundle == null ? null : bundles.getBundle(bundle));
        try {
            warmUp.run(first);
        } catch (IOException e) {
            if (!draining.hasBegun()) {
                throw new IllegalStateException("a call to its own port failed: " + e.getMessage());
            }
        }

        Duration cpu = settings.getRequiredProperty("etcd-admission.warm-up-cpu", Duration.class);
        if (cpu.isZero()) {
            return;
        }
        // The image's build exits as soon as the process is ready.
        if (settings.containsProperty("etcd-admission.training")) {
            goOn(warmUp, cpu);
        } else {
            Thread thread = new Thread(() -> goOn(warmUp, cpu), "warm-up");
            thread.setDaemon(true);
            thread.start();
        }
    }

    private void goOn(WarmUp warmUp, Duration cpu) {
        try {
            warmUp.runFor(cpu, later.make(), draining::hasBegun);
            // Gives back the heap that the calls have made it grow to.
            System.gc();
        } catch (IOException busyOrStopping) {
            // The webhook works without it.
        }
    }
}
