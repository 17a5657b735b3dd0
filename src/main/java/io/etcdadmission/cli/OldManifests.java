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
    private record Kept(String origin, String json) {}

    private final Map<String, Map<String, List<Kept>>> byNameAndNamespace = new HashMap<>();
    private final ObjectMapper mapper;
    private final ClusterReader reader;
    private final String defaultNamespace;
    private final Report report;
    private final boolean hasPaths;

    private OldManifests(
            ObjectMapper mapper, ClusterReader reader, String defaultNamespace, Report report, boolean hasPaths) {
        this.mapper = mapper;
        this.reader = reader;
        this.defaultNamespace = defaultNamespace;
        this.report = report;
        this.hasPaths = hasPaths;
    }

    static OldManifests read(
            List<String> paths,
            List<Form> forms,
            ObjectMapper mapper,
            ClusterReader reader,
            String defaultNamespace,
            Report report) {
        OldManifests olds = new OldManifests(mapper, reader, defaultNamespace, report, !paths.isEmpty());
        Manifests.read(paths, forms, olds);
        return olds;
    }

    @Override
    public boolean areStored() {
        return false;
    }

    @Override
    public void cluster(Manifest manifest) {
        ObjectNode json = manifest.json();
        ClusterDocument old = manifest.form().read(reader, json, defaultNamespace);
        if (!old.text(Fields.NAME).isEmpty()) {
            byNameAndNamespace
                    .computeIfAbsent(keyOf(manifest.form(), old.text(Fields.NAME)), name -> new TreeMap<>())
                    .computeIfAbsent(old.namespace(), namespace -> new ArrayList<>())
                    .add(new Kept(
                            ManifestCheck.place(manifest.file(), manifest.line())
                                    .toString(),
                            json.toString()));
        }
    }

    @Override
    public void skipped() {}

    @Override
    public void unreadable(String file, int line, String message) {
        report.fail(ManifestCheck.place(file, line), message);
    }

    /** Returns the first matching object and, if there is one, the next match with different content. */
    @Override
    public List<Old> find(Form form, String namespace, String name) {
        Set<ObjectNode> distinct = new HashSet<>();
        return byNameAndNamespace.getOrDefault(keyOf(form, name), Map.of()).getOrDefault(namespace, List.of()).stream()
                .map(kept -> new Old(kept.origin, tree(kept.json)))
                .filter(old -> distinct.add(old.json()))
                .limit(2)
                .toList();
    }

    @Override
    public Optional<String> whyNew(Form form, String name) {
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
        return form.kind().qualifiedResource() + "/" + name;
    }
}
