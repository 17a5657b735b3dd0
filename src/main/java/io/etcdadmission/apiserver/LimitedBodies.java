package io.etcdadmission.apiserver;

import jakarta.servlet.Filter;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.function.IOConsumer;

/** Hands over a request's body within the port's limits, which hold until the work on it is done. */
record LimitedBodies(Filter limits) {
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
