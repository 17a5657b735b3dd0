package io.etcdadmission.server;

import java.io.IOException;
import java.io.Writer;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.function.IntFunction;
import javax.net.ssl.X509TrustManager;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ErrorReportValve;
import org.apache.coyote.http11.AbstractHttp11Protocol;
import org.apache.tomcat.util.net.SSLHostConfig;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.tomcat.ConfigurableTomcatWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.http.MediaType;

/** Configures the serving port for calls that kube-apiserver proxies, with its certificate and the user's identity. */
public final class ProxiedCalls implements WebServerFactoryCustomizer<ConfigurableTomcatWebServerFactory> {
    // Each of a user's groups takes one header. Every connection may hold this much memory for headers.
    private static final int MAX_HEADERS = 400;
    private static final int MAX_HEADER_BYTES = 32 * 1024;

    private final IntFunction<String> rejection;

    /** Takes a function from status code to JSON body, for requests that Tomcat refuses before any filter runs. */
    public ProxiedCalls(IntFunction<String> rejection) {
        this.rejection = rejection;
    }

    @Override
    public void customize(ConfigurableTomcatWebServerFactory factory) {
        factory.addContextCustomizers(
                context -> context.getParent().getPipeline().addValve(new JsonRejections()));
        factory.addConnectorCustomizers(connector -> {
            AbstractHttp11Protocol<?> protocol = (AbstractHttp11Protocol<?>) connector.getProtocolHandler();
            protocol.setMaxHeaderCount(MAX_HEADERS);
            protocol.setMaxHttpRequestHeaderSize(MAX_HEADER_BYTES);
            // Otherwise Tomcat would refuse TRACE, unlike any other method, in plain text.
            connector.setAllowTrace(true);
            for (SSLHostConfig host : connector.findSslHostConfigs()) {
                host.setCertificateVerification("optional");
                host.setTrustManagerClassName(JudgedPerRequest.class.getName());
            }
        });
    }

    private final class JsonRejections extends ErrorReportValve {
        @Override
        protected void report(Request request, Response response, @Nullable Throwable failure) {
            if (response.getStatus() < 400 || response.getContentWritten() > 0 || !response.setErrorReported()) {
                return;
            }
            response.setContentType(MediaType.APPLICATION_JSON_VALUE);
            try {
                Writer body = response.getReporter();
                if (body != null) {
                    body.write(rejection.apply(response.getStatus()));
                    response.finishResponse();
                }
            } catch (IOException callerLeft) {
                // Nothing is left to do.
            }
        }
    }

    /**
     * Lets any client certificate through the handshake, which still proves that the client holds its key. The hooks
     * need none, and the trusted CAs can change while a connection is open, so whoever relies on one must verify it.
     * The class is public because Tomcat creates it by reflection.
     */
    public static final class JudgedPerRequest implements X509TrustManager {
        @Override
        public void checkClientTrusted(X509Certificate[] chain, String authType) {}

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String authType) throws CertificateException {
            throw new CertificateException("this is for a server's side only");
        }

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }
    }
}
