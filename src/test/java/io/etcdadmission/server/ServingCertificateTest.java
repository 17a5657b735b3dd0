package io.etcdadmission.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.etcdadmission.e2e.TestCertificate;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.Certificate;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.ssl.DefaultSslBundleRegistry;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

@ExtendWith(OutputCaptureExtension.class)
class ServingCertificateTest {
    private final DefaultSslBundleRegistry bundles = new DefaultSslBundleRegistry();
    private final MeterRegistry meters = new SimpleMeterRegistry();

    @TempDir
    Path folder;

    TestCertificate authority;
    TestCertificate files;
    TestCertificate next;
    Certificate first;
    ServingCertificate serving;

    @BeforeEach
    void start() throws Exception {
        authority = TestCertificate.writeTo(folder.resolve("ca"));
        files = authority.issue(folder.resolve("live"));
        next = authority.issue(folder.resolve("next"));
        first = files.parsed();
        serving = new ServingCertificate(files.certificate(), files.key(), "serving", bundles, meters);
    }

    @Test
    void filesThatDoNotChangeAreNoRenewal() {
        poll(3);
        assertThat(renewals("loaded") + renewals("failed")).isZero();
    }

    @Test
    void aPairWrittenOneFileAtATimeIsNoFailure() throws Exception {
        Files.writeString(files.certificate(), chain(next));
        poll(1);
        Files.writeString(files.key(), key(next));
        poll(2);
        assertThat(served()).isEqualTo(next.parsed());
        assertThat(renewals("loaded")).isEqualTo(1);
        assertThat(renewals("failed")).isZero();
    }

    @Test
    void aChainSavedOnWindowsWithCommentsIsServed() throws Exception {
        String chain = "\uFEFFsubject=serving\n" + chain(next) + "\n# the issuer\n" + chain(authority);
        replace(chain.replace("\n", "\r\n"), "\uFEFF" + key(next).replace("\n", "\r\n"));
        assertThat(served()).isEqualTo(next.parsed());
    }

    @Test
    void aChainWithSpareCertificatesIsServed() throws Exception {
        replace(chain(next) + chain(authority) + chain(authority) + chain(files), key(next));
        assertThat(served()).isEqualTo(next.parsed());
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            another key,      the private key does not belong to the first certificate
            the issuer's key, the private key does not belong to the first certificate
            issuer first,     the private key does not belong to the first certificate
            truncated,        tls.crt' holds no PEM certificate
            no key,           tls.key' holds no unencrypted PEM private key
            removed,          tls.key' does not exist
            expired,          the certificate is valid only from
            early,            the certificate is valid only from
            """, quoteCharacter = '"')
    void aBrokenPairIsReportedOnceAndTheNextSoundOneIsServed(String fault, String cause, CapturedOutput log)
            throws Exception {
        switch (fault) {
            case "another key" -> replace(chain(next), key(files));
            case "the issuer's key" -> replace(chain(next) + chain(authority), key(authority));
            case "issuer first" -> replace(chain(authority) + chain(next), key(next));
            case "truncated" -> replace(chain(next).substring(0, 300), key(next));
            case "no key" -> replace(chain(next), "");
            case "removed" -> Files.delete(files.key());
            case "expired" -> authority.issue(folder.resolve("live"), Duration.ofDays(-2), Duration.ofDays(-1));
            case "early" -> authority.issue(folder.resolve("live"), Duration.ofDays(1), Duration.ofDays(2));
            default -> throw new IllegalArgumentException(fault);
        }
        poll(4);
        assertThat(served()).isEqualTo(first);
        assertThat(renewals("failed")).isEqualTo(1);
        assertThat(failing()).isEqualTo(1);
        assertThat(log.getOut()).containsOnlyOnce("certificate not renewed").contains(cause);
        assertThat(log.getOut()).doesNotContain("BEGIN");

        replace(chain(next), key(next));
        assertThat(served()).isEqualTo(next.parsed());
        assertThat(failing()).isZero();
    }

    @Test
    void puttingTheOldPairBackEndsTheFailure() throws Exception {
        String chain = chain(files);
        replace("", key(files));
        assertThat(failing()).isEqualTo(1);
        replace(chain, key(files));
        assertThat(failing()).isZero();
        assertThat(renewals("loaded")).isZero();
    }

    // Or a rollout would replace pods that still have a sound certificate with ready ones that fail every call.
    @ParameterizedTest
    @ValueSource(ints = {-2, 1})
    void aCertificateOutsideItsDatesStopsAStart(int firstDay) throws Exception {
        TestCertificate pair =
                authority.issue(folder.resolve("other"), Duration.ofDays(firstDay), Duration.ofDays(firstDay + 1));
        assertThatThrownBy(() -> new ServingCertificate(pair.certificate(), pair.key(), "other", bundles, meters))
                .hasMessageContaining(
                        "valid only from " + pair.parsed().getNotBefore().toInstant());
    }

    @Test
    void aCertificateThatExpiresWhileItIsServedIsLoggedOnce(CapturedOutput log) throws Exception {
        TestCertificate brief = authority.issue(folder.resolve("brief"), Duration.ofHours(-1), Duration.ofSeconds(4));
        serving = new ServingCertificate(brief.certificate(), brief.key(), "brief", bundles, meters);

        await().until(() -> {
            poll(3);
            return log.getOut().contains("expired");
        });
        assertThat(Instant.now()).isAfter(brief.parsed().getNotAfter().toInstant());
        assertThat(log.getOut())
                .containsOnlyOnce("the serving certificate expired at "
                        + brief.parsed().getNotAfter().toInstant());
    }

    private void replace(String chain, String key) throws Exception {
        Files.writeString(files.certificate(), chain);
        Files.writeString(files.key(), key);
        poll(2);
    }

    private void poll(int times) {
        for (int i = 0; i < times; i++) {
            serving.poll();
        }
    }

    private Certificate served() throws Exception {
        return bundles.getBundle("serving").getStores().getKeyStore().getCertificate("ssl");
    }

    private double renewals(String result) {
        return meters.get("etcd_admission.certificate.renewals")
                .tag("result", result)
                .counter()
                .count();
    }

    private double failing() {
        return meters.get("etcd_admission.certificate.renewal.failing").gauge().value();
    }

    private static String chain(TestCertificate pair) throws Exception {
        return Files.readString(pair.certificate());
    }

    private static String key(TestCertificate pair) throws Exception {
        return Files.readString(pair.key());
    }
}
