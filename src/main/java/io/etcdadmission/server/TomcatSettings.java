package io.etcdadmission.server;

import org.apache.coyote.ContinueResponseTiming;
import org.apache.coyote.http11.AbstractHttp11Protocol;
import org.springframework.boot.tomcat.ConfigurableTomcatWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.stereotype.Component;

/** The serving port's own settings. Spring's properties apply first, and to the metrics port too. */
@Component
final class TomcatSettings implements WebServerFactoryCustomizer<ConfigurableTomcatWebServerFactory> {
    // A TLS connection that stalls in a request holds about a sixth of this.
    private static final long HEAP_PER_CONNECTION = 1024 * 1024;
    private static final int FEWEST_CONNECTIONS = 256;
    private static final int MOST_CONNECTIONS = 2048;

    private final int connections;

    TomcatSettings(BodyLimits limits) {
        long affordable = limits.heapBytes() / HEAP_PER_CONNECTION;
        connections = (int) Math.max(FEWEST_CONNECTIONS, Math.min(MOST_CONNECTIONS, affordable));
    }

    @Override
    public void customize(ConfigurableTomcatWebServerFactory factory) {
        factory.addConnectorCustomizers(connector -> {
            AbstractHttp11Protocol<?> protocol = (AbstractHttp11Protocol<?>) connector.getProtocolHandler();
            // A client that sends Expect: 100-continue is refused before it uploads a body that is too large.
            protocol.setContinueResponseTiming(ContinueResponseTiming.ON_REQUEST_BODY_READ.toString());
            protocol.setMaxConnections(connections);
            // A stalled upload holds a thread, so allow one thread for each connection.
            protocol.setMaxThreads(connections);
        });
    }
}
