package io.etcdadmission.text;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.exc.StreamReadException;
import java.util.Optional;

/** Why a body cannot be read as JSON, in words for its sender. */
public record JsonFault(String problem, boolean isPastALimit) {
    /** Empty for a failure that is not about the JSON's syntax or size. */
    public static Optional<JsonFault> of(Throwable failure) {
        if (failure instanceof StreamConstraintsException limit) {
            String exceeded = limit.getOriginalMessage().replaceAll(", from `.*`", "");
            return Optional.of(new JsonFault("the JSON is past a limit: " + exceeded, true));
        }
        if (failure instanceof StreamReadException syntax) {
            // After its first clause, Jackson's message speaks of its own settings.
            String found = syntax.getOriginalMessage().split(": ", 2)[0];
            JsonLocation at = syntax.getLocation();
            String where = at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
            return Optional.of(new JsonFault(
                    found.startsWith("Unexpected end-of-input")
                            ? "the JSON is truncated" + where
                            : "the JSON is malformed" + where + ": " + UserText.plain(found),
                    false));
        }
        return Optional.empty();
    }

    public String fixOr(String whatToSend) {
        return isPastALimit ? "send a smaller or flatter object" : whatToSend;
    }
}
