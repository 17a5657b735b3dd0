package io.etcdadmission.source.related;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.Fields;
import io.etcdadmission.policy.Reference;
import io.etcdadmission.source.Manifest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The objects that etcds and releases refer to. Only their names are kept, until one is asked for. */
final class Holders {
    private static final Set<String> KINDS = Set.of(
            "ConfigMap",
            "Secret",
            "Service",
            "ControllerRevision",
            "HelmRepository",
            "OCIRepository",
            "GitRepository",
            "HelmChart");

    private record Name(String kind, String name) {
        static Name of(Manifest object) {
            return new Name(object.kind(), object.text(Fields.NAME));
        }
    }

    /** An etcd that refers to an object. */
    private record User(String file, String namespace) {}

    private final BiConsumer<String, Consumer<Manifest>> reader;
    private final Map<Name, Set<String>> filesByName = new HashMap<>();
    private final Map<Name, List<User>> users = new HashMap<>();
    private final Map<String, Map<Name, List<Manifest>>> loaded = new HashMap<>();

    /** The reader passes on the objects of a file. */
    Holders(BiConsumer<String, Consumer<Manifest>> reader) {
        this.reader = reader;
    }

    void add(Manifest object) {
        if (KINDS.contains(object.kind())) {
            filesByName
                    .computeIfAbsent(Name.of(object), any -> new LinkedHashSet<>())
                    .add(object.file());
        }
    }

    void addUser(Manifest etcd, Reference reference) {
        users.computeIfAbsent(new Name(reference.kind().name(), reference.name()), any -> new ArrayList<>())
                .add(new User(etcd.file(), reference.namespace()));
    }

    void forget(String file) {
        loaded.remove(file);
    }

    /** The objects that the etcds use. */
    Stream<Manifest> inUse() {
        return List.copyOf(users.entrySet()).stream()
                .flatMap(named -> named.getValue().stream().flatMap(user -> find(named.getKey(), user).stream()));
    }

    Optional<Manifest> find(String kind, String namespace, String name, String file) {
        return find(new Name(kind, name), new User(file, namespace));
    }

    /** Takes the nearest, unless several are as near and differ, or it lies nearer to another etcd that needs one. */
    private Optional<Manifest> find(Name name, User user) {
        SortedMap<Integer, List<String>> byNearness = new TreeMap<>(Comparator.reverseOrder());
        filesByName
                .getOrDefault(name, Set.of())
                .forEach(file -> byNearness
                        .computeIfAbsent(Nearness.of(file, user.file), any -> new ArrayList<>())
                        .add(file));
        for (List<String> files : byNearness.values()) {
            List<Manifest> found = files.stream()
                    .flatMap(file -> in(file, name).stream())
                    .filter(object -> mayBeSame(object.text(Fields.NAMESPACE), user.namespace))
                    .toList();
            if (!found.isEmpty()) {
                Manifest first = found.get(0);
                boolean isCertain =
                        found.stream().allMatch(other -> contentOf(other).equals(contentOf(first)))
                                && usersOf(name, user.namespace)
                                        .noneMatch(other -> Nearness.ofFolders(other.file, first.file())
                                                > Nearness.ofFolders(user.file, first.file()));
                return isCertain ? Optional.of(first) : Optional.empty();
            }
        }
        return Optional.empty();
    }

    private Stream<User> usersOf(Name name, String namespace) {
        return users.getOrDefault(name, List.of()).stream().filter(user -> mayBeSame(user.namespace, namespace));
    }

    /** Whether more than one etcd uses the object. */
    boolean isShared(Manifest object) {
        Name name = Name.of(object);
        return usersOf(name, object.text(Fields.NAMESPACE))
                        .filter(user -> find(name, user)
                                .filter(found -> found.file().equals(object.file()))
                                .isPresent())
                        .limit(2)
                        .count()
                > 1;
    }

    private static List<JsonNode> contentOf(Manifest object) {
        return Stream.of("data", "stringData", "spec").map(object.json()::path).toList();
    }

    /** kubectl or kustomize may give any namespace to an object that names none. */
    private static boolean mayBeSame(String namespace, String other) {
        return namespace.isEmpty() || other.isEmpty() || namespace.equals(other);
    }

    private List<Manifest> in(String file, Name name) {
        Map<Name, List<Manifest>> objects = loaded.get(file);
        if (objects == null || !objects.containsKey(name)) {
            Map<Name, List<Manifest>> wanted = new HashMap<>(requireNonNullElse(objects, Map.of()));
            Set<Name> known = Set.copyOf(wanted.keySet());
            wanted.put(name, new ArrayList<>());
            // All that an etcd will ask for is taken in one reading, and the few sources of charts too.
            reader.accept(file, object -> {
                Name own = Name.of(object);
                if (!known.contains(own)
                        && (own.equals(name) || users.containsKey(own) || own.kind.endsWith("Repository"))) {
                    wanted.computeIfAbsent(own, any -> new ArrayList<>()).add(object);
                }
            });
            loaded.put(file, wanted);
            objects = wanted;
        }
        return requireNonNull(objects.get(name));
    }
}
