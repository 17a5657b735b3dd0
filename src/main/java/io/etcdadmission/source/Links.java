package io.etcdadmission.source;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.report.Place;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * What ties a manifest to other files.
 *
 * @param places tells where each field was written, if the manifest's own lines do not
 * @param obstacle why its text must not be changed, in words that follow "as"; or empty
 * @param related its {@link Related} parts, by their fields
 * @param sources by the tokens of a field, which stands for all that is below it too
 */
public record Links(
        Optional<Function<FieldPath, Place>> places,
        String obstacle,
        Map<FieldPath, JsonNode> related,
        Map<List<String>, Source> sources) {
    static final Links NONE = new Links(Optional.empty(), "", Map.of(), Map.of());
}
