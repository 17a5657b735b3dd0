package io.etcdadmission.cli.manifest;

import static io.etcdadmission.cluster.UserText.quoted;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.cluster.EtcdCluster;
import io.etcdadmission.cluster.FieldPath;
import io.etcdadmission.cluster.Spelling;
import io.etcdadmission.cluster.UserText;
import java.util.List;

/** Picks the EtcdClusters out of a file's documents. What is nearly one is an error, not something to skip. */
final class ObjectSorter {
    private static final String API_VERSION = "apiVersion";
    private static final String KIND = "kind";
    private static final String ITEMS = "items";

    private final String file;
    private final ManifestSink sink;

    ObjectSorter(String file, ManifestSink sink) {
        this.file = file;
        this.sink = sink;
    }

    void document(Located root) {
        JsonNode json = root.json();
        if (json.isArray() && json.valueStream().anyMatch(entry -> entry.has(KIND) && entry.has(API_VERSION))) {
            refuse(root, "objects are in a bare list; separate them with ---, or put them under the items of a List");
        } else if (json.isContainerNode()) {
            sort(root, root.text(API_VERSION), root.text(KIND));
        } else if (!json.isNull()) {
            refuse(
                    root,
                    UserText.describe(json)
                            + " is not an object; write name: value pairs, with a space after each colon");
        }
    }

    /** False when the item depends on its list's kind, and that is still to come. */
    boolean takeItem(Located listSoFar, Located item) {
        if (inheritsKind(item)
                && !(listSoFar.json().has(KIND) && listSoFar.json().has(API_VERSION))) {
            return false;
        }
        item(listSoFar, item);
        return true;
    }

    private void item(Located list, Located item) {
        if (inheritsKind(item)) {
            sort(item, list.text(API_VERSION), list.text(KIND).replaceFirst("List$", ""));
        } else {
            sort(item, item.text(API_VERSION), item.text(KIND));
        }
    }

    private static boolean inheritsKind(Located item) {
        return item.json().isObject()
                && item.text(API_VERSION).isEmpty()
                && item.text(KIND).isEmpty();
    }

    private void sort(Located object, String apiVersion, String kind) {
        Located items = object.children().get(ITEMS);
        boolean isOurGroup = (apiVersion + "/").startsWith(EtcdCluster.GROUP + "/");
        if (items != null && items.json().isArray()) {
            items.children().values().forEach(item -> item(object, item));
        } else if (kind.equals(EtcdCluster.KIND) && apiVersion.equals(EtcdCluster.API_VERSION)) {
            sink.cluster(new Manifest(file, object));
        } else if (kind.equals(EtcdCluster.KIND) && (isOurGroup || !apiVersion.contains("/"))) {
            refuseField(object, API_VERSION, apiVersion, EtcdCluster.API_VERSION);
        } else if (isOurGroup && isMistyped(kind)) {
            refuseField(object, KIND, kind, EtcdCluster.KIND);
        } else if (kind.isEmpty()
                && object.json().has("metadata")
                && object.json().has("spec")) {
            refuse(object, "the object has no kind; give it an apiVersion and a kind");
        } else {
            sink.skipped();
        }
    }

    private static boolean isMistyped(String kind) {
        return kind.isEmpty()
                || Spelling.nearest(kind, List.of(EtcdCluster.KIND)).isPresent();
    }

    private void refuseField(Located object, String name, String written, String expected) {
        String problem = written.isEmpty() ? " is missing" : " " + quoted(written) + " does not exist";
        sink.unreadable(
                file, object.lineOf(FieldPath.ROOT.field(name)), name + problem + "; write " + name + ": " + expected);
    }

    private void refuse(Located value, String message) {
        sink.unreadable(file, value.line(), message);
    }
}
