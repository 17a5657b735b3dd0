package io.etcdadmission.admission;

import io.etcdadmission.server.FilterOrder;
import io.etcdadmission.text.UserText;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.regex.Pattern;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * Lets only a POST of JSON reach the hooks, before any body is read. Spring's own matching would answer OPTIONS with
 * 200, and its errors do not say what to send instead.
 */
@Component
@Order(FilterOrder.JSON_POST)
final class JsonPostFilter extends OncePerRequestFilter {
    private static final Pattern JSON = Pattern.compile("(?i)application/([\\w.-]+\\+)?json\\s*(;.*)?");

    @Override
    protected boolean shouldNotFilter(HttpServletRequest request) {
        return Hook.calledBy(request) == null;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        String type = request.getContentType();
        if (!request.getMethod().equals("POST")) {
            response.setHeader(HttpHeaders.ALLOW, "POST");
            response.sendError(
                    HttpServletResponse.SC_METHOD_NOT_ALLOWED,
                    UserText.plain(request.getMethod()) + " is not allowed; POST an AdmissionReview");
        } else if (type == null || !JSON.matcher(type).matches()) {
            response.sendError(
                    HttpServletResponse.SC_UNSUPPORTED_MEDIA_TYPE,
                    "the content type is " + (type == null ? "missing" : UserText.quoted(type))
                            + "; send Content-Type: application/json");
        } else {
            chain.doFilter(request, response);
        }
    }
}
