package io.etcdadmission.apiserver;

import static io.etcdadmission.text.UserText.quoted;

import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** All that follows from the registrations alone: discovery and OpenAPI. */
final class StaticDocuments {
    private static final List<Encoding> ENCODINGS = List.of(Encoding.values());

    private final Map<String, ObjectNode> discovery;
    private final ObjectNode aggregated;
    private final Map<String, ObjectNode> openApi;

    StaticDocuments(Registry registry, Schemas schemas, ObjectNode info) {
        discovery = Discovery.legacy(registry);
        aggregated = Discovery.aggregated(registry);
        openApi = OpenApi.documents(registry, schemas, info);
    }

    static ApiError nothingAt(Target target) {
        return ApiError.notFound("the server has nothing at " + quoted(target.path()) + "; see kubectl api-resources");
    }

    static void requireGet(Target target) {
        if (!Set.of("get", "head").contains(target.verb())) {
            throw ApiError.methodNotAllowed(quoted(target.path()) + " can only be read; use GET");
        }
    }

    void serve(Exchange exchange, Target target) throws IOException {
        String path = target.path();
        ObjectNode document = discovery.getOrDefault(path, openApi.get(path));
        if (document == null) {
            throw nothingAt(target);
        }
        requireGet(target);
        Offer offer = exchange.choose(offersAt(path));
        exchange.answer(HttpServletResponse.SC_OK, offer, offer.form().equals(Form.DISCOVERY) ? aggregated : document);
    }

    private List<Offer> offersAt(String path) {
        if (path.equals("/apis")) {
            return Offer.all(ENCODINGS, Form.USUAL, Form.DISCOVERY);
        }
        return Offer.all(discovery.containsKey(path) ? ENCODINGS : List.of(Encoding.JSON, Encoding.YAML), Form.USUAL);
    }
}
