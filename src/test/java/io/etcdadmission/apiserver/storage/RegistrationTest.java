package io.etcdadmission.apiserver.storage;

import static io.etcdadmission.Fixtures.json;
import static io.etcdadmission.Fixtures.yaml;
import static io.etcdadmission.apiserver.storage.Shop.CRATE;
import static io.etcdadmission.apiserver.storage.Shop.CRATES;
import static io.etcdadmission.apiserver.storage.Shop.OLD_CRATE;
import static io.etcdadmission.apiserver.storage.Shop.V1;
import static io.etcdadmission.apiserver.storage.Shop.V2;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.apiserver.ApiError;
import io.etcdadmission.apiserver.ApiObject;
import io.etcdadmission.apiserver.Call;
import io.etcdadmission.apiserver.Handler;
import io.etcdadmission.apiserver.Kit;
import io.etcdadmission.apiserver.Resource;
import io.etcdadmission.apiserver.Subresource;
import io.etcdadmission.apiserver.storage.Shop.Crate;
import io.etcdadmission.apiserver.storage.Shop.OldCrate;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The ways to register a resource, each shown on one with two versions and a named subresource. */
class RegistrationTest {
    @AutoClose
    private final Store store = EmbeddedStore.inMemory();

    private final Storage storage = Shop.storage(store);

    @Test
    void withTheDefaultStorageAndStrategy() {
        Kit kit = inBothVersions(storage.keep(CRATE));
        assertVersionsAndSubresourceShareTheObject(kit);
        assertThat(json(store.get("crates.shop.example/prod/a").orElseThrow().value())
                        .get("apiVersion")
                        .asText())
                .isEqualTo("shop.example/v2");
    }

    @Test
    void withAStrategyOfItsOwn() {
        Kit kit = inBothVersions(storage.keep(CRATE, new Strategy<>() {
            @Override
            public Crate prepareForCreate(Call call, Crate crate) {
                return crate.withStatus(new Crate.Status(7));
            }

            @Override
            public void validateCreate(Call call, Crate crate) {
                if (crate.spec().count() > 9) {
                    throw ApiError.invalid("spec.count", "is too many");
                }
            }

            @Override
            public Crate prepareForUpdate(Call call, Crate crate, Crate stored) {
                crate.metadata().getLabels().put("was", stored.spec().colour());
                return crate;
            }

            @Override
            public void validateUpdate(Call call, Crate crate, Crate stored) {
                if (crate.spec().count() < stored.spec().count()) {
                    throw ApiError.invalid("spec.count", "cannot fall");
                }
            }
        }));
        assertVersionsAndSubresourceShareTheObject(kit);
        assertThat(kit.get(CRATES + "/a").json().at("/status/packed").asInt()).isEqualTo(7);
        assertThat(kit.get(CRATES + "/a").json().at("/metadata/labels/was").asText())
                .isEqualTo("red");
        assertThat(kit.post(V1 + "/crates", "{metadata: {name: b}, items: 10}").refusal(422))
                .endsWith("is too many");
        assertThat(kit.patch(CRATES + "/a/scale", "spec: {replicas: 1}").refusal(422))
                .endsWith("cannot fall");
    }

    @Test
    void withAFunctionThatSwapsItsStore() {
        try (Store other = EmbeddedStore.inMemory()) {
            assertVersionsAndSubresourceShareTheObject(inBothVersions(storage.keep(CRATE, common -> other)));
            assertThat(other.get("crates.shop.example/prod/a")).isPresent();
            assertThat(store.revision()).isEqualTo(1);
        }
    }

    @Test
    void withAFunctionThatAdjustsItsStore() {
        List<String> calls = new ArrayList<>();
        UnaryOperator<Store> recorded = common -> (Store) java.lang.reflect.Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Store.class}, (proxy, method, arguments) -> {
                    calls.add(method.getName());
                    return method.invoke(common, arguments);
                });
        assertVersionsAndSubresourceShareTheObject(inBothVersions(storage.keep(CRATE, recorded)));
        assertThat(calls).filteredOn("put"::equals).hasSize(2);
        assertThat(store.get("crates.shop.example/prod/a")).isPresent();
    }

    @Test
    void withAHandlerOfItsOwn() {
        record InAMap(Map<String, Crate> crates) implements Handler.Creator<Crate>, Handler.Updater<Crate> {
            @Override
            public Crate create(Call call, Crate crate) {
                return crates.computeIfAbsent(crate.metadata().getName(), name -> crate);
            }

            @Override
            public Optional<Crate> get(Call call, String name) {
                return Optional.ofNullable(crates.get(name));
            }

            @Override
            public Optional<Crate> update(Call call, String name, UnaryOperator<Crate> change) {
                return Optional.ofNullable(crates.computeIfPresent(name, (key, crate) -> change.apply(crate)));
            }
        }
        InAMap handler = new InAMap(new HashMap<>());
        Handler.Getter<OldCrate> old = (call, name) -> handler.get(call, name).map(OldCrate::of);
        Kit kit = Kit.serving(CRATE.withHandler(handler), OLD_CRATE.withHandler(old));
        kit.post(CRATES, "metadata: {name: a}").succeeded();
        kit.patch(CRATES + "/a/paint", "colour: blue").succeeded();
        assertThat(kit.get(V1 + "/crates/a").json().get("color").asText()).isEqualTo("blue");
        assertThat(kit.get(CRATES).refusal(405)).endsWith("use create or get or patch or update");
        assertThat(kit.patch(V1 + "/crates/a/status", "{}").refusal(405))
                .contains("crates.shop.example/status; use get");
    }

    record Greeting(ObjectMeta metadata) implements ApiObject, Handler.Getter<Greeting> {
        @Override
        public Optional<Greeting> get(Call call, String name) {
            return Optional.of(new Greeting(
                    new ObjectMetaBuilder().withName("hello-" + name).build()));
        }
    }

    @Test
    void aTypeWithVerbsIsItsOwnHandler() {
        Resource<Greeting> greetings = Resource.clusterScoped("shop.example/v1", "greetings", Greeting.class);
        for (Resource<Greeting> registered : List.of(greetings, storage.keep(greetings))) {
            assertThat(Kit.serving(registered)
                            .get("/apis/shop.example/v1/greetings/you")
                            .json()
                            .at("/metadata/name")
                            .asText())
                    .isEqualTo("hello-you");
        }
    }

    @Test
    void defaultsApplyToRequestsAndToWhatWasStoredWithoutThem() {
        Kit kit = Shop.crates(store);
        assertThat(kit.post(CRATES, "metadata: {name: a}").succeeded().get("spec"))
                .isEqualTo(yaml("{count: 1, colour: grey}"));
        store.put(
                "crates.shop.example/prod/b",
                yaml("{apiVersion: shop.example/v2, metadata: {name: b}, spec: {count: 4}}")
                        .toString(),
                Store.ABSENT);
        assertThat(kit.get(CRATES + "/b").json().get("spec")).isEqualTo(yaml("{count: 4, colour: grey}"));
    }

    @Test
    void whatAnEarlierStorageVersionWroteIsConverted() {
        Kit.serving(Shop.storage(store).keep(OLD_CRATE))
                .post(V1 + "/crates", "{metadata: {name: a}, items: 4, color: red}")
                .succeeded();
        assertThat(inBothVersions(storage.keep(CRATE)).get(CRATES + "/a").json().get("spec"))
                .isEqualTo(yaml("{count: 4, colour: red}"));
        assertThat(Shop.crates(store).get(CRATES + "/a").refusal(500)).contains("no Crate that this release knows");
    }

    @Test
    void everyVerbWorksInTheOtherVersion() {
        Kit kit = inBothVersions(storage.keep(CRATE));
        Stream.of("a", "b")
                .forEach(name -> kit.post(CRATES, "{metadata: {name: %s}, spec: {count: 2}}".formatted(name)));
        String token =
                kit.get(V1 + "/crates?limit=1").json().at("/metadata/continue").asText();
        kit.patch(V1 + "/crates/b", "items: 5").succeeded();
        kit.patch(V1 + "/crates/b/status", "status: {packed: 3}").succeeded();
        assertThat(kit.get(CRATES + "/b/scale").json().findValuesAsText("replicas"))
                .containsExactly("5", "3");
        kit.send("DELETE", V1 + "/crates/a", "").succeeded();
        assertThat(kit.get(V1 + "/crates?continue=" + token)
                        .json()
                        .at("/items/0/items")
                        .asInt())
                .isEqualTo(2);
        assertThat(kit.get(V1 + "/crates?watch&timeoutSeconds=1&resourceVersion=3")
                        .events())
                .map(event -> event.get("type").asText() + " "
                        + event.at("/object/apiVersion").asText() + " " + event.at("/object/items"))
                .containsExactly(
                        "MODIFIED shop.example/v1 5", "MODIFIED shop.example/v1 5", "DELETED shop.example/v1 2");
    }

    @Test
    void discoveryAndOpenApiListTheSubresources() {
        Kit kit = inBothVersions(storage.keep(CRATE.withShortNames(List.of("cr"))));
        assertThat(kit.get("/apis/shop.example/v2").json().get("resources")).isEqualTo(yaml("""
                - {name: crates, singularName: crate, namespaced: true, kind: Crate, shortNames: [cr],
                   verbs: [create, delete, deletecollection, get, list, patch, update, watch]}
                - {name: crates/paint, singularName: "", namespaced: true, kind: Paint, verbs: [get, patch, update]}
                - {name: crates/sample, singularName: "", namespaced: true, kind: Paint, verbs: [get]}
                - {name: crates/scale, singularName: "", namespaced: true, kind: Scale, group: autoscaling, version: v1, verbs: [get, patch, update]}
                - {name: crates/status, singularName: "", namespaced: true, kind: Crate, verbs: [get, patch, update]}
                """));
        JsonNode aggregated = kit.get(
                        "/apis", "Accept", "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList")
                .json();
        assertThat(aggregated.at("/items/0/versions/0/resources/0/subresources/2"))
                .isEqualTo(
                        yaml(
                                "{subresource: scale, responseKind: {group: autoscaling, version: v1, kind: Scale}, verbs: [get, patch, update]}"));
        for (String url : List.of("/openapi/v2", "/openapi/v3/apis/shop.example/v2")) {
            JsonNode document = kit.get(url).json();
            assertThat(document.get("paths")
                            .get("/apis/shop.example/v2/namespaces/{namespace}/crates/{name}/paint")
                            .fieldNames())
                    .toIterable()
                    .containsExactly("get", "patch", "put");
            assertThat(document.findValuesAsText("$ref"))
                    .isNotEmpty()
                    .allMatch(reference -> document.at(reference.substring(1)).isObject());
            assertThat(document.findValuesAsText("operationId")).doesNotHaveDuplicates();
        }
    }

    @Test
    void aRegistrationThatCannotWorkFailsAtTheStart() {
        assertThatThrownBy(() -> Kit.serving(CRATE)).hasMessageContaining("give it storage or a handler");
        Resource<Crate> kept = storage.keep(CRATE);
        assertThatThrownBy(() -> storage.keep(OLD_CRATE)).hasMessageContaining("with keepAs");
        assertThatThrownBy(() -> storage.keepAs(CRATE, OLD_CRATE, OldCrate::toCrate, OldCrate::of))
                .hasMessageContaining("pass what keep returned");
        assertThatThrownBy(() -> storage.keepAs(
                        kept,
                        Resource.namespaced("shop.example/v1", "boxes", OldCrate.class),
                        OldCrate::toCrate,
                        OldCrate::of))
                .hasMessageContaining("is no version of");
        assertThatThrownBy(() -> Kit.serving(
                        kept.withSubresources(List.of(Subresource.of("status", Crate.class, crate -> crate)))))
                .hasMessageContaining("crates.shop.example/status cannot be served");
    }

    private Kit inBothVersions(Resource<Crate> kept) {
        return Kit.serving(kept, storage.keepAs(kept, OLD_CRATE, OldCrate::toCrate, OldCrate::of));
    }

    private static void assertVersionsAndSubresourceShareTheObject(Kit kit) {
        kit.post(V1 + "/crates", "{metadata: {name: a}, items: 2, color: red}").succeeded();
        assertThat(kit.get(CRATES + "/a").json().get("spec")).isEqualTo(yaml("{count: 2, colour: red}"));
        assertThat(kit.patch(V2 + "/crates/a/paint", "colour: blue")
                        .succeeded()
                        .get("kind")
                        .asText())
                .isEqualTo("Paint");
        assertThat(kit.get(V1 + "/crates/a").json().get("color").asText()).isEqualTo("blue");
        assertThat(kit.get(CRATES + "/a/sample").json().get("colour").asText()).isEqualTo("like blue");
        assertThat(kit.patch(CRATES + "/a/sample", "{}").refusal(405)).endsWith("use get");
    }
}
