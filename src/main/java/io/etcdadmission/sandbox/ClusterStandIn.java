package io.etcdadmission.sandbox;

import static java.util.Objects.requireNonNullElse;

import io.etcdadmission.apiserver.ApiError;
import io.etcdadmission.server.FilterOrder;
import io.etcdadmission.text.Names;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.core.Ordered;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;

/** Answers the few calls that kubectl expects any cluster to serve. Without them, kubectl fails or misleads. */
final class ClusterStandIn extends HttpFilter implements Ordered {
    private static final Pattern NAMESPACE = Pattern.compile("/api/v1/namespaces/([^/]+)");
    // Without the core group, kubectl cannot read the List that its own get prints.
    private static final Map<String, String> CORE_DISCOVERY = Map.of("/api", """
            {"kind":"APIVersions","versions":["v1"],"serverAddressByClientCIDRs":[]}""", "/api/v1", """
            {"kind":"APIResourceList","groupVersion":"v1","resources":[{"name":"namespaces","singularName":"namespace",\
            "shortNames":["ns"],"namespaced":false,"kind":"Namespace","verbs":["get"]}]}""");
    private static final String PROTOBUF_OPENAPI = "application/com.github.proto-openapi.spec.v2";

    @Override
    public int getOrder() {
        return FilterOrder.CLUSTER_STAND_IN;
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        String path = request.getRequestURI();
        Matcher namespace = NAMESPACE.matcher(path);
        boolean isRead = request.getMethod().equals("GET");
        if (isRead && namespace.matches() && Names.isDnsLabel(namespace.group(1))) {
            // When an object is missing, kubectl gets its namespace, and on a 404 blames the namespace instead.
            answer(
                    response,
                    "{\"apiVersion\":\"v1\",\"kind\":\"Namespace\",\"metadata\":{\"name\":\"" + namespace.group(1)
                            + "\"}}");
        } else if (isRead && CORE_DISCOVERY.containsKey(path)) {
            answer(response, CORE_DISCOVERY.get(path));
        } else if (path.equals("/api/v1/namespaces") || namespace.matches()) {
            ApiError.methodNotAllowed(
                            "the sandbox does not store namespaces, and treats every one as existing; just use it with -n")
                    .sendTo(response);
        } else if (isRead
                && path.equals("/openapi/v2")
                && requireNonNullElse(request.getHeader(HttpHeaders.ACCEPT), "").startsWith(PROTOBUF_OPENAPI)) {
            // kubectl validates a List's items against this document. An empty one leaves validation to the server.
            response.setContentType(PROTOBUF_OPENAPI + ".v1.0+protobuf");
        } else {
            chain.doFilter(request, response);
        }
    }

    private static void answer(HttpServletResponse response, String json) throws IOException {
        response.setContentType(MediaType.APPLICATION_JSON_VALUE);
        response.getOutputStream().write(json.getBytes(StandardCharsets.UTF_8));
    }
}
