package io.etcdadmission.source;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.etcd.plan.UnseenSettings;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Kind;
import io.etcdadmission.text.UserText;
import io.etcdadmission.yaml.Documents;
import io.etcdadmission.yaml.Limits;
import io.etcdadmission.yaml.Located;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Picks the clusters out of a file's documents. An etcd that no form can read is reported, and is not skipped.
 */
final class ObjectSorter {
    private static final String API_VERSION = "apiVersion";
    private static final String KIND = "kind";
    private static final String ITEMS = "items";
    private static final Pattern POSSIBLE_API_VERSION = Pattern.compile("[a-z0-9.-]+/[a-z0-9-]+");
    private static final Pattern POSSIBLE_KIND = Pattern.compile("[A-Za-z0-9-]+");

    private final String file;
    private final ManifestSink sink;
    private int refused;

    private final List<Form> forms;
    private final List<Form> dedicated;

    private final Documents documents;

    ObjectSorter(String file, Documents documents, List<Form> forms, ManifestSink sink) {
        this.documents = documents;
        this.forms = forms;
        this.dedicated = Forms.dedicated(forms);
        this.file = file;
        this.sink = sink;
    }

    void document(Located root) {
        JsonNode json = root.json();
        if (json.isArray() && json.valueStream().anyMatch(entry -> entry.has(KIND) && entry.has(API_VERSION))) {
            refuse(root, "objects are in a bare list; separate them with ---, or put them under the items of a List");
        } else if (json.isArray()) {
            sort(JsonPatchFile.ofTalos(root).orElse(root), "", "");
        } else if (json.isObject()) {
            sort(root, root.text(API_VERSION), root.text(KIND));
        } else if (!json.isNull()) {
            refuse(
                    root,
                    UserText.describe(json)
                            + " is not an object; write name: value pairs, with a space after each colon");
        }
    }

    /** Handles one item of a list. Returns false if the item needs the list's kind, which has not been read yet. */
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
        boolean isList = items.json().isArray();
        Optional<Form> form = Forms.find(Forms.ALL, apiVersion, kind, object.json(), file);
        if (isList
                && ofGroup(apiVersion)
                        .filter(ours -> ours.kind().name().equals(kind))
                        .isEmpty()) {
            items.children().values().forEach(item -> item(object, item));
        } else if (isList) {
            refuse(items, "items makes kubectl take this " + kind + " for a list; remove it, or write kind: List");
        } else if (items.json().isObject() && kind.endsWith("List")) {
            refuse(items, "items is not a list; start each object with a dash");
        } else if (form.filter(forms::contains).isPresent()) {
            take(object, form.get());
        } else if (!refusesAsMistyped(object, apiVersion, kind)) {
            form.ifPresentOrElse(sink::skipped, () -> other(object, apiVersion, kind));
        }
    }

    private void other(Located object, String apiVersion, String kind) {
        Optional<UnreadEtcd> etcd = UnreadObjects.ofNoForm(object.json(), apiVersion, kind, file, forms)
                .map(reason -> UnreadEtcd.of(file, object.line(), object.json(), reason));
        if (object.json().isObject()) {
            sink.other(Manifest.of(file, object, Manifest.NO_FORM, documents.notation(), documents.template()), etcd);
        } else {
            etcd.ifPresentOrElse(sink::unread, sink::skipped);
        }
    }

    private void unread(Located object, int line, UnseenSettings reason) {
        sink.unread(UnreadEtcd.of(file, line, object.json(), reason));
    }

    private Optional<Form> ofGroup(String apiVersion) {
        return dedicated.stream()
                .filter(form -> UnreadObjects.isNear(
                        apiVersion.split("/", 2)[0], form.kind().group()))
                .findFirst();
    }

    /** Only a kind that is made for etcd alone can be told from a mistyped name. */
    private boolean refusesAsMistyped(Located object, String apiVersion, String kind) {
        Optional<Form> ofGroup = ofGroup(apiVersion);
        Kind ours = ofGroup.or(() -> dedicated.stream()
                        .filter(form -> form.kind().name().equals(kind))
                        .findFirst())
                .map(Form::kind)
                .orElse(null);
        if (ours != null
                && kind.equals(ours.name())
                && (ofGroup.isPresent()
                        || !POSSIBLE_API_VERSION.matcher(apiVersion).matches())) {
            refuseField(object, API_VERSION, apiVersion, ours.apiVersion());
        } else if (ours != null
                && ofGroup.isPresent()
                && (!POSSIBLE_KIND.matcher(kind).matches() || UnreadObjects.isNear(kind, ours.name()))) {
            refuseField(object, KIND, kind, ours.name());
        } else if (kind.isEmpty()
                && object.json().has("metadata")
                && object.json().has("spec")) {
            refuse(object, "the object has no kind; give it an apiVersion and a kind");
        } else {
            return false;
        }
        return true;
    }

    private void take(Located cluster, Form form) {
        JsonNode metadata = cluster.json().path("metadata");
        Optional<UnseenSettings> hidden = UnreadObjects.ofAForm(cluster.json(), form);
        if (hidden.isPresent()) {
            unread(cluster, cluster.line(), hidden.get());
        } else if (form.kind().isInClusters()
                && Stream.of("name", "generateName")
                        .allMatch(key -> metadata.path(key).asText("").isEmpty())) {
            sink.invalid(file, cluster.line(), "the " + form.kind().name() + " has no name; write metadata.name");
        } else {
            sink.cluster(Manifest.of(file, cluster, form, documents.notation(), documents.template()));
        }
    }

    private void refuseField(Located object, String name, String written, String expected) {
        unread(object, object.lineOf(List.of(name)), UnreadObjects.wrongField(name, written, expected));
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
