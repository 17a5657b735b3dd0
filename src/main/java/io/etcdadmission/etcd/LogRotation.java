package io.etcdadmission.etcd;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The value of {@code log-rotation-config-json}, as Go decodes it. */
final class LogRotation {
    private static final String FIX =
            "write one such as {\"maxsize\": 100, \"compress\": true}, with no quotes around it";
    private static final Map<String, Predicate<JsonNode>> TYPES = Map.of(
            "filename", JsonNode::isTextual,
            "maxsize", LogRotation::isInt,
            "maxage", LogRotation::isInt,
            "maxbackups", LogRotation::isInt,
            "localtime", JsonNode::isBoolean,
            "compress", JsonNode::isBoolean);
    // Far above any real value. The limit bounds the size of the parsed JSON.
    private static final int MAX_LENGTH = 10_000;
    private static final ObjectReader JSON =
            new ObjectMapper().reader().with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private LogRotation() {}

    static Optional<ConfigError> check(Setting setting, boolean opensAFile) {
        return setting.text().length() > MAX_LENGTH
                ? Optional.empty()
                : problemOf(setting.text(), opensAFile)
                        .map(problem -> ConfigError.toValue(setting, problem, setting.text(), FIX));
    }

    private static Optional<String> problemOf(String text, boolean opensAFile) {
        JsonNode settings;
        try {
            settings = JSON.readTree(text);
        } catch (JsonProcessingException e) {
            return Optional.of("takes a JSON object");
        }
        if (!settings.isObject() && !settings.isNull()) {
            return Optional.of("takes a JSON object");
        }
        boolean setsAnything = false;
        for (Map.Entry<String, JsonNode> member : settings.properties()) {
            Predicate<JsonNode> fits = TYPES.get(member.getKey().toLowerCase(Locale.ROOT));
            if (fits != null && !member.getValue().isNull() && !fits.test(member.getValue())) {
                return Optional.of("takes whole numbers for its sizes and ages, and booleans for the rest");
            }
            setsAnything |= fits != null;
        }
        // etcd makes its file logger only while decoding one of these keys, and crashes without it.
        return setsAnything || !opensAFile ? Optional.empty() : Optional.of("takes at least one key that it knows");
    }

    private static boolean isInt(JsonNode value) {
        return value.isIntegralNumber() && value.canConvertToLong();
    }
}
