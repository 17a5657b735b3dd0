package io.etcdadmission.check;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.policy.Form;
import io.etcdadmission.report.Place;
import io.etcdadmission.source.CallbackSink;
import io.etcdadmission.source.Manifest;
import io.etcdadmission.source.repository.Inputs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** The objects of one revision, by kind, name and namespace. */
final class ObjectIndex {

    private final Map<String, Map<String, Key>> keys = new LinkedHashMap<>();
    private final Map<Key, Map<String, ObjectCopy>> copies = new HashMap<>();
    private final Map<String, Set<String>> topLevelFilesByNamespace = new HashMap<>();
    private final Inputs inputs;
    private final String defaultNamespace;

    ObjectIndex(Inputs inputs, String defaultNamespace) {
        this.inputs = inputs;
        this.defaultNamespace = defaultNamespace;
    }

    /** Adds the objects that it is given. */
    CallbackSink sink(BiConsumer<Place, String> errors) {
        return new CallbackSink(this::add, errors);
    }

    /** Call it after the top-level files have been read. */
    void addIncludedKustomizations() throws IOException {
        inputs.readIncludedKustomizations(sink((place, message) -> {}));
    }

    private void add(Manifest manifest) {
        Key key = keyOf(manifest);
        if (!key.hasName() && manifest.form().kind().isInClusters()) {
            return;
        }
        keys.computeIfAbsent(key.kindAndName(), any -> new TreeMap<>()).put(key.namespace(), key);
        ObjectCopy copy = copies.computeIfAbsent(key, any -> new LinkedHashMap<>())
                .computeIfAbsent(manifest.file(), file -> new ObjectCopy(inputs, file));
        copy.documents.add(new ObjectCopy.Document(
                manifest.placeOf(FieldPath.ROOT), manifest.whole().toString(), manifest.form()));
        Set<String> topLevel = topLevelFilesByNamespace.computeIfAbsent(key.namespace(), any -> new HashSet<>());
        if (copy.isTopLevel()) {
            topLevel.add(copy.file);
        }
        copy.hasOwnNamespace = copy.isInIncludedKustomization()
                && !List.of("", "default").contains(manifest.text(Fields.NAMESPACE))
                && topLevel.stream().noneMatch(outer -> inputs.includes(outer, copy.file));
    }

    Key keyOf(Manifest manifest) {
        String namespace = manifest.text(Fields.NAMESPACE);
        return Key.of(manifest.form(), namespace.isEmpty() ? defaultNamespace : namespace, manifest.text(Fields.NAME));
    }

    List<Key> keys() {
        return keys.values().stream()
                .flatMap(byNamespace -> byNamespace.values().stream())
                .toList();
    }

    /** The namespaces that have an object of this kind and name. */
    Set<String> namespacesOf(Key key) {
        return keys.getOrDefault(key.kindAndName(), Map.of()).keySet();
    }

    List<ObjectCopy> copiesOf(Key key) {
        return new ArrayList<>(copies.getOrDefault(key, Map.of()).values());
    }

    Optional<ObjectCopy> copyIn(String file, Key key) {
        return Optional.ofNullable(copies.getOrDefault(key, Map.of()).get(file));
    }

    /** What an object is known by in both revisions. */
    record Key(String kindAndName, String namespace, boolean hasName) {

        static Key of(Form form, String namespace, String name) {
            return new Key(form.kind().name() + "." + form.name() + "/" + name, namespace, !name.isEmpty());
        }
    }
}
