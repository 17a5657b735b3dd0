package io.etcdadmission.source.related;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Suppliers;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Related;
import io.etcdadmission.policy.Kind;
import io.etcdadmission.policy.Reference;
import io.etcdadmission.policy.Surroundings;
import io.etcdadmission.source.Manifest;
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
    private final Manifest manifest;
    private final Supplier<Optional<RepositoryFolder>> folder;
    private final BiFunction<Kind, String, Optional<Source>> objects;
    private final Function<Path, String> obstacles;
    private final Map<FieldPath, JsonNode> related;
    private final Map<List<String>, Source> sources = new LinkedHashMap<>();
    private final Set<Path> opened = new LinkedHashSet<>();

    /**
     * Asks the form.
     *
     * @param objects finds a ConfigMap or a Secret
     * @param obstacles says why the file at a real path must not be changed, or nothing
     */
    Gathering(
            Manifest manifest,
            Supplier<Optional<RepositoryFolder>> folder,
            BiFunction<Kind, String, Optional<Source>> objects,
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
        FieldPath field = Related.ALL.field(kind.name()).key(name);
        objects.apply(kind, name).ifPresent(source -> {
            related.put(field, Related.partOf(source.document().json(), kind.equals(Reference.SECRET)));
            sources.put(field.tokens(), source);
        });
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
