package io.etcdadmission.etcd;

import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The value of {@code cipher-suites}. */
final class CipherSuites {
    static final String FLAG = "cipher-suites";

    private static final String ECDHE = "TLS_ECDHE_(?:RSA|ECDSA)_WITH_";
    private static final String AES = "AES_(?:128_CBC_SHA|256_CBC_SHA|128_CBC_SHA256|128_GCM_SHA256|256_GCM_SHA384)";
    private static final Pattern IN_EVERY_RELEASE = Pattern.compile(String.join(
            "|",
            "(?:TLS_RSA_WITH_|" + ECDHE + ")(?:RC4_128_SHA|" + AES + ")",
            "TLS_(?:ECDHE_)?RSA_WITH_3DES_EDE_CBC_SHA",
            ECDHE + "CHACHA20_POLY1305"));
    private static final Pattern SINCE_3_4_22 = Pattern.compile(
            ECDHE + "CHACHA20_POLY1305_SHA256|TLS_(?:AES_128_GCM_SHA256|AES_256_GCM_SHA384|CHACHA20_POLY1305_SHA256)");
    private static final Pattern HTTP2_REQUIRED = Pattern.compile(ECDHE + "AES_128_GCM_SHA256");
    private static final Pattern HTTP2_APPROVED = Pattern.compile(ECDHE + ".*(?:GCM|POLY1305).*");
    private static final String EXAMPLE = "TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256";

    private CipherSuites() {}

    static Optional<ConfigError> checkNames(Setting setting, Release release) {
        return GoValues.entries(setting.text())
                .filter(name -> !isKnown(name, release))
                .findFirst()
                .map(name -> ConfigError.toChoice(
                        setting,
                        "takes this release's names of suites",
                        name,
                        "write them as in " + EXAMPLE + ", with no space after a comma"));
    }

    /** What Go's HTTP/2 server demands of the list, for a member that serves clients over TLS. */
    static Optional<ConfigError> checkForHttp2(Setting setting, Release release) {
        if (checkNames(setting, release).isPresent()) {
            return Optional.empty();
        }
        if (GoValues.entries(setting.text()).noneMatch(HTTP2_REQUIRED.asMatchPredicate())) {
            return Optional.of(ConfigError.toCombination(
                    setting,
                    "lacks the suite that HTTP/2 requires",
                    "add " + EXAMPLE + " at the front",
                    Listeners.CLIENT));
        }
        Predicate<String> approved = HTTP2_APPROVED.asMatchPredicate();
        // Later releases may be built with a Go that ignores the order.
        if (release.isBefore(3, 4, 20)
                && GoValues.entries(setting.text()).dropWhile(approved).anyMatch(approved)) {
            return Optional.of(ConfigError.toCombination(
                    setting,
                    "lists a suite that HTTP/2 forbids before one that it approves",
                    "put the ECDHE suites with GCM or POLY1305 first",
                    Listeners.CLIENT));
        }
        return Optional.empty();
    }

    static Optional<ConfigError> checkForRsa(Setting setting, Release release) {
        return checkNames(setting, release).isEmpty()
                        && GoValues.entries(setting.text()).allMatch(name -> name.contains("_ECDSA_"))
                ? Optional.of(ConfigError.toCombination(
                        setting,
                        "has only suites for ECDSA keys, but the generated certificates have RSA keys",
                        "add " + EXAMPLE + " at the front"))
                : Optional.empty();
    }

    private static boolean isKnown(String name, Release release) {
        return IN_EVERY_RELEASE.matcher(name).matches()
                || (!release.isBefore(3, 4, 22) && SINCE_3_4_22.matcher(name).matches());
    }
}
