package io.etcdadmission.source.related;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Suppliers;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.document.Related;
import io.etcdadmission.policy.Kind;
import io.etcdadmission.policy.Surroundings;
import io.etcdadmission.source.Manifest;
import io.etcdadmission.source.Manifests;
import io.etcdadmission.source.Source;
import io.etcdadmission.source.repository.RepositoryFolder;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.io.FilenameUtils;

/** Collects what one manifest's form asks for. */
final class Gathering implements Surroundings {
    /** Finds the objects around the manifest. */
    interface Finder {
        Finder NONE = new Finder() {};

        default Optional<Source> find(Kind kind, String name) {
            return Optional.empty();
        }

        default List<Manifest> budgetsFor(JsonNode labels) {
            return List.of();
        }
    }

    private final Manifest manifest;
    private final Supplier<Optional<RepositoryFolder>> folder;
    private final Finder objects;
    private final Function<Path, String> obstacles;
    private final Map<FieldPath, JsonNode> related;
    private final Map<List<String>, Source> sources = new LinkedHashMap<>();
    private final Set<Path> opened = new LinkedHashSet<>();

    /**
     * Asks the form.
     *
     *
     * @param obstacles says why the file at a real path must not be changed, or nothing
     */
    Gathering(
            Manifest manifest,
            Supplier<Optional<RepositoryFolder>> folder,
            Finder objects,
            Function<Path, String> obstacles) {
        this.manifest = manifest;
        this.folder = Suppliers.memoize(folder::get);
        this.objects = objects;
        this.obstacles = obstacles;
        related = new LinkedHashMap<>(manifest.links().related());
        manifest.form().gather(manifest.json(), this);
    }

    Manifest result() {
        return related.isEmpty() ? manifest : manifest.attached(related, sources);
    }

    /** The real paths of the other files that have been read. */
    Set<Path> opened() {
        return opened;
    }

    @Override
    public void addObject(Kind kind, String name) {
        objects.find(kind, name)
                .ifPresent(source -> attach(Related.ALL.field(kind.name()).key(name), source));
    }

    @Override
    public void addBudgets(JsonNode labels) {
        objects.budgetsFor(labels)
                .forEach(budget ->
                        attach(Related.BUDGETS.key(budget.text(Fields.NAME)), new Source(budget, FieldPath.ROOT, "")));
    }

    private void attach(FieldPath field, Source source) {
        related.put(
                field, Related.partOf(source.document().json(), field.parent().leaf()));
        sources.put(field.tokens(), source);
    }

    @Override
    public boolean mayBeIn(String name) {
        return Path.of(Manifests.absolute(manifest.file())).resolveSibling("").endsWith(name);
    }

    @Override
    public Optional<String> text(String path) {
        return add(path, RepositoryFolder::text, Manifest.TEXT).map(JsonNode::textValue);
    }

    @Override
    public Optional<JsonNode> document(String path) {
        return add(path, RepositoryFolder::document, FieldPath.ROOT).filter(JsonNode::isObject);
    }

    private Optional<JsonNode> add(
            String path, BiFunction<RepositoryFolder, String, Optional<Manifest>> reader, FieldPath content) {
        FieldPath field = Related.FILES.key(path);
        if (!related.containsKey(field)) {
            folder.get()
                    .ifPresent(start -> reader.apply(start, path).ifPresent(file -> {
                        Path real = start.find(path).orElseThrow();
                        opened.add(real);
                        related.put(field, content.in(file.json()));
                        sources.put(field.tokens(), new Source(file, content, obstacles.apply(real)));
                    }));
        }
        return Optional.ofNullable(related.get(field));
    }

    @Override
    public List<String> filesIn(String path) {
        return folder.get().flatMap(start -> start.folder(path)).stream()
                .flatMap(found -> found.names().stream())
                .map(name -> path + "/" + name)
                .toList();
    }

    @Override
    public boolean mayBeNamed(List<String> names) {
        return names.contains(FilenameUtils.getName(manifest.file()));
    }
}
