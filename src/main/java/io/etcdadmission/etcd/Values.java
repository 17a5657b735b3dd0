package io.etcdadmission.etcd;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Whether etcd accepts each value, taken alone. */
final class Values {
    private static final Pattern SIGN_METHOD = Pattern.compile("(?:HS|RS|PS|ES)(?:256|384|512)|EdDSA");

    private Values() {}

    static Optional<Objection> check(Setting setting, Flag flag, Release release) {
        return switch (flag.type()) {
            case STRING, IGNORED -> Optional.empty();
            case BOOL -> scalar(setting, flag, "true or false", "use one of those");
            case INT -> scalar(setting, flag, "a whole number", "write it in digits, below 2^63");
            case UINT -> scalar(setting, flag, "a whole number from 0", "write it in digits, below 2^64");
            case UINT32 -> scalar(setting, flag, "a whole number from 0", "write it in digits, below 2^32");
            case MILLISECONDS -> scalar(setting, flag, "a whole number of milliseconds", "write it in digits");
            case SECONDS -> scalar(setting, flag, "a whole number of seconds", "write it in digits");
            case DURATION -> scalar(setting, flag, "a duration", "write a number with ms, s, m or h, such as 10s");
            case POSITIVE_DURATION -> scalar(setting, flag, "a duration above 0", "write one such as 1m");
            case RETENTION, SIGNED_RETENTION ->
                scalar(setting, flag, "a whole number or a duration", "write one such as 1000, 30m or 24h");
            case CHOICE, ANY_CASE_CHOICE, CHOICES -> choice(setting, flag);
            case FEATURE_GATES -> FeatureGates.check(setting, flag);
            case CIPHERS -> CipherSuites.checkNames(setting, release);
            case AUTH_TOKEN -> authToken(setting);
            case URLS, LISTEN_URLS, ADVERTISED_URLS -> Url.checkAll(setting, flag.type(), release);
            case ORIGINS -> setting.text().equals("*") ? Optional.empty() : Url.checkAll(setting, flag.type(), release);
        };
    }

    private static Optional<Objection> scalar(Setting setting, Flag flag, String expected, String fix) {
        return parses(flag, setting.text())
                ? Optional.empty()
                : Optional.of(
                        Objection.toValue(setting, "takes " + expected, setting.text(), respelled(setting, flag, fix)));
    }

    private static Optional<Objection> choice(Setting setting, Flag flag) {
        if (parses(flag, setting.text())) {
            return Optional.empty();
        }
        boolean single = flag.choices().size() == 1;
        String expected = (single ? "takes only " : "takes one of ") + String.join(", ", flag.choices());
        String fix = respelled(setting, flag, single ? "use that, or remove it" : "use one of those");
        return Optional.of(Objection.toChoice(setting, expected, setting.text(), fix));
    }

    private static String respelled(Setting setting, Flag flag, String otherwise) {
        return Respelling.of(flag, setting.text())
                .filter(candidate -> parses(flag, candidate))
                .findFirst()
                .map(candidate -> "write " + candidate)
                .orElse(otherwise);
    }

    private static boolean parses(Flag flag, String text) {
        return switch (flag.type()) {
            case BOOL -> GoValues.parseBool(text).isPresent();
            case INT -> GoValues.parseInt(text).isPresent();
            case UINT, MILLISECONDS, SECONDS ->
                GoValues.parseUint(text, Long.SIZE).isPresent();
            case UINT32 -> GoValues.parseUint(text, Integer.SIZE).isPresent();
            case DURATION -> GoValues.parseDuration(text).isPresent();
            case POSITIVE_DURATION ->
                GoValues.parseDuration(text).filter(span -> span.toNanos() > 0).isPresent();
            case RETENTION, SIGNED_RETENTION ->
                GoValues.parseDuration(text).isPresent()
                        || GoValues.parseDecimal(text)
                                .filter(count -> count.signum() >= 0 || flag.type() == FlagType.SIGNED_RETENTION)
                                .isPresent();
            case CHOICE -> flag.choices().contains(text);
            case ANY_CASE_CHOICE -> flag.choices().contains(text.toLowerCase(Locale.ROOT));
            case CHOICES -> GoValues.entries(text).allMatch(flag.choices()::contains);
            default -> throw new IllegalArgumentException(flag.type() + " is no scalar");
        };
    }

    private static Optional<Objection> authToken(Setting setting) {
        String kind = GoValues.entries(setting.text()).findFirst().orElseThrow();
        if (!Set.of("simple", "jwt", "").contains(kind)) {
            return Optional.of(Objection.toChoice(setting, "starts with simple or jwt", kind, "use one of those"));
        }
        Map<String, String> options = new HashMap<>();
        for (String option : (Iterable<String>) GoValues.entries(setting.text()).skip(1)::iterator) {
            String[] pair = option.split("=", 3);
            if (pair.length != 2 || options.put(pair[0], pair[1]) != null) {
                return Optional.of(Objection.toValue(
                        setting, "takes each option once, as name=value", option, "correct or remove that option"));
            }
        }
        return kind.equals("jwt") ? jwtOptions(setting, options) : Optional.empty();
    }

    private static Optional<Objection> jwtOptions(Setting setting, Map<String, String> options) {
        String ttl = options.getOrDefault("ttl", "");
        if (!ttl.isEmpty() && GoValues.parseDuration(ttl).isEmpty()) {
            return Optional.of(Objection.toValue(setting, "takes a duration as its ttl", ttl, "write one such as 5m"));
        }
        String method = options.getOrDefault("sign-method", "");
        if (!SIGN_METHOD.matcher(method).matches()) {
            return Optional.of(Objection.toChoice(
                    setting, "needs a sign-method for jwt", method, "add one such as sign-method=RS256"));
        }
        if ((options.getOrDefault("priv-key", "") + options.getOrDefault("pub-key", "")).isEmpty()) {
            return Optional.of(Objection.toCombination(setting, "needs a key for jwt", "add priv-key=FILE"));
        }
        return Optional.empty();
    }
}
