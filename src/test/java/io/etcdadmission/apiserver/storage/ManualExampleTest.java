package io.etcdadmission.apiserver.storage;

import static io.etcdadmission.Fixtures.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.etcdadmission.apiserver.ApiObject;
import io.etcdadmission.apiserver.ApiServer;
import io.etcdadmission.apiserver.Column;
import io.etcdadmission.apiserver.Kit;
import io.etcdadmission.apiserver.Resource;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

/** The example under "Adding a resource". */
class ManualExampleTest {
    @JsonClassDescription("A part in stock.")
    record Part(
            ObjectMeta metadata,
            @JsonProperty(required = true) Spec spec,
            Status status) implements ApiObject, ApiObject.WithStatus<Part, Part.Status> {
        record Spec(@JsonPropertyDescription("How many.") int count) {}

        record Status(boolean isOrdered) {}

        @Override
        public Part withStatus(Status other) {
            return new Part(metadata, spec, other);
        }
    }

    static void register(ApiServer.Builder server, Storage storage) {
        Resource<Part> parts = Resource.namespaced("shop.example/v1", "parts", Part.class)
                .withColumns(List.of(
                        Column.integer("Count", "How many.", part -> part.spec().count())));
        server.register(storage.keep(parts));
    }

    @Test
    void itIsTheManualsAndItServes() throws IOException {
        String manual = Files.readString(Path.of("docs/development.md"));
        String example = StringUtils.substringBetween(
                manual.substring(manual.indexOf("## Adding a resource")), "```java\n", "```");
        String source =
                Files.readString(Path.of("src/test/java", getClass().getName().replace('.', '/') + ".java"));
        assertThat(StringUtils.deleteWhitespace(source)).contains(StringUtils.deleteWhitespace(example));

        try (Store store = EmbeddedStore.inMemory()) {
            ApiServer.Builder server = Kit.builder();
            register(server, Shop.storage(store));
            Kit kit = new Kit(server.build(Kit.OPEN, Kit.UNLIMITED));
            kit.post(Shop.V1 + "/parts", "{metadata: {name: bolt}, spec: {count: 2}}")
                    .succeeded();
            kit.patch(Shop.V1 + "/parts/bolt/status", "status: {isOrdered: true}")
                    .succeeded();
            assertThat(kit.get(Shop.V1 + "/parts").json().at("/items/0/status")).isEqualTo(yaml("isOrdered: true"));
        }
    }
}
