package io.etcdadmission.cli.manifest;

import static io.etcdadmission.text.UserText.quoted;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.cluster.EtcdCluster;
import io.etcdadmission.cluster.FieldPath;
import io.etcdadmission.text.Spelling;
import io.etcdadmission.text.UserText;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Picks the EtcdClusters out of a file's documents. What is nearly one is an error, not something to skip. */
final class ObjectSorter {
    private static final String API_VERSION = "apiVersion";
    private static final String KIND = "kind";
    private static final String ITEMS = "items";
    private static final Pattern POSSIBLE_API_VERSION = Pattern.compile("[a-z0-9.-]+/[a-z0-9-]+");
    private static final Pattern POSSIBLE_KIND = Pattern.compile("[A-Za-z0-9-]+");

    private final String file;
    private final ManifestSink sink;
    private int refused;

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
        Located items = object.children().getOrDefault(ITEMS, Located.ABSENT);
        boolean isOurGroup = isNear(apiVersion.split("/", 2)[0], EtcdCluster.GROUP);
        boolean isList = items.json().isArray();
        if (isList && isOurGroup && kind.equals(EtcdCluster.KIND)) {
            refuse(items, "items makes kubectl take this EtcdCluster for a list; remove it, or write kind: List");
        } else if (isList) {
            items.children().values().forEach(item -> item(object, item));
        } else if (items.json().isObject() && kind.endsWith("List")) {
            refuse(items, "items is not a list; start each object with a dash");
        } else if (kind.equals(EtcdCluster.KIND) && apiVersion.equals(EtcdCluster.API_VERSION)) {
            take(object);
        } else if (kind.equals(EtcdCluster.KIND)
                && (isOurGroup || !POSSIBLE_API_VERSION.matcher(apiVersion).matches())) {
            refuseField(object, API_VERSION, apiVersion, EtcdCluster.API_VERSION);
        } else if (isOurGroup && (!POSSIBLE_KIND.matcher(kind).matches() || isNear(kind, EtcdCluster.KIND))) {
            refuseField(object, KIND, kind, EtcdCluster.KIND);
        } else if (kind.isEmpty()
                && object.json().has("metadata")
                && object.json().has("spec")) {
            refuse(object, "the object has no kind; give it an apiVersion and a kind");
        } else {
            sink.skipped();
        }
    }

    private void take(Located cluster) {
        JsonNode metadata = cluster.json().path("metadata");
        if (Stream.of("name", "generateName")
                .allMatch(key -> metadata.path(key).asText("").isEmpty())) {
            refuse(cluster, "the EtcdCluster has no name; write metadata.name");
        } else {
            sink.cluster(new Manifest(file, cluster));
        }
    }

    private static boolean isNear(String written, String name) {
        return written.equals(name) || Spelling.nearest(written, List.of(name)).isPresent();
    }

    private void refuseField(Located object, String name, String written, String expected) {
        String problem = written.isEmpty() ? " is missing" : " " + quoted(written) + " does not exist";
        refuse(object.lineOf(FieldPath.ROOT.field(name)), name + problem + "; write " + name + ": " + expected);
    }

    private void refuse(Located value, String message) {
        refuse(value.line(), message);
    }

    /** Reports a broken document, and ends the file when there have been too many. */
    void refuse(int line, String message) {
        sink.unreadable(file, line, message);
        if (++refused == Limits.BROKEN_DOCUMENTS) {
            throw Limits.tooManyBroken();
        }
    }
}
