package io.etcdadmission.cli;

import static io.etcdadmission.text.UserText.quoted;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.cli.manifest.Manifest;
import io.etcdadmission.cli.manifest.ManifestSink;
import io.etcdadmission.cli.manifest.Manifests;
import io.etcdadmission.cli.report.Report;
import io.etcdadmission.cluster.ClusterDocument;
import io.etcdadmission.cluster.ClusterReader;
import io.etcdadmission.cluster.Fields;
import io.etcdadmission.forms.Form;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The objects under {@code --old}. They are kept as text, since trees take ten times the memory. */
final class OldManifests implements OldObjects, ManifestSink {
    private record Kept(String file, String origin, String json, Form form) {}

    private final Map<String, Map<String, List<Kept>>> byNameAndNamespace = new HashMap<>();
    private final ObjectMapper mapper;
    private final ClusterReader reader;
    private final String defaultNamespace;
    private final Report report;
    private final boolean hasPaths;
    private final boolean isOneToOne;

    private OldManifests(
            ObjectMapper mapper,
            ClusterReader reader,
            String defaultNamespace,
            Report report,
            boolean hasPaths,
            boolean isOneToOne) {
        this.isOneToOne = isOneToOne;
        this.mapper = mapper;
        this.reader = reader;
        this.defaultNamespace = defaultNamespace;
        this.report = report;
        this.hasPaths = hasPaths;
    }

    static OldManifests read(
            List<String> paths,
            List<String> newPaths,
            List<Form> forms,
            ObjectMapper mapper,
            ClusterReader reader,
            String defaultNamespace,
            Report report) {
        OldManifests olds = new OldManifests(
                mapper, reader, defaultNamespace, report, !paths.isEmpty(), isOneFile(paths) && isOneFile(newPaths));
        Manifests.read(paths, forms, olds);
        return olds;
    }

    private static boolean isOneFile(List<String> paths) {
        return paths.size() == 1 && !new File(paths.get(0)).isDirectory();
    }

    @Override
    public boolean areStored() {
        return false;
    }

    @Override
    public void cluster(Manifest manifest) {
        ObjectNode json = manifest.json();
        ClusterDocument old = manifest.form().read(reader, json, defaultNamespace);
        if (!old.text(Fields.NAME).isEmpty() || !manifest.form().kind().isInClusters()) {
            byNameAndNamespace
                    .computeIfAbsent(keyOf(manifest.form(), old.text(Fields.NAME)), name -> new TreeMap<>())
                    .computeIfAbsent(old.namespace(), namespace -> new ArrayList<>())
                    .add(new Kept(
                            manifest.file(),
                            ManifestCheck.place(manifest.file(), manifest.line())
                                    .toString(),
                            json.toString(),
                            manifest.form()));
        }
    }

    @Override
    public void skipped() {}

    @Override
    public void unreadable(String file, int line, String message) {
        report.fail(ManifestCheck.place(file, line), message);
    }

    /**
     * Returns the first matching object and, if there is one, the next match with different content. Among several of
     * one name, those whose path ends most like this file's are meant. A document without a name needs such a path.
     */
    @Override
    public List<Old> find(Form form, String namespace, String name, String file) {
        List<Kept> named =
                byNameAndNamespace.getOrDefault(keyOf(form, name), Map.of()).getOrDefault(namespace, List.of());
        int best = Math.max(
                name.isEmpty() && !isOneToOne ? 1 : 0,
                named.stream()
                        .mapToInt(kept -> commonEnding(kept.file, file))
                        .max()
                        .orElse(0));
        Set<ObjectNode> distinct = new HashSet<>();
        return named.stream()
                .filter(kept -> commonEnding(kept.file, file) == best)
                .map(kept -> new Old(kept.origin, tree(kept.json), kept.form))
                .filter(old -> distinct.add(old.json()))
                .limit(2)
                .toList();
    }

    /** How many names two paths have in common at their ends. */
    private static int commonEnding(String one, String other) {
        String[] first = one.split("/", -1);
        String[] second = other.split("/", -1);
        int count = 0;
        while (count < Math.min(first.length, second.length)
                && first[first.length - 1 - count].equals(second[second.length - 1 - count])) {
            count++;
        }
        return count;
    }

    @Override
    public Optional<String> whyNew(Form form, String name) {
        if (name.isEmpty() && !form.kind().isInClusters()) {
            return hasPaths ? Optional.of("--old has no such document in a file of the same name") : Optional.empty();
        }
        return byNameAndNamespace.getOrDefault(keyOf(form, name), Map.of()).keySet().stream()
                .findFirst()
                .map(namespace -> "--old has this name only in " + quoted(namespace)
                        + "; if that is the same cluster, pass its namespace with -n")
                .or(() -> hasPaths ? Optional.of("--old has no object with this name") : Optional.empty());
    }

    private ObjectNode tree(String json) {
        try {
            return (ObjectNode) mapper.readTree(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String keyOf(Form form, String name) {
        return form.kind().name() + "." + form.kind().group() + "/" + name;
    }
}
