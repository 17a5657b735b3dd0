package io.etcdadmission.policy;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;

/**
 * What a caller knows about a related object. One that is not known must not be taken for absent.
 *
 * @param content the object, if it was found and its {@link Reference} needs the content
 */
public record Lookup(Result result, Optional<JsonNode> content) {
    public static final Lookup FOUND = new Lookup(Result.FOUND, Optional.empty());
    public static final Lookup ABSENT = new Lookup(Result.ABSENT, Optional.empty());
    public static final Lookup UNKNOWN = new Lookup(Result.UNKNOWN, Optional.empty());

    public enum Result {
        FOUND,
        ABSENT,
        UNKNOWN
    }

    public static Lookup found(JsonNode content) {
        return new Lookup(Result.FOUND, Optional.of(content));
    }
}
