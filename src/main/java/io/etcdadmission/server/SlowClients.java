package io.etcdadmission.server;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.toMap;

import io.etcdadmission.server.Connections.Wait;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.catalina.startup.Tomcat;
import org.springframework.boot.tomcat.TomcatWebServer;
import org.springframework.boot.web.server.context.WebServerInitializedEvent;
import org.springframework.context.ApplicationListener;

/**
 * Keeps slow and idle clients from starving the others. A client may take its time while there is room. When another
 * needs a connection or memory, those that have kept us waiting for a second are cut off. Each connection can have a
 * thread, so threads never run short.
 */
final class SlowClients implements ApplicationListener<WebServerInitializedEvent> {
    static final Duration SWEEP_PERIOD = Duration.ofMillis(250);

    private static final int SWEEPS_TOLERATED = 4;

    private final List<Connections> ports = new CopyOnWriteArrayList<>();
    private final BooleanSupplier memoryIsAwaited;
    private final Counter cutOff;
    private Map<Wait, Integer> sweepsSeen = Map.of();

    SlowClients(BooleanSupplier memoryIsAwaited, MeterRegistry meters) {
        this.memoryIsAwaited = memoryIsAwaited;
        cutOff = Counter.builder("etcd_admission.connections.cut")
                .description("Stalled or idle connections closed to make room for others")
                .register(meters);
    }

    /** Spring calls this once for each port. */
    @Override
    public void onApplicationEvent(WebServerInitializedEvent started) {
        Tomcat tomcat = ((TomcatWebServer) started.getWebServer()).getTomcat();
        ports.add(new Connections(tomcat.getConnector().getProtocolHandler()));
    }

    void sweep() {
        Map<Connections, List<Wait>> waits = ports.stream().collect(toMap(port -> port, Connections::waits));
        Map<Wait, Integer> before = sweepsSeen;
        sweepsSeen = waits.values().stream()
                .flatMap(List::stream)
                .collect(toMap(wait -> wait, wait -> before.getOrDefault(wait, 0) + 1));
        waits.forEach((port, all) -> victims(port, all).forEach(wait -> {
            cutOff.increment();
            wait.cutOff();
        }));
    }

    private Stream<Wait> victims(Connections port, List<Wait> waits) {
        boolean full = port.isFull();
        if (!full && !memoryIsAwaited.getAsBoolean()) {
            return Stream.empty();
        }
        List<Wait> busy = waits.stream().filter(wait -> !wait.idle()).toList();
        // The API server's connections are among the idle ones, so cut those only if cutting busy ones is not enough.
        Stream<Wait> idle = waits.stream()
                .filter(Wait::idle)
                .sorted(comparingLong(Wait::lastAnswer))
                .limit(full ? Math.max(0, port.surplus() - busy.size()) : 0);
        return Stream.concat(busy.stream(), idle).filter(wait -> sweepsSeen.getOrDefault(wait, 0) > SWEEPS_TOLERATED);
    }

    /** Whether a new caller would have to wait for a connection. */
    boolean areCrowding(int portNumber) {
        return ports.stream().anyMatch(port -> port.isFull() && port.number() == portNumber);
    }

    /** Closes every connection with no call in flight, including the never-used spares that Go's client keeps. */
    void closeAllButCallsInFlight() {
        ports.stream()
                .flatMap(port -> port.waits().stream())
                .filter(wait -> !wait.holdsThread())
                .forEach(Wait::cutOff);
    }
}
