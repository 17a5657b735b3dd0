package io.etcdadmission.text;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** Tells passwords and tokens by their names and places, so that no output repeats one. */
public final class Secrets {
    static final String MASK = "***";

    private static final String AFTER_SCHEME = "://";
    private static final Pattern SECRET_NAME = Pattern.compile(
            ".*pass(?:w|phrase).*|(?:.*[-_.])?(?:pass|pwd|token|secret)(?:[-_.].*)?|.*_key|-*priv-key|-*user|(?:-*|etcd_)discovery(?:[-_]user)?");
    private static final Pattern ONLY_ABOUT_A_SECRET = Pattern.compile(".*[-_.](?:ttl|file|name|path|dir)");
    private static final int LONGEST_NAME = 100;
    // A space only separates a value from a flag, or from the first word. Elsewhere it is prose.
    private static final Pattern NAME_BEFORE_A_VALUE =
            Pattern.compile("(?<![\\w.-])([\\w.-]++)(?:\\s*+=\\s*+|:\\s++)|(?<![\\w.-])((?:^|-)[\\w.-]++)\\s++");

    private Secrets() {}

    /** Whether a flag, variable or key of this name holds a secret. A misspelt name counts too. */
    public static boolean areUnder(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        return lower.length() <= LONGEST_NAME
                && !ONLY_ABOUT_A_SECRET.matcher(lower).matches()
                && (SECRET_NAME.matcher(lower).matches()
                        || Stream.of(StringUtils.split(lower, "-_.")).anyMatch(Secrets::isMisspelt));
    }

    private static boolean isMisspelt(String word) {
        return Spelling.nearest(word, List.of("password", "token")).isPresent();
    }

    /** Whether an entry of a command line names a secret, so that the next entry may be all or part of it. */
    public static boolean mayFollow(String entry) {
        return areUnder(StringUtils.substringBefore(entry, '=').strip());
    }

    /** Masks the credentials of every URL, and all that follows the name of a secret. */
    public static String masked(String text) {
        String masked = withoutCredentials(text);
        if (StringUtils.containsAny(masked, '=', ' ', '\t', '\n')) {
            for (Matcher name = NAME_BEFORE_A_VALUE.matcher(masked); name.find(); ) {
                if (name.end() < masked.length() && areUnder(requireNonNullElse(name.group(1), name.group(2)))) {
                    return masked.substring(0, name.end()) + MASK;
                }
            }
        }
        return masked;
    }

    /** Masks the credentials in a value that is meant to hold URLs, even if the first has lost its scheme. */
    public static String maskedUrls(String urls) {
        return masked(AFTER_SCHEME + urls).substring(AFTER_SCHEME.length());
    }

    // A faulty URL may have any character in its password, so this masks up to the last at sign.
    private static String withoutCredentials(String text) {
        if (!text.contains(AFTER_SCHEME) || text.indexOf('@') < 0) {
            return text;
        }
        String[] parts = text.split(AFTER_SCHEME, -1);
        for (int i = 1; i < parts.length; i++) {
            int at = parts[i].lastIndexOf('@');
            if (at > 0 && !parts[i].startsWith("@sha256:", at)) {
                parts[i] = MASK + parts[i].substring(at);
            }
        }
        return String.join(AFTER_SCHEME, parts);
    }

    /** Whether any text within the value holds a secret. */
    public static boolean areIn(JsonNode value) {
        if (value.isTextual()) {
            return !masked(value.textValue()).equals(value.textValue());
        }
        return isSecretVariable(value)
                || value.propertyStream().anyMatch(member -> areUnder(member.getKey()))
                || value.valueStream().anyMatch(Secrets::areIn);
    }

    /** Whether the place of a value makes it a secret: its key, its variable's name, or the entry before it. */
    public static boolean areAt(JsonNode root, List<String> path) {
        JsonNode value = root;
        for (String token : path) {
            boolean isSecret;
            if (value.isArray()) {
                int index = NumberUtils.toInt(token);
                isSecret = mayFollow(value.path(index - 1).asText())
                        && !value.path(index).asText().startsWith("--");
                value = value.path(index);
            } else {
                isSecret = areUnder(token);
                value = value.path(token);
            }
            if (isSecret || isSecretVariable(value)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isSecretVariable(JsonNode value) {
        return value.has("value") && areUnder(value.path("name").asText());
    }
}
