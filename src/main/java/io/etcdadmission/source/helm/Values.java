package io.etcdadmission.source.helm;

import static io.etcdadmission.text.UserText.quoted;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.report.Place;
import io.etcdadmission.source.Manifest;
import io.etcdadmission.source.repository.RepositoryFolder;
import io.etcdadmission.text.SavedText;
import io.etcdadmission.yaml.Located;
import io.etcdadmission.yaml.TreeBuilder;
import java.util.function.Function;

/** One layer of a release's values, with the places that they are written in. */
record Values(JsonNode json, Function<FieldPath, Place> places) {
    static Values at(FieldPath field, Manifest document) {
        return new Values(field.in(document.json()), value -> document.placeOf(value.rebased(0, field)));
    }

    /** Values that are YAML within a string. */
    static Values inText(FieldPath field, Manifest document) {
        Located tree = TreeBuilder.objectIn(document.text(field)).orElse(Located.ABSENT);
        if (tree.json().isMissingNode()
                && SavedText.firstStatement(document.text(field)).isPresent()) {
            throw Unrendered.broken("the values in " + field + " are not a YAML object", "correct them");
        }
        return new Values(
                tree.json(),
                value -> document.placeOf(field.at(new FieldPath.Excerpt("", 0, tree.lineOf(value.tokens()) - 1))));
    }

    /** A file of the repository, or of a chart that has been fetched. The latter's values are placed at the release. */
    static Values inFile(RepositoryFolder folder, String path, Manifest release) {
        Manifest text = folder.text(path)
                .filter(file -> !file.text(Manifest.TEXT).contains("ENC[AES256_GCM,"))
                .orElseThrow(() -> folder.find(path).isPresent() || path.contains("://")
                        ? Unrendered.outOfReach(
                                "the values in " + quoted(path) + " are encrypted, too large or not in the repository",
                                "pipe the output of helm template to check")
                        : Unrendered.broken(
                                "the repository has no file " + quoted(path) + " with values", "correct the path"));
        Values values = inText(Manifest.TEXT, text);
        return folder.shown().equals(folder.path()) && folder.root().equals(folder.path())
                ? new Values(values.json, field -> release.placeOf(FieldPath.ROOT))
                : values;
    }

    /** The value of one {@code --set}, which is only there to be found by its name. */
    static Values ofParameter(String name, String value, Place place) {
        return new Values(JsonNodeFactory.instance.objectNode().put(name, value), field -> place);
    }
}
