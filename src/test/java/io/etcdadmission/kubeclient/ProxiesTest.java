package io.etcdadmission.kubeclient;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Addresses, which {@code LikeKubectlIT} cannot try without leaving loopback. Nothing here connects. */
class ProxiesTest {
    @ParameterizedTest
    @CsvSource({
        "https://192.0.2.7:6443, 192.0.2.0/29, true",
        "https://192.0.2.8:6443, 192.0.2.0/29, false",
        "https://192.0.2.7:6443, 192.0.2.7:6443, true",
        "https://192.0.2.7, 192.0.2.7:6443, false",
        "https://192.0.2.7, 192.0.2.7:443, true",
        "https://192.0.2.7, 192.0.2.7/x, false",
        "https://192.0.2.7, ::/0, false",
        "https://[2001:db8::7]:6443, 2001:db8::/32, true",
        "https://[2001:db8::7]:6443, [2001:db8:0::7]:6443, true",
        "https://[::1]:6443, '', true",
        "https://127.0.0.9, '', true",
        "https://localhost, '', true",
        "https://a.test, '', false"
    })
    void anAddressIsExemptByItselfOrItsRange(URI server, String noProxy, boolean isExempt) {
        assertThat(Proxies.isExempt(server, noProxy)).isEqualTo(isExempt);
    }
}
