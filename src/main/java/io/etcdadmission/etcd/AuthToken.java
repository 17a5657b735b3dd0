package io.etcdadmission.etcd;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The value of {@code auth-token}: a kind of token, then its options. */
final class AuthToken {
    static final String FLAG = "auth-token";

    private static final Pattern SIGN_METHOD = Pattern.compile("(?:HS|RS|PS|ES)(?:256|384|512)|EdDSA");
    private static final Pattern KEY_FILE = Pattern.compile("(?:priv|pub)-key=.+");

    private static final Set<String> OPTIONS = Set.of("sign-method", "priv-key", "pub-key", "ttl");

    private AuthToken() {}

    static Stream<String> keyFiles(Setting setting) {
        return GoValues.entries(setting.text().startsWith("jwt,") ? setting.text() : "")
                .filter(KEY_FILE.asMatchPredicate())
                .limit(2)
                .map(option -> option.substring(option.indexOf('=') + 1));
    }

    static Optional<ConfigError> check(Setting setting) {
        String kind = GoValues.entries(setting.text()).findFirst().orElseThrow();
        if (!Set.of("simple", "jwt", "").contains(kind)) {
            return Optional.of(new ConfigError(
                    setting,
                    "must start with simple or jwt",
                    null,
                    List.of(),
                    Advice.of("write simple, or jwt,sign-method=RS256,priv-key=FILE"),
                    List.of(),
                    true));
        }
        Map<String, String> options = new HashMap<>();
        for (String option : (Iterable<String>) GoValues.entries(setting.text()).skip(1)::iterator) {
            String[] pair = option.split("=", 3);
            if (pair.length != 2 || options.put(pair[0], pair[1]) != null) {
                // Anything but the name of a known option may be a key that was pasted here.
                return Optional.of(ConfigError.toCombination(
                        setting,
                        "takes each option once, as name=value",
                        "correct or remove "
                                + (OPTIONS.contains(pair[0])
                                        ? "the option " + pair[0]
                                        : "each option that is not written that way")));
            }
        }
        return kind.equals("jwt") ? jwtOptions(setting, options) : Optional.empty();
    }

    private static Optional<ConfigError> jwtOptions(Setting setting, Map<String, String> options) {
        String ttl = options.getOrDefault("ttl", "");
        if (!ttl.isEmpty() && GoValues.parseDuration(ttl).isEmpty()) {
            return Optional.of(
                    ConfigError.toValue(setting, "takes a duration as its ttl", ttl, "write one such as 5m"));
        }
        String method = options.getOrDefault("sign-method", "");
        if (!SIGN_METHOD.matcher(method).matches()) {
            return Optional.of(ConfigError.toChoice(
                    setting,
                    "needs a sign-method for jwt",
                    method,
                    options.containsKey("priv-key") || options.containsKey("pub-key")
                            ? "set one such as sign-method=RS256"
                            : "set one such as sign-method=RS256, and add priv-key=FILE"));
        }
        // A shared secret has no public half.
        String publicKey = method.startsWith("HS") ? "" : options.getOrDefault("pub-key", "");
        if ((options.getOrDefault("priv-key", "") + publicKey).isEmpty()) {
            return Optional.of(ConfigError.toCombination(setting, "needs a key for jwt", "add priv-key=FILE"));
        }
        return Optional.empty();
    }
}
