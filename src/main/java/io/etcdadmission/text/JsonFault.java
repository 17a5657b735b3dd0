package io.etcdadmission.text;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.exc.StreamReadException;
import java.util.Optional;

/** Why a body cannot be read as JSON, in words for its sender. */
public record JsonFault(String problem, boolean isPastALimit) {
    public static final int MAX_DEPTH = 200;

    /**
     * The most tokens in a body, as memory use depends on tokens rather than bytes. A 3 MB review of nothing but env
     * entries has about 700,000.
     */
    public static final int MAX_TOKENS = 1_000_000;

    /** Explains a failure, or returns empty if it is not about the JSON's syntax or size. */
    public static Optional<JsonFault> of(Throwable failure) {
        if (failure instanceof StreamConstraintsException) {
            return Optional.of(new JsonFault(
                    "the JSON is past a limit, as it may have at most " + MAX_DEPTH + " levels of nesting, "
                            + MAX_TOKENS + " tokens, and " + StreamReadConstraints.DEFAULT_MAX_NUM_LEN
                            + " digits in a number",
                    true));
        }
        if (failure instanceof StreamReadException syntax) {
            JsonLocation at = syntax.getLocation();
            String where = at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
            return Optional.of(new JsonFault("the JSON is malformed or truncated" + where, false));
        }
        return Optional.empty();
    }

    public String fixOr(String whatToSend) {
        return isPastALimit ? "send a smaller or flatter object" : whatToSend;
    }
}
