package io.etcdadmission.apiserver;

import static io.etcdadmission.Fixtures.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import io.etcdadmission.apiserver.routing.Query;
import io.etcdadmission.apiserver.routing.Targets;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoutingTest {
    private final Kit kit = Kit.shop();

    @Test
    void eachScopeReachesItsHandler() {
        assertThat(kit.get(Kit.PARTS).names()).containsExactly("bolt", "cog", "dial");
        assertThat(kit.get("/apis/shop.example/v2/parts").names()).containsExactly("axle", "bolt", "cog", "dial");
        assertThat(kit.get("/apis/sites.example/v1/depots").names()).containsExactly("north");
        assertThat(kit.get("/apis/sites.example/v1/depots/north").json())
                .isEqualTo(yaml("{apiVersion: sites.example/v1, kind: Depot, metadata: {name: north}}"));
        assertThat(kit.get(Kit.PARTS + "/c%6Fg").json().at("/spec/count").asInt())
                .isEqualTo(3);
        assertThat(kit.get(Kit.PARTS).json().get("kind").asText()).isEqualTo("PartList");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GET     | /                                                   | 404 | nothing at "/"
            GET     | /api/v1/pods                                        | 404 | nothing at
            GET     | /apis/other.example                                 | 404 | nothing at
            GET     | /apis/shop.example/v9/parts                         | 404 | nothing at
            GET     | /apis/shop.example/v2/depots                        | 404 | nothing at
            GET     | /apis/shop.example/v2/parts/bolt                    | 404 | nothing at
            GET     | /apis/shop.example/v2/namespaces/prod               | 404 | nothing at
            GET     | /apis/shop.example/v2/namespaces/prod/parts/bolt/x  | 404 | nothing at
            GET     | /apis/sites.example/v1/namespaces/prod/depots       | 404 | nothing at
            GET     | /apis/shop.example/v2/namespaces/dev/parts/bolt     | 404 | parts.shop.example "bolt" not found
            GET     | /apis/shop.example/v2/namespaces/dev/parts/a%0Ab    | 404 | "a\\nb" not found
            GET     | /apis/shop.example/v2/namespaces/dev/parts/a%2Fb    | 400 | no name has a slash
            GET     | /apis/shop.example/v2/parts?watch                   | 405 | watch is not supported
            GET     | /apis/shop.example/v1/parts                         | 405 | list is not supported on parts.shop.example; use get
            PUT     | /apis/shop.example/v2/namespaces/prod/parts/bolt    | 405 | update is not supported
            PATCH   | /apis/shop.example/v2/namespaces/prod/parts/bolt    | 405 | patch is not supported
            DELETE  | /apis/shop.example/v2/namespaces/prod/parts/bolt    | 405 | delete is not supported
            DELETE  | /apis/shop.example/v2/namespaces/prod/parts         | 405 | deletecollection is not supported
            list    | /apis/shop.example/v2/parts                         | 405 | LIST is not supported
            POST    | /apis/shop.example/v2/parts                         | 405 | send it to namespaces/NAMESPACE/parts
            POST    | /apis/shop.example/v2/namespaces/prod/parts/bolt    | 405 | create is not supported at this path
            POST    | /apis                                               | 405 | use GET
            DELETE  | /version                                            | 405 | use GET
            GET     | /apis/shop.example/v2/parts?limit=ten               | 400 | limit is "ten"
            GET     | /apis/shop.example/v2/parts?limit=%                 | 400 | stray %
            GET     | /apis/shop.example/v2/parts?continue=abc            | 400 | not issued by this server
            GET     | /apis/shop.example/v2/parts?continue=***            | 400 | not issued by this server
            GET     | /apis/shop.example/v2/parts?labelSelector=a+b       | 400 | cannot be read from "a b"
            GET     | /apis/shop.example/v2/parts?fieldSelector=a=b       | 400 | use metadata.name, metadata.namespace, spec.count
            GET     | /apis/shop.example/v2/parts?resourceVersion=8       | 504 | Too large resource version
            GET     | /apis/shop.example/v2/parts?resourceVersion=6&resourceVersionMatch=Exact | 410 | is too old
            """)
    void everyErrorIsAStatus(String method, String url, int code, String message) {
        assertThat(kit.send(method, url, "").refusal(code)).contains(message);
    }

    @Test
    void pagesHoldEachSelectedObjectOnce() {
        List<List<String>> pages = new ArrayList<>();
        String token = "";
        do {
            Kit.Answer page = kit.get(
                    "/apis/shop.example/v2/parts?watch=false&resourceVersion=0&limit=1&fieldSelector=spec.count!%3D3&continue="
                            + token);
            pages.add(page.names());
            token = page.json().at("/metadata/continue").asText();
        } while (!token.isEmpty() && pages.size() < 9);
        assertThat(pages).containsExactly(List.of("axle"), List.of("bolt"), List.of("dial"));
        assertThat(kit.get(Kit.PARTS + "?limit=3").json().get("metadata")).isEqualTo(yaml("{resourceVersion: '7'}"));
        assertThat(kit.get(Kit.PARTS + "?labelSelector=on+in+(yes,no)&fieldSelector=metadata.name!=bolt")
                        .names())
                .containsExactly("dial");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GET    | /apis/g/v/namespaces/n/r/x/status              | get,g,v,n,r,x,status
            HEAD   | /apis/g/v/r/x                                  | get,g,v,,r,x,
            GET    | //apis/g//v/r/                                 | list,g,v,,r,,
            GET    | /apis/g/v/r?fieldSelector=metadata.name=x      | list,g,v,,r,x,
            GET    | /apis/g/v/r?fieldSelector=metadata.name!=x     | list,g,v,,r,,
            GET    | /apis/g/v/r?watch=1                            | watch,g,v,,r,,
            POST   | /apis/g/v/namespaces/n/r                       | create,g,v,n,r,,
            POST   | /apis/g/v                                      | post,,,,,,
            """)
    void theGuardIsAskedAboutWhatIsServed(String method, String url, String expected) {
        String[] parts = url.split("\\?", 2);
        Target target = Targets.of(method, parts[0], new Query(parts.length > 1 ? parts[1] : null));
        assertThat(String.join(
                        ",",
                        target.verb(),
                        target.group(),
                        target.version(),
                        target.namespace(),
                        target.resource(),
                        target.name(),
                        target.subresource()))
                .isEqualTo(expected);
    }

    @Test
    void aLongSelectorIsRead() {
        assertThat(kit.get(Kit.PARTS + "?fieldSelector=metadata.name!=" + "a".repeat(30_000) + "&labelSelector="
                                + "on,".repeat(9000) + "on")
                        .names())
                .containsExactly("bolt", "dial");
    }
}
