package io.etcdadmission.apiserver;

import static io.etcdadmission.Fixtures.yaml;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.apiserver.negotiation.Protobuf;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.mock.web.MockHttpServletResponse;

/** The kit with resources of its own, called without a port. */
public final class Kit {
    public static final String PARTS = "/apis/shop.example/v2/namespaces/prod/parts";

    public static final Guard OPEN = new Guard() {
        @Override
        public User authenticate(HttpServletRequest request) {
            String groups = request.getHeader("Groups");
            return new User("ann", "", groups == null ? List.of() : List.of(groups), Map.of());
        }

        @Override
        public void authorize(User user, Target target) {}
    };

    public static final Filter UNLIMITED = (request, response, chain) -> chain.doFilter(request, response);

    @JsonClassDescription("A part.")
    record Part(
            ObjectMeta metadata,
            @JsonProperty(required = true) Spec spec) implements ApiObject {
        @JsonInclude(JsonInclude.Include.NON_NULL)
        record Spec(
                @JsonPropertyDescription("How many.") int count,
                Long grams,
                Double price,
                Boolean isSpare,
                String colour,
                Map<String, Integer> sizes,

                @JsonPropertyDescription("What it is made of.")
                List<Spec> within,

                JsonNode free) {}
    }

    record Depot(ObjectMeta metadata) implements ApiObject {}

    /** Reads from a fixed list, and creates by echoing. */
    record Shelf<T extends ApiObject>(List<T> objects)
            implements Handler.Getter<T>, Handler.Lister<T>, Handler.Creator<T> {
        @Override
        public Optional<T> get(Call call, String name) {
            return list(call, "")
                    .objects()
                    .filter(object -> object.metadata().getName().equals(name))
                    .findFirst();
        }

        @Override
        public Listing<T> list(Call call, String after) {
            return new Listing<>(
                    "7",
                    objects.stream()
                            .filter(object -> call.namespace().isEmpty()
                                    || call.namespace().equals(object.metadata().getNamespace()))
                            .filter(object ->
                                    (Objects.toString(object.metadata().getNamespace(), "") + "/"
                                                            + object.metadata().getName())
                                                    .compareTo(after)
                                            > 0));
        }

        @Override
        public T create(Call call, T object) {
            return object;
        }
    }

    public record Answer(MockHttpServletResponse response) {
        public int code() {
            return response.getStatus();
        }

        public String text() {
            return new String(response.getContentAsByteArray(), UTF_8);
        }

        public JsonNode json() {
            return Fixtures.json(text());
        }

        public List<String> names() {
            return json().required("items")
                    .valueStream()
                    .map(item -> item.at("/metadata/name").asText())
                    .toList();
        }

        public ObjectNode succeeded() {
            assertThat(code()).as(text()).isIn(200, 201);
            return (ObjectNode) json();
        }

        /** Of a watch. */
        public List<JsonNode> events() {
            return text().lines().map(Fixtures::json).toList();
        }

        /** The message of a Status with that code. */
        public String refusal(int code) {
            assertThat(json().path("kind").asText()).as(text()).isEqualTo("Status");
            assertThat(List.of(code(), json().path("code").asInt())).as(text()).containsOnly(code);
            assertThat(json().path("reason").asText()).isNotEmpty();
            return json().path("message").asText();
        }
    }

    private final ApiServer server;

    public Kit(ApiServer server) {
        this.server = server;
    }

    public static ApiServer.Builder builder() {
        return ApiServer.builder("shop", yaml("{gitVersion: v1.2.3}"), Fixtures.MAPPER);
    }

    public static Kit serving(Resource<?>... resources) {
        ApiServer.Builder builder = builder();
        Stream.of(resources).forEach(builder::register);
        return new Kit(builder.build(OPEN, UNLIMITED));
    }

    static Kit shop() {
        Handler.Getter<Part> none = (call, name) -> Optional.empty();
        return serving(
                parts(
                        part("dev", "axle", 1, Map.of()),
                        part("prod", "bolt", 2, Map.of("on", "yes")),
                        part("prod", "cog", 3, Map.of()),
                        part("prod", "dial", 2, Map.of("on", "no"))),
                Resource.clusterScoped("sites.example/v1", "depots", Depot.class)
                        .withHandler(new Shelf<>(List.of(new Depot(
                                new ObjectMetaBuilder().withName("north").build())))),
                Resource.namespaced("shop.example/v1", "parts", Part.class).withHandler(none),
                Resource.namespaced("shop.example/v3", "parts", Part.class).withHandler(none));
    }

    static Resource<Part> parts(Part... parts) {
        return Resource.namespaced("shop.example/v2", "parts", Part.class)
                .withHandler(new Shelf<>(List.of(parts)))
                .withColumns(List.of(
                        Column.integer("Count", "How many.", part -> part.spec().count()),
                        Column.text("Colour", "", part -> part.spec().colour())))
                .withFields(
                        Map.of("spec.count", part -> String.valueOf(part.spec().count())));
    }

    static Part part(String namespace, String name, int count, Map<String, String> labels) {
        return new Part(
                new ObjectMetaBuilder()
                        .withNamespace(namespace)
                        .withName(name)
                        .withLabels(labels)
                        .build(),
                new Part.Spec(count, null, null, null, null, null, null, null));
    }

    /** Parts in one namespace, from their labels by name. */
    public static Kit withLabels(String namespace, JsonNode objects) {
        return serving(parts(objects.propertyStream()
                .map(entry -> part(
                        namespace,
                        entry.getKey(),
                        0,
                        entry.getValue()
                                .propertyStream()
                                .collect(toMap(
                                        Map.Entry::getKey,
                                        label -> label.getValue().asText()))))
                .toArray(Part[]::new)));
    }

    public static byte[] protobufOf(JsonNode document) {
        return Protobuf.encode(document);
    }

    /** Headers alternate between names and values. */
    public Answer get(String url, String... headers) {
        return send("GET", url, "", headers);
    }

    public Answer post(String url, String yaml) {
        return send("POST", url, yaml(yaml));
    }

    public Answer patch(String url, String yaml) {
        return send("PATCH", url, yaml(yaml), "Content-Type", "application/merge-patch+json");
    }

    public Answer send(String method, String url, Object body, String... headers) {
        String[] parts = url.split("\\?", 2);
        MockHttpServletRequest request = new MockHttpServletRequest(method, parts[0]);
        request.setQueryString(parts.length > 1 ? parts[1] : null);
        request.setContent(body.toString().getBytes(UTF_8));
        for (int i = 0; i < headers.length; i += 2) {
            request.addHeader(headers[i], headers[i + 1]);
        }
        MockHttpServletResponse response = new MockHttpServletResponse();
        assertDoesNotThrow(() -> server.serve(request, response));
        return new Answer(response);
    }
}
