package io.etcdadmission.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/** Names each remark so that a code host can tell it again in the next run, even if its lines have moved. */
final class Fingerprints {

    private final Map<String, Integer> occurrences = new HashMap<>();

    String next(Result result, Remark remark) {
        return next(
                result.fileOf(result.place()).file(),
                result.form().kind().name(),
                result.title(),
                remark.rule(),
                remark.field().withoutIndexes().toString());
    }

    /** Equal parts get a new fingerprint each time, as GitLab shows only one entry for each. */
    String next(String... parts) {
        String digest = digestOf(String.join("\n", parts));
        return digestOf(digest + occurrences.merge(digest, 1, Integer::sum));
    }

    private static String digestOf(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString().replace("-", "");
    }
}
