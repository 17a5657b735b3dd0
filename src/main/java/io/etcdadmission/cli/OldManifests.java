package io.etcdadmission.cli;

import static io.etcdadmission.text.UserText.quoted;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.cli.manifest.Manifest;
import io.etcdadmission.cli.manifest.ManifestSink;
import io.etcdadmission.cli.report.Place;
import io.etcdadmission.cluster.FieldPath;
import io.etcdadmission.cluster.Fields;
import io.etcdadmission.forms.Form;
import io.etcdadmission.text.UserText;
import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** The objects under {@code --old} or {@code --since}. They are kept as text, since trees take ten times the memory. */
final class OldManifests implements OldObjects {

    private record Kept(String file, Place place, String json, Form form) {}

    private final Map<String, Map<String, List<Kept>>> byNameAndNamespace = new LinkedHashMap<>();
    private final Set<Kept> claimed = Collections.newSetFromMap(new IdentityHashMap<>());
    private final CheckedFiles files;
    private final PathPairing pairing;
    private final ObjectMapper mapper;
    private final String defaultNamespace;
    private final Optional<String> source;
    private final boolean isOneToOne;

    // The new files that hold each object. It takes another reading of them all, so it is made only when needed.
    private @Nullable Map<List<String>, List<String>> holders;

    OldManifests(
            CheckedFiles files,
            ChangeOptions change,
            List<String> newPaths,
            ObjectMapper mapper,
            String defaultNamespace) {
        this.files = files;
        this.mapper = mapper;
        this.defaultNamespace = defaultNamespace;
        pairing = new PathPairing(files.before, files.now);
        source = change.since()
                .map(UserText::plain)
                .or(() -> change.oldPaths().stream().findAny().map(any -> "--old"));
        isOneToOne = isOneFile(change.oldPaths()) && isOneFile(newPaths);
        files.before.read(new BareSink(
                this::keep,
                (place, message) ->
                        files.oldErrors.accept(files.before.placeOfError(place.file(), place.line()), message)));
    }

    private static boolean isOneFile(List<String> paths) {
        return paths.size() == 1 && !new File(paths.get(0)).isDirectory();
    }

    @Override
    public boolean areStored() {
        return false;
    }

    private void keep(Manifest manifest) {
        if (!textOf(manifest, Fields.NAME).isEmpty() || !manifest.form().kind().isInClusters()) {
            byNameAndNamespace
                    .computeIfAbsent(keyOf(manifest.form(), textOf(manifest, Fields.NAME)), name -> new TreeMap<>())
                    .computeIfAbsent(namespaceOf(manifest), namespace -> new ArrayList<>())
                    .add(new Kept(
                            manifest.file(),
                            files.before.placesOf(manifest).apply(FieldPath.ROOT),
                            files.before.objectOf(manifest).toString(),
                            manifest.form()));
        }
    }

    /**
     * Returns the first matching object and, if there is one, the next match with different content. Among several of
     * one name, those whose path is most like this file's are meant. A document without a name needs such a path.
     */
    @Override
    public List<Old> find(Form form, String namespace, String name, String file) {
        List<Kept> named =
                byNameAndNamespace.getOrDefault(keyOf(form, name), Map.of()).getOrDefault(namespace, List.of());
        List<Kept> best = likeliest(named, file, name);
        if (!isOneToOne && !best.stream().allMatch(kept -> kept.file.equals(file))) {
            List<String> others = holders().getOrDefault(List.of(keyOf(form, name), namespace), List.of());
            best = likeliest(
                    named.stream().filter(kept -> !isTaken(kept, file, others)).toList(), file, name);
        }
        claimed.addAll(best);
        Set<ObjectNode> distinct = new HashSet<>();
        return best.stream()
                .map(this::opened)
                .filter(old -> distinct.add(old.json()))
                .limit(2)
                .toList();
    }

    private List<Kept> likeliest(List<Kept> candidates, String file, String name) {
        int best = Math.max(
                name.isEmpty() && !isOneToOne ? 1 : 0,
                candidates.stream()
                        .mapToInt(kept -> pairing.likeness(kept.file, file))
                        .max()
                        .orElse(0));
        return candidates.stream()
                .filter(kept -> pairing.likeness(kept.file, file) == best)
                .toList();
    }

    /** Whether another new file has a better claim to the old object. */
    private boolean isTaken(Kept kept, String file, List<String> others) {
        int own = pairing.likeness(kept.file, file);
        return others.stream().anyMatch(other -> pairing.likeness(kept.file, other) > own);
    }

    private Map<List<String>, List<String>> holders() {
        if (holders == null) {
            Map<List<String>, List<String>> found = new HashMap<>();
            ManifestSink sink = new BareSink(
                    manifest -> found.computeIfAbsent(
                                    List.of(
                                            keyOf(manifest.form(), textOf(manifest, Fields.NAME)),
                                            namespaceOf(manifest)),
                                    any -> new ArrayList<>())
                            .add(manifest.file()),
                    (place, message) -> {});
            files.now.visit(sink, file -> {
                if (file.isRegular()) {
                    file.stream(sink);
                }
            });
            holders = found;
        }
        return holders;
    }

    /** The objects that no new one has replaced. One in a file that cannot be read now may well still be there. */
    List<Old> removed() {
        return byNameAndNamespace.values().stream()
                .flatMap(byNamespace -> byNamespace.values().stream())
                .flatMap(List::stream)
                .filter(kept ->
                        kept.form.kind().isInClusters() && !claimed.contains(kept) && !files.broken.contains(kept.file))
                .map(this::opened)
                .toList();
    }

    @Override
    public Optional<String> whyNew(Form form, String namespace, String name) {
        Set<String> namespaces =
                byNameAndNamespace.getOrDefault(keyOf(form, name), Map.of()).keySet();
        return source.map(named -> {
            if (name.isEmpty() && !form.kind().isInClusters()) {
                return named + " has no such document in a file of the same name";
            }
            if (namespaces.isEmpty() || namespaces.contains(namespace)) {
                return named + " has no object with this name" + (namespaces.isEmpty() ? "" : " at this path");
            }
            return named + " has this name only in "
                    + quoted(namespaces.iterator().next())
                    + "; if that is the same cluster, pass its namespace with -n";
        });
    }

    private Old opened(Kept kept) {
        return new Old(kept.file, kept.place, (ObjectNode) Uncheck.get(() -> mapper.readTree(kept.json)), kept.form);
    }

    private String namespaceOf(Manifest manifest) {
        String written = textOf(manifest, Fields.NAMESPACE);
        return written.isEmpty() ? defaultNamespace : written;
    }

    private static String textOf(Manifest manifest, FieldPath field) {
        return requireNonNullElse(field.in(manifest.json()).textValue(), "");
    }

    private static String keyOf(Form form, String name) {
        return form.kind().name() + "." + form.kind().group() + "/" + name;
    }
}
