package io.etcdadmission.apiserver.delegation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.apiserver.ApiError;
import io.etcdadmission.apiserver.User;
import io.etcdadmission.e2e.TestCertificate;
import io.etcdadmission.e2e.TestCertificate.Subject;
import io.etcdadmission.kubeclient.Informer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.mock.web.MockHttpServletRequest;

class AuthenticationTest {
    private static final String NOT_FROM_THE_CA = "has expired, or is not from the requestheader-client-ca-file";

    @TempDir
    Path folder;

    TestCertificate authority;

    @BeforeEach
    void makeAuthority() throws Exception {
        authority = TestCertificate.writeTo(fresh());
    }

    @Test
    void anAllowedNameOfAnyListedAuthorityIsTrusted() throws Exception {
        String bundle = Files.readString(TestCertificate.writeTo(fresh()).certificate())
                + Files.readString(authority.certificate());
        FrontProxy proxy = read(Map.of("client-ca-file", bundle, "allowed-names", "[\"other\", \"proxy\"]"))
                .proxy();
        for (String name : List.of("CN=proxy", "O=a,CN=proxy", "CN=proxy+O=a", "CN=proxy,CN=first")) {
            assertThat(verdict(proxy, authority.issue(fresh(), Subject.client(name))))
                    .as(name)
                    .isEmpty();
        }
        for (String name : List.of("CN=Proxy", "O=proxy", "CN=last,CN=proxy", "O=a\\,CN\\=proxy")) {
            assertThat(verdict(proxy, authority.issue(fresh(), Subject.client(name))))
                    .as(name)
                    .contains("not among the requestheader-allowed-names");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "[]", "null"})
    void noListedNameAllowsAny(String names) throws Exception {
        FrontProxy proxy = read(Map.of("allowed-names", names)).proxy();
        assertThat(verdict(proxy, authority.issue(fresh()))).isEmpty();
        assertThat(verdict(proxy, TestCertificate.writeTo(fresh()).issue(fresh())))
                .contains(NOT_FROM_THE_CA);
    }

    @Test
    void aChainMustLeadToTheAuthorityThroughAuthorities() throws Exception {
        FrontProxy proxy = read(Map.of()).proxy();
        TestCertificate intermediate = authority.issue(fresh(), Subject.any(true));
        TestCertificate leaf = intermediate.issue(fresh());
        assertThat(verdict(proxy, leaf, intermediate)).isEmpty();
        assertThat(verdict(proxy, leaf)).contains(NOT_FROM_THE_CA);
        TestCertificate noAuthority = authority.issue(fresh());
        assertThat(verdict(proxy, noAuthority.issue(fresh()), noAuthority)).contains(NOT_FROM_THE_CA);
        // Anyone can put a public certificate after their own.
        assertThat(verdict(proxy, TestCertificate.writeTo(fresh()), noAuthority, authority))
                .contains(NOT_FROM_THE_CA);
    }

    @Test
    void datesAndUsageCount() throws Exception {
        FrontProxy proxy = read(Map.of()).proxy();
        assertThat(verdict(proxy, authority.issue(fresh(), Duration.ofHours(-1), Duration.ofMinutes(-1))))
                .contains(NOT_FROM_THE_CA);
        assertThat(verdict(
                        proxy,
                        authority.issue(fresh(), new Subject("CN=a", false, List.of(KeyPurposeId.id_kp_serverAuth)))))
                .contains("not for client authentication");
        authority = TestCertificate.writeTo(fresh(), Duration.ofMinutes(-1));
        assertThat(verdict(read(Map.of()).proxy(), authority.issue(fresh()))).contains(NOT_FROM_THE_CA);
    }

    @ParameterizedTest
    @CsvSource({"client-ca-file,''", "client-ca-file,nonsense", "allowed-names,proxy", "allowed-names,{}"})
    void aConfigMapThatCannotBeReadTrustsNobody(String key, String value) throws Exception {
        assertThat(verdict(read(Map.of(key, value)).proxy(), authority.issue(fresh())))
                .contains(NOT_FROM_THE_CA);
    }

    @Test
    void theHeadersSayWhoIsCalling() throws Exception {
        MockHttpServletRequest request = new MockHttpServletRequest();
        request.addHeader("x-remote-user", new String("zoë".getBytes(UTF_8), StandardCharsets.ISO_8859_1));
        request.addHeader("X-Remote-Uid", "7");
        request.addHeader("X-Remote-Group", "a,b");
        request.addHeader("X-Remote-Group", "c");
        request.addHeader("X-Remote-Extra-Example.com%2fScopes", "x");
        request.addHeader("X-Remote-Extra-Example.com%2fScopes", "y");
        assertThat(read(Map.of("uid-headers", "[\"X-Remote-Uid\"]")).headers().userOf(request))
                .isEqualTo(new User(
                        "zoë",
                        "7",
                        List.of("a,b", "c", "system:authenticated"),
                        Map.of("example.com/scopes", List.of("x", "y"))));
        assertThat(read(Map.of()).headers().userOf(request).uid()).isEmpty();
        assertThatThrownBy(() -> read(Map.of("username-headers", "[\"X-Who\"]"))
                        .headers()
                        .userOf(request))
                .hasMessageStartingWith("no header names a user");
    }

    @Test
    void theAnonymousUserIsNotMadeAuthenticated() throws Exception {
        MockHttpServletRequest request = new MockHttpServletRequest();
        request.addHeader("X-Remote-User", "system:anonymous");
        assertThat(read(Map.of()).headers().userOf(request).groups()).isEmpty();
    }

    @Test
    void trustOutlastsAShortOutageButNotALongOneOrTheConfigMap() throws Exception {
        Authentication known = read(Map.of());
        TreeMap<String, Authentication> kept =
                new TreeMap<>(Map.of("kube-system/extension-apiserver-authentication", known));
        Instant then = Instant.now();
        Informer.State<Authentication> outOfTouch =
                new Informer.State<>(kept, "1", Informer.Trouble.OUT_OF_TOUCH, then);
        assertThat(DelegatedGuard.trusted(outOfTouch, then.plusSeconds(590))).isSameAs(known);
        assertThatThrownBy(() -> DelegatedGuard.trusted(outOfTouch, then.plusSeconds(610)))
                .hasMessageStartingWith("no caller can be authenticated");
        assertThatThrownBy(() -> DelegatedGuard.trusted(new Informer.State<>(new TreeMap<>(), "1", null, then), then))
                .isInstanceOf(ApiError.class);
    }

    private Authentication read(Map<String, String> settings) throws IOException {
        ObjectNode configMap = Fixtures.MAPPER.createObjectNode();
        ObjectNode data = configMap
                .putObject("data")
                .put("requestheader-client-ca-file", Files.readString(authority.certificate()));
        settings.forEach((key, value) -> data.put("requestheader-" + key, value));
        return Authentication.of(configMap, Fixtures.MAPPER);
    }

    /** Empty when the chain is trusted. */
    private static String verdict(FrontProxy proxy, TestCertificate... chain) throws IOException {
        List<X509Certificate> parsed = new ArrayList<>();
        for (TestCertificate certificate : chain) {
            parsed.add(certificate.parsed());
        }
        try {
            proxy.verify(parsed);
            return "";
        } catch (ApiError e) {
            return e.getMessage();
        }
    }

    private Path fresh() throws IOException {
        return Files.createTempDirectory(folder, "pair");
    }
}
