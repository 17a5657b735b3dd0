package io.etcdadmission.server;

import org.apache.coyote.ContinueResponseTiming;
import org.apache.coyote.http11.AbstractHttp11Protocol;
import org.springframework.boot.tomcat.TomcatProtocolHandlerCustomizer;
import org.springframework.stereotype.Component;

/** The connector's settings that Spring has no property for. */
@Component
final class TomcatSettings implements TomcatProtocolHandlerCustomizer<AbstractHttp11Protocol<?>> {
    @Override
    public void customize(AbstractHttp11Protocol<?> protocol) {
        // A client that asks first is refused before it uploads a body that is too large.
        protocol.setContinueResponseTiming(ContinueResponseTiming.ON_REQUEST_BODY_READ.toString());
    }
}
