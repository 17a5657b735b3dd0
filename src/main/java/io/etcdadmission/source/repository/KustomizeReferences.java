package io.etcdadmission.source.repository;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.yaml.Documents;
import io.etcdadmission.yaml.Limits;
import io.etcdadmission.yaml.TreeBuilder;
import io.etcdadmission.yaml.Unreadable;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOPredicate;

/** Follows every path that kustomize would read to build a folder, since kustomize cannot be told to stay in a root. */
final class KustomizeReferences {

    /** A file or folder that a kustomization names. */
    record Reference(Path path, boolean feedsGenerator) {}

    private static final Pattern REMOTE =
            Pattern.compile("(?is)(?:git::)?(?:\\w+://|[-\\w]+@[-.\\w]+[:/]|github\\.com[:/]).*");
    private static final Pattern LOCAL_CLONE = Pattern.compile("(?is)(?:git::)?file://.*");

    private static final Pattern INLINE = Pattern.compile("[\n{]");

    // kustomize's own YAML readers differ in which key wins a merge, and in what they make of a tag.
    private static final Pattern READ_IN_SEVERAL_WAYS = Pattern.compile("<<[\"']?\\s*:|!!\\w|!<|%TAG");

    private final IOPredicate<Path> isInRoot;
    private final IOPredicate<Reference> supply;
    private final Set<Path> visited = new HashSet<>();
    private final List<String> outside = new ArrayList<>();
    private boolean areAllKnown = true;
    private boolean areAllAtHand = true;

    /**
     * Follows the references of the kustomization in a folder.
     *
     * @param supply is told of a path that is missing, and answers false if it should be there and cannot be had
     */
    KustomizeReferences(Path folder, IOPredicate<Path> isInRoot, IOPredicate<Reference> supply) throws IOException {
        this.isInRoot = isInRoot;
        this.supply = supply;
        visit(folder.toRealPath());
    }

    /** The first entry that leads out of the root. */
    Optional<String> outside() {
        return outside.stream().findFirst();
    }

    /** False if kustomize may read a file that has not been seen here. */
    boolean areAllKnown() {
        return areAllKnown;
    }

    /** False if a build may fail without any fault in the files, as it needs a remote base or a file that we lack. */
    boolean areAllAtHand() {
        return areAllAtHand;
    }

    private void visit(Path folder) throws IOException {
        if (!visited.add(folder)) {
            return;
        }
        for (String name : Kustomization.NAMES) {
            if (Files.exists(folder.resolve(name))) {
                for (JsonNode kustomization : documentsOf(follow(folder, name, false))) {
                    visit(folder, kustomization);
                }
            }
        }
    }

    private void visit(Path folder, JsonNode kustomization) throws IOException {
        for (String entry : textsOf(membersOf(kustomization, "resources", "bases", "components"))) {
            Optional<Path> part = follow(folder, entry, false).filter(Files::isDirectory);
            if (part.isPresent()) {
                visit(part.get());
            }
        }
        for (String entry : textsOf(membersOf(kustomization, "crds", "configurations", "patchesStrategicMerge"))) {
            follow(folder, entry, false);
        }
        for (JsonNode settings : membersOf(
                kustomization,
                "patches",
                "patchesJson6902",
                "replacements",
                "openapi",
                "configMapGenerator",
                "secretGenerator")) {
            if (settings.isTextual()) {
                follow(folder, settings.asText(), false);
            }
            followFilesOf(folder, settings);
        }
        for (String entry : textsOf(membersOf(kustomization, "generators", "transformers", "validators"))) {
            visitPlugins(folder, entry);
        }
    }

    /** The entry holds or names the settings of built-in plugins, whose paths start at the kustomization. */
    private void visitPlugins(Path folder, String entry) throws IOException {
        Optional<Path> named = follow(folder, entry, false);
        if (REMOTE.matcher(entry).matches() || named.filter(Files::isDirectory).isPresent()) {
            // Such settings are downloaded, or are the output of a build that may patch their paths.
            areAllKnown = false;
            if (named.isPresent()) {
                visit(named.get());
            }
            return;
        }
        for (JsonNode plugin : Stream.concat(
                        documentsOf(named).stream(), entry.contains(":") ? documentsIn(entry).stream() : Stream.empty())
                .toList()) {
            areAllKnown &= !plugin.isArray() && membersOf(plugin, "items").isEmpty();
            followFilesOf(folder, plugin);
            for (JsonNode replacement : membersOf(plugin, "replacements")) {
                followFilesOf(folder, replacement);
            }
        }
    }

    private void followFilesOf(Path folder, JsonNode settings) throws IOException {
        for (String entry : textsOf(membersOf(settings, "path", "paths", "targetFilePath"))) {
            follow(folder, entry, false);
        }
        for (String entry : textsOf(membersOf(settings, "env", "envs"))) {
            follow(folder, entry, true);
        }
        for (String keyAndFile : textsOf(membersOf(settings, "files"))) {
            follow(folder, keyAndFile.substring(keyAndFile.indexOf('=') + 1), true);
        }
    }

    /** Returns the real path, if the entry names something in the root. It may also be a URL, or a whole patch. */
    private Optional<Path> follow(Path folder, String entry, boolean feedsGenerator) throws IOException {
        Path path;
        try {
            // kustomize drops the ".." of a relative path before it follows any link.
            path = entry.startsWith("/")
                    ? Path.of(entry)
                    : folder.resolve(entry).normalize();
        } catch (InvalidPathException notInThisLocale) {
            areAllKnown = false;
            return Optional.empty();
        }
        if (entry.isEmpty() || (INLINE.matcher(entry).find() && !Files.exists(path))) {
            return Optional.empty();
        }
        if (LOCAL_CLONE.matcher(entry).matches()
                || !isInRoot.test(Files.exists(path) ? path.toRealPath() : path.normalize())) {
            outside.add(entry);
            return Optional.empty();
        }
        if (!Files.exists(path)) {
            areAllAtHand &= !REMOTE.matcher(entry).matches() && supply.test(new Reference(path, feedsGenerator));
        }
        return Files.exists(path) ? Optional.of(path.toRealPath()) : Optional.empty();
    }

    /** The values of these keys, with a list's entries in its place. Like Go, it ignores the case of a key. */
    private static List<JsonNode> membersOf(JsonNode object, String... keys) {
        return object.propertyStream()
                .filter(member -> Stream.of(keys).anyMatch(member.getKey()::equalsIgnoreCase))
                .flatMap(member ->
                        member.getValue().isArray() ? member.getValue().valueStream() : Stream.of(member.getValue()))
                .toList();
    }

    private static List<String> textsOf(List<JsonNode> values) {
        return values.stream()
                .filter(value -> value.isValueNode() && !value.isNull())
                .map(JsonNode::asText)
                .toList();
    }

    private List<JsonNode> documentsOf(Optional<Path> file) throws IOException {
        if (file.isEmpty()) {
            return List.of();
        }
        if (!Files.isRegularFile(file.get()) || Files.size(file.get()) > Limits.FILE_BYTES) {
            areAllKnown = false;
            return List.of();
        }
        return documentsIn(new String(Files.readAllBytes(file.get()), StandardCharsets.UTF_8));
    }

    private List<JsonNode> documentsIn(String text) {
        areAllKnown &= !READ_IN_SEVERAL_WAYS.matcher(text).find();
        List<JsonNode> read = new ArrayList<>();
        try {
            Documents documents = Documents.in(new BufferedReader(new StringReader(text.replaceFirst("^\ufeff", ""))));
            TreeBuilder builder = TreeBuilder.plain(documents);
            while (documents.advance()) {
                read.add(builder.document().json());
            }
        } catch (IOException | Unreadable e) {
            areAllKnown = false;
        }
        return read;
    }
}
