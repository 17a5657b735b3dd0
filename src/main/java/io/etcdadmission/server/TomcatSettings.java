package io.etcdadmission.server;

import org.apache.coyote.ContinueResponseTiming;
import org.apache.coyote.http11.AbstractHttp11Protocol;
import org.springframework.boot.tomcat.TomcatProtocolHandlerCustomizer;
import org.springframework.stereotype.Component;

/** The connectors' settings that no fixed Spring property can give. */
@Component
final class TomcatSettings implements TomcatProtocolHandlerCustomizer<AbstractHttp11Protocol<?>> {
    // A TLS connection that stalls in a request holds about a quarter of this.
    private static final long HEAP_PER_CONNECTION = 640 * 1024;
    private static final int FEWEST_CONNECTIONS = 256;
    private static final int MOST_CONNECTIONS = 2048;

    private final int connections;

    TomcatSettings(BodyLimits limits) {
        connections = (int)
                Math.max(FEWEST_CONNECTIONS, Math.min(MOST_CONNECTIONS, limits.heapBytes() / HEAP_PER_CONNECTION));
    }

    @Override
    public void customize(AbstractHttp11Protocol<?> protocol) {
        // A client that asks first is refused before it uploads a body that is too large.
        protocol.setContinueResponseTiming(ContinueResponseTiming.ON_REQUEST_BODY_READ.toString());
        protocol.setMaxConnections(connections);
        // A stalled upload holds a thread, so each connection can have one.
        protocol.setMaxThreads(connections);
    }
}
