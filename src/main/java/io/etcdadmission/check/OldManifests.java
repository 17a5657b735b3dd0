package io.etcdadmission.check;

import static io.etcdadmission.text.UserText.quoted;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.policy.Form;
import io.etcdadmission.report.Place;
import io.etcdadmission.source.CallbackSink;
import io.etcdadmission.source.Manifest;
import io.etcdadmission.source.repository.Inputs;
import io.etcdadmission.source.repository.Inputs.Role;
import io.etcdadmission.text.UserText;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** The objects under {@code --old} or {@code --since}. */
final class OldManifests implements OldObjects {

    /** The objects in the changed files that are not under the paths. */
    private record Elsewhere(ObjectIndex before, ObjectIndex now, Set<String> broken) {}

    private final ObjectIndex before;
    private final Set<ObjectCopy> keptInPlace = new HashSet<>();
    private final Map<ObjectIndex.Key, PathPairing> pairings = new HashMap<>();
    private final CheckRun run;
    private final CheckedFiles files;
    private final Optional<String> source;
    private final boolean isOneToOne;

    // Each takes another reading of files, so it is made only when needed.
    private @Nullable ObjectIndex now;
    private @Nullable Elsewhere elsewhere;

    OldManifests(CheckRun run, CheckedFiles files) throws IOException {
        this.run = run;
        this.files = files;
        source = run.input()
                .since()
                .map(since -> UserText.plain(since.ref()))
                .or(() -> run.input().oldPaths().stream().findAny().map(any -> "--old"));

        isOneToOne = isOneFile(run.input().oldPaths()) && isOneFile(run.input().paths());
        before = new ObjectIndex(files.before, run.defaultNamespace());
        files.before.read(before.sink((place, message) ->
                        files.oldErrors.accept(files.before.placeOfError(place.file(), place.line()), message))
                .withUnread(files.unreadBefore::add));
        files.unreadBefore.addAll(files.before.unreadCharts());
        before.keys().forEach(key -> before.copiesOf(key).forEach(old -> files.requireCommitted(old.file)));
        before.addIncludedKustomizations();
        files.before.readPartsThatStandAloneIn(files.now, before.sink(OldManifests::ignore));
    }

    /** For a reading whose errors are reported by another, or are no matter for this check. */
    private static void ignore(Place place, String message) {}

    private static boolean isOneFile(List<String> paths) {
        return paths.size() == 1 && !new File(paths.get(0)).isDirectory();
    }

    @Override
    public boolean wereIn(String file) {
        return before.keys().stream().anyMatch(key -> before.copyIn(file, key).isPresent());
    }

    /** Returns the first matching object and, if there is one, the next match with different content. */
    @Override
    public List<Old> find(Form form, String namespace, String name, String file) {
        if (name.isEmpty() && form.kind().isInClusters()) {
            return List.of();
        }
        Set<ObjectNode> distinct = new HashSet<>();
        return replacedBy(ObjectIndex.Key.of(form, namespace, name), file).stream()
                .flatMap(this::opened)
                .filter(old -> distinct.add(old.json()))
                .limit(2)
                .toList();
    }

    private List<ObjectCopy> replacedBy(ObjectIndex.Key key, String file) {
        Optional<ObjectCopy> inPlace = before.copyIn(file, key).filter(old -> old.role == files.now.roleOf(file));
        if (inPlace.isPresent()) {
            keptInPlace.add(inPlace.get());
            return List.of(inPlace.get());
        }
        if (isOneToOne) {
            return before.copiesOf(key);
        }
        List<ObjectCopy> olds = before.namespacesOf(key).contains(key.namespace())
                ? pairingOf(key).replacedBy(file)
                : List.of();
        return olds.isEmpty() && files.arePartOfRepository() ? movedIn(key, file) : olds;
    }

    private PathPairing pairingOf(ObjectIndex.Key key) {
        return pairings.computeIfAbsent(
                key, any -> new PathPairing(before.copiesOf(key), now().copiesOf(key), mayPair(key)));
    }

    /** Only its path tells which document without a name is which. */
    private BiPredicate<ObjectCopy, ObjectCopy> mayPair(ObjectIndex.Key key) {
        return (old, copy) -> key.hasName()
                || PathPairing.haveSameFileName(old, copy)
                || (files.areOfGit && PathPairing.haveSameFolder(old, copy));
    }

    private ObjectIndex now() {
        if (now == null) {
            now = Uncheck.get(() -> indexOf(files.now, OldManifests::ignore));
        }
        return now;
    }

    private ObjectIndex indexOf(Inputs inputs, BiConsumer<Place, String> errors) throws IOException {
        ObjectIndex index = new ObjectIndex(inputs, run.defaultNamespace());
        inputs.read(index.sink(errors).strict());
        index.addIncludedKustomizations();
        return index;
    }

    /** Looks for an object that has left a file in the rest of the repository. */
    private List<ObjectCopy> movedIn(ObjectIndex.Key key, String file) {
        if (elsewhere == null) {
            Set<String> broken = new HashSet<>();
            BiConsumer<Place, String> errors = (place, message) -> broken.add(place.file());
            elsewhere = Uncheck.get(() -> new Elsewhere(
                    indexOf(files.elsewhereBefore(), OldManifests::ignore),
                    indexOf(files.elsewhereNow(errors), errors),
                    broken));
        }
        Elsewhere rest = elsewhere;
        List<ObjectCopy> olds = rest.before.copiesOf(key);
        olds.removeIf(old -> rest.broken.contains(old.file));
        if (olds.isEmpty()) {
            return olds;
        }
        List<ObjectCopy> news = now().copiesOf(key);
        news.removeIf(copy -> !pairingOf(key).replacedBy(copy.file).isEmpty());
        news.addAll(rest.now.copiesOf(key));
        return new PathPairing(olds, news, mayPair(key)).replacedBy(file);
    }

    /**
     * The changed objects of the kustomizations that may be applied although another includes them. The others are left
     * out, as such a kustomization may as well be a fragment that breaks rules on its own.
     */
    @Override
    public List<Manifest> changedIndirectly() {
        List<Manifest> changed = new ArrayList<>();
        if (!run.input().renders() || source.isEmpty()) {
            return changed;
        }
        for (ObjectIndex.Key key : now().keys()) {
            Set<List<String>> judged = new HashSet<>();
            // The top-level copies come first, so a change that reaches one of them as it is gets reported only there.
            for (ObjectCopy copy : now().copiesOf(key)) {
                List<ObjectCopy> olds = replacedBy(key, copy.file);
                if (olds.size() == 1
                        && !copy.hasSameContent(olds.get(0))
                        && mayBeApplied(olds.get(0), copy)
                        && judged.add(List.of(
                                olds.get(0).documents.get(0).json(),
                                copy.documents.get(0).json()))
                        && copy.isInIncludedKustomization()) {
                    files.now.readIncluded(
                            copy.file,
                            new CallbackSink(
                                    manifest -> {
                                        if (now().keyOf(manifest).equals(key)) {
                                            changed.add(manifest);
                                        }
                                    },
                                    OldManifests::ignore));
                }
            }
        }
        return changed;
    }

    private static boolean mayBeApplied(ObjectCopy old, ObjectCopy copy) {
        return copy.role != Role.BASE || copy.hasOwnNamespace || old.isTopLevel();
    }

    /** The objects that have left Git. One in a file that cannot be read now may well still be there. */
    List<Old> removed() {
        List<Old> removed = new ArrayList<>();
        for (ObjectIndex.Key key : files.areOfGit ? before.keys() : List.<ObjectIndex.Key>of()) {
            before.copiesOf(key).stream()
                    .filter(old -> old.isTopLevel() || old.role == Role.UNLISTED || old.hasOwnNamespace)
                    .filter(old -> !keptInPlace.contains(old)
                            && pairingOf(key).notReplaced().contains(old))
                    .filter(old -> !files.broken.contains(old.file)
                            && !(old.hasOwnNamespace && files.now.isFragment(old.file)))
                    .flatMap(this::opened)
                    .filter(old -> old.form().kind().isInClusters())
                    .forEach(removed::add);
        }
        return removed;
    }

    @Override
    public Optional<String> whyNew(Form form, String namespace, String name) {
        Set<String> namespaces = before.namespacesOf(ObjectIndex.Key.of(form, namespace, name));
        return source.map(named -> {
            if (name.isEmpty() && !form.kind().isInClusters()) {
                return named + " has no such document in a file of the same name";
            }
            if (namespaces.isEmpty() || namespaces.contains(namespace)) {
                return named + " has no object with this name"
                        + (namespaces.isEmpty() && !files.arePartOfRepository() ? "" : " at this path");
            }
            return named + " has this name only in "
                    + quoted(namespaces.iterator().next())
                    + "; if that is the same cluster, pass its namespace with -n";
        });
    }

    private Stream<Old> opened(ObjectCopy copy) {
        return copy.documents.stream()
                .map(document ->
                        new Old(copy.file, document.place(), run.reader().parse(document.json()), document.form()));
    }
}
