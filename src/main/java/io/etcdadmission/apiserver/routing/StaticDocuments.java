package io.etcdadmission.apiserver.routing;

import static io.etcdadmission.text.UserText.quoted;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.apiserver.ApiError;
import io.etcdadmission.apiserver.Registry;
import io.etcdadmission.apiserver.Target;
import io.etcdadmission.apiserver.negotiation.Encoding;
import io.etcdadmission.apiserver.negotiation.Exchange;
import io.etcdadmission.apiserver.negotiation.Representation;
import io.etcdadmission.apiserver.negotiation.RequestedKind;
import io.etcdadmission.apiserver.openapi.Discovery;
import io.etcdadmission.apiserver.openapi.OpenApi;
import io.etcdadmission.schema.Schemas;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The documents that depend only on which resources are registered: discovery and OpenAPI. */
public final class StaticDocuments {
    private static final List<Encoding> ENCODINGS = List.of(Encoding.values());

    private final Map<String, ObjectNode> discovery;
    private final ObjectNode aggregated;
    private final Map<String, ObjectNode> openApi;

    public StaticDocuments(Registry registry, Schemas schemas, ObjectNode info) {
        discovery = Discovery.legacy(registry);
        aggregated = Discovery.aggregated(registry);
        openApi = OpenApi.documents(registry, schemas, info);
    }

    static ApiError nothingAt(Target target) {
        return ApiError.notFound("the server has nothing at " + quoted(target.path()) + "; see kubectl api-resources");
    }

    public static void requireGet(Target target) {
        if (!Set.of("get", "head").contains(target.verb())) {
            throw ApiError.methodNotAllowed(quoted(target.path()) + " can only be read; use GET");
        }
    }

    public void serve(Exchange exchange, Target target) throws IOException {
        String path = target.path();
        ObjectNode document = discovery.getOrDefault(path, openApi.get(path));
        if (document == null) {
            throw nothingAt(target);
        }
        requireGet(target);
        Representation representation = exchange.choose(representationsAt(path));
        exchange.answer(
                HttpServletResponse.SC_OK,
                representation,
                representation.requestedKind().equals(RequestedKind.DISCOVERY) ? aggregated : document);
    }

    private List<Representation> representationsAt(String path) {
        if (path.equals("/apis")) {
            return Representation.all(ENCODINGS, RequestedKind.OWN, RequestedKind.DISCOVERY);
        }
        return Representation.all(
                discovery.containsKey(path) ? ENCODINGS : List.of(Encoding.JSON, Encoding.YAML), RequestedKind.OWN);
    }
}
