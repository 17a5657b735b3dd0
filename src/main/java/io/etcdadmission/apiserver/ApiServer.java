package io.etcdadmission.apiserver;

import static io.etcdadmission.text.UserText.quoted;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.apiserver.negotiation.Exchange;
import io.etcdadmission.apiserver.negotiation.Representation;
import io.etcdadmission.apiserver.routing.BodyReader;
import io.etcdadmission.apiserver.routing.Deletes;
import io.etcdadmission.apiserver.routing.LimitedBodies;
import io.etcdadmission.apiserver.routing.Query;
import io.etcdadmission.apiserver.routing.ResourceCalls;
import io.etcdadmission.apiserver.routing.StaticDocuments;
import io.etcdadmission.apiserver.routing.Targets;
import io.etcdadmission.apiserver.routing.Watches;
import io.etcdadmission.apiserver.routing.Writes;
import io.etcdadmission.schema.Schemas;
import io.etcdadmission.text.Crashes;
import io.etcdadmission.text.UserText;
import jakarta.servlet.Filter;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.MediaType;

/** Serves registered resources as a Kubernetes API. Whoever owns the port hands it the requests. */
public final class ApiServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ApiServer.class);
    // Each request holds one of the port's connections, which other callers need too.
    private static final int MAX_IN_FLIGHT = 64;

    private final ObjectMapper mapper;
    private final JsonNode version;
    private final Guard guard;
    private final Readiness readiness;
    private final StaticDocuments documents;
    private final ResourceCalls resources;
    private final Semaphore inFlight = new Semaphore(MAX_IN_FLIGHT);
    private final Semaphore openWatches = new Semaphore(Watches.MAX_OPEN);
    private final Watches watches = new Watches(() -> openWatches.availablePermits() < Watches.MAX_OPEN / 2);

    private ApiServer(Builder builder, Guard guard, Filter bodyLimits) {
        this.guard = guard;
        mapper = builder.mapper;
        version = builder.version;
        readiness = new Readiness(builder.hooks);
        Registry registry = new Registry(builder.resources);
        Schemas schemas = FieldCheck.schemasOf(mapper);
        ObjectNode info = mapper.createObjectNode()
                .put("title", builder.title)
                .put("version", version.path("gitVersion").asText());
        documents = new StaticDocuments(registry, schemas, info);
        LimitedBodies bodies = new LimitedBodies(bodyLimits);
        BodyReader reader = new BodyReader(mapper, schemas);
        resources = new ResourceCalls(registry, new Writes(bodies, reader), new Deletes(bodies, reader), watches);
    }

    /** Returns a builder. {@code version} is the document to serve at {@code /version}. */
    public static Builder builder(String title, JsonNode version, ObjectMapper mapper) {
        return new Builder(title, version, mapper);
    }

    /** The Status, as JSON, for a request that the HTTP server refuses by itself. */
    public static String statusOfUnreadable(int code) {
        String message =
                "the request cannot be read; check the encoding of its URL, and that its user's groups fit the limit on headers";
        return new ApiError(code, code == HttpServletResponse.SC_BAD_REQUEST ? "BadRequest" : "", message)
                .status()
                .toString();
    }

    /** Starts the post-start hooks. */
    public void start() {
        readiness.start();
    }

    /** Waits up to {@code patience} for the post-start hooks, and returns whether all succeeded. */
    public boolean awaitReady(Duration patience) throws InterruptedException {
        return readiness.await(patience);
    }

    public void serve(HttpServletRequest request, HttpServletResponse response) throws IOException, ServletException {
        Exchange exchange = new Exchange(request, response, mapper);
        try {
            route(exchange);
        } catch (ApiError e) {
            // On a 503 here the aggregator would drop all that it has discovered.
            boolean isDiscoveryDown = e.code() == HttpServletResponse.SC_SERVICE_UNAVAILABLE
                    && request.getRequestURI().matches("/apis/?");
            exchange.refuse(isDiscoveryDown ? ApiError.internal(String.valueOf(e.getMessage())) : e);
            LOG.debug(
                    "refused {} {}: {}",
                    UserText.plain(request.getMethod()),
                    quoted(request.getRequestURI()),
                    e.getMessage());
        } catch (RuntimeException | JsonProcessingException | StackOverflowError e) {
            LOG.error(
                    "failed {} {}: {}",
                    UserText.plain(request.getMethod()),
                    quoted(request.getRequestURI()),
                    Crashes.locate(e));
            if (response.isCommitted()) {
                throw new IOException("the answer broke off");
            }
            exchange.refuse(ApiError.internal(
                    "the server failed on this request; report it with its line in the server's log"));
        }
    }

    private void route(Exchange exchange) throws IOException, ServletException {
        HttpServletRequest request = exchange.request();
        Query query = new Query(request.getQueryString());
        Target target = Targets.of(request.getMethod(), request.getRequestURI(), query);
        switch (target.path()) {
            case "/version" -> {
                StaticDocuments.requireGet(target);
                exchange.answer(HttpServletResponse.SC_OK, Representation.JSON, version);
            }
            case "/readyz/apis" -> {
                StaticDocuments.requireGet(target);
                readiness.require();
                exchange.response().setContentType(MediaType.TEXT_PLAIN_VALUE);
                exchange.response().getWriter().write("ok");
            }
            default -> routeGuarded(exchange, guard.authenticate(request), target, query);
        }
    }

    private void routeGuarded(Exchange exchange, User user, Target target, Query query)
            throws IOException, ServletException {
        // Discovery is exempt from the limit on requests, because the aggregator uses it as a health check.
        if (!target.isResource()) {
            guard.authorize(user, target);
            documents.serve(exchange, target);
            return;
        }
        Semaphore turns = target.verb().equals("watch") ? openWatches : inFlight;
        if (!turns.tryAcquire()) {
            throw ApiError.tooManyRequests("too many requests are in flight; try again");
        }
        try {
            guard.authorize(user, target);
            readiness.require();
            resources.serve(exchange, user, target, query);
        } finally {
            turns.release();
        }
    }

    @Override
    public void close() {
        readiness.close();
        watches.close();
    }

    public static final class Builder {
        private final String title;
        private final JsonNode version;
        private final ObjectMapper mapper;
        private final List<Resource<?>> resources = new ArrayList<>();
        private final Map<String, PostStartHook> hooks = new LinkedHashMap<>();

        private Builder(String title, JsonNode version, ObjectMapper mapper) {
            this.title = title;
            this.version = version;
            this.mapper = mapper;
        }

        public Builder register(Resource<?> resource) {
            resources.add(resource);
            return this;
        }

        public Builder postStartHook(String name, PostStartHook hook) {
            if (hooks.putIfAbsent(name, hook) != null) {
                throw new IllegalStateException("the post-start hook " + name + " is registered twice; remove one");
            }
            return this;
        }

        /**
         * Builds the server. Fails on a resource that is registered twice or has no verbs, or whose type has no schema.
         *
         * @param bodyLimits runs before each body is read, and refuses by calling {@code sendError} with 413 or 429
         */
        public ApiServer build(Guard guard, Filter bodyLimits) {
            return new ApiServer(this, guard, bodyLimits);
        }
    }
}
