package io.etcdadmission.sandbox;

import static io.etcdadmission.text.UserText.quoted;
import static java.util.Objects.requireNonNullElse;

import io.etcdadmission.apiserver.ApiError;
import io.etcdadmission.apiserver.Guard;
import io.etcdadmission.apiserver.Target;
import io.etcdadmission.apiserver.User;
import io.etcdadmission.server.FilterOrder;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.springframework.core.Ordered;
import org.springframework.http.HttpHeaders;

/** Admits any program on this machine as the user that it claims to be, but refuses web pages. */
final class LocalCallers extends HttpFilter implements Guard, Ordered {
    // Any port is allowed, as a tunnel may forward a different port to this one.
    private static final Pattern LOOPBACK = Pattern.compile("(?i)(127\\.0\\.0\\.1|localhost|\\[::1])(:\\d+)?");
    private static final String AUTHENTICATED = "system:authenticated";

    @Override
    public int getOrder() {
        return FilterOrder.LOCAL_CALLERS;
    }

    // A web page can reach loopback by address, or by pointing its own DNS name here, so Origin and Host are checked.
    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        String host = requireNonNullElse(request.getHeader(HttpHeaders.HOST), "");
        List<String> origins = Collections.list(request.getHeaders(HttpHeaders.ORIGIN));
        if (!LOOPBACK.matcher(host).matches()) {
            ApiError.forbidden("the Host " + quoted(host) + " is not this machine; call 127.0.0.1 or localhost")
                    .sendTo(response);
        } else if (!origins.stream().allMatch(("http://" + host)::equalsIgnoreCase)) {
            ApiError.forbidden("the Origin " + quoted(String.join(", ", origins))
                            + " is another site, and no web page may call the sandbox; use kubectl or curl")
                    .sendTo(response);
        } else {
            chain.doFilter(request, response);
        }
    }

    /** Honours kubectl's {@code --as} and {@code --as-group}, so that users can try a waiver as someone else. */
    @Override
    public User authenticate(HttpServletRequest request) {
        String claimed = request.getHeader("Impersonate-User");
        if (claimed == null) {
            return new User("sandbox", "", List.of("system:masters", AUTHENTICATED), Map.of());
        }
        List<String> groups = Collections.list(request.getHeaders("Impersonate-Group"));
        groups.add(AUTHENTICATED);
        return new User(claimed, "", groups, Map.of());
    }

    @Override
    public void authorize(User user, Target target) {}
}
