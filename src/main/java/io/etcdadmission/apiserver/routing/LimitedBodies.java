package io.etcdadmission.apiserver.routing;

import io.etcdadmission.apiserver.ApiError;
import io.etcdadmission.apiserver.negotiation.Exchange;
import jakarta.servlet.Filter;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.function.IOConsumer;

/** Reads a request's body under the port's limits, and keeps its memory reserved until the work on it is done. */
public record LimitedBodies(Filter limits) {
    void with(Exchange exchange, IOConsumer<InputStream> work) throws IOException, ServletException {
        limits.doFilter(
                exchange.request(),
                new AsStatuses(exchange.response()),
                (limited, unused) -> work.accept(limited.getInputStream()));
    }

    private static final class AsStatuses extends HttpServletResponseWrapper {
        AsStatuses(HttpServletResponse response) {
            super(response);
        }

        @Override
        public void sendError(int code, String message) {
            throw code == SC_REQUEST_ENTITY_TOO_LARGE ? ApiError.tooLarge(message) : ApiError.tooManyRequests(message);
        }
    }
}
