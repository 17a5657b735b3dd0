package io.etcdadmission.source.related;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Suppliers;
import io.etcdadmission.document.ClusterReader;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.policy.Kind;
import io.etcdadmission.policy.Reference;
import io.etcdadmission.source.DocumentSink;
import io.etcdadmission.source.Manifest;
import io.etcdadmission.source.Manifests;
import io.etcdadmission.source.Source;
import io.etcdadmission.source.SourceText;
import io.etcdadmission.source.helm.Helm;
import io.etcdadmission.source.helm.Neighbourhood;
import io.etcdadmission.source.repository.FileTree;
import io.etcdadmission.source.repository.Inputs;
import io.etcdadmission.source.repository.RepositoryFolder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.function.Uncheck;

/** What the documents of a run can learn about each other. It takes one more reading of the files. */
final class InputIndex {
    private static final String SHARED = "another etcd uses these settings too; make the change by hand";

    final Holders holders = new Holders(this::readHolders);
    final Budgets budgets = new Budgets();
    final MemberIndex members;

    private final Inputs inputs;
    private final FileTree tree;
    /** For each file that is read as a part of others, their names. */
    private final Map<Path, Set<String>> claims = new HashMap<>();

    private final Set<Path> usedCharts = new HashSet<>();
    private final Set<String> releases = new HashSet<>();
    private final Map<String, SourceText> rewrittenPipes = new HashMap<>();

    InputIndex(Inputs inputs, FileTree tree, ClusterReader reader) {
        this.inputs = inputs;
        this.tree = tree;
        members = new MemberIndex(reader);
        Set<String> withMembers = new LinkedHashSet<>();
        inputs.unlinked()
                .forEach(file -> read(file.name(), document -> {
                    if (!document.form().name().isEmpty()) {
                        addEtcd(document);
                    } else {
                        addOther(document);
                    }
                    if (document.form().describesMembers()) {
                        withMembers.add(document.file());
                    }
                }));
        holders.inUse()
                .forEach(object -> object.links().sources().values().stream()
                        .map(source -> source.document().file())
                        .filter(file -> !Generators.isKustomization(file))
                        .forEach(file -> realPathOf(file).ifPresent(path -> claim(path, object.file()))));
        withMembers.forEach(this::addMembers);
    }

    private void addEtcd(Manifest etcd) {
        Reference.allIn(etcd.form(), etcd.json(), etcd.text(Fields.NAMESPACE))
                .forEach(reference -> holders.addUser(etcd, reference));
        // Of a unit and a drop-in, or of two files that extend each other, the first speaks for both.
        if (!etcd.form().kind().isInClusters() && !isClaimed(etcd.file())) {
            new Gathering(etcd, () -> folderOf(etcd.file()), Gathering.Finder.NONE, path -> "")
                    .opened().stream()
                            .filter(path -> !realPathOf(etcd.file()).equals(Optional.of(path)))
                            .forEach(path -> claim(path, etcd.file()));
        }
    }

    private void addOther(Manifest document) {
        withGenerated(document).forEach(holders::add);
        if (Budgets.isOne(document)) {
            budgets.add(inputs.traced(document));
        }
        if (Helm.mayRender(document) && !Helm.isChart(document)) {
            releases.add(nameOf(document));
            neighbourhoodOf(document)
                    .ifPresent(around ->
                            Helm.localChartsOf(document, around).forEach(chart -> usedCharts.add(chart.path())));
        }
    }

    private void addMembers(String file) {
        members.forget(file);
        if (!isClaimed(file)) {
            read(file, document -> {
                if (document.form().describesMembers()) {
                    members.add(gathered(document, () -> this, List.of()));
                }
            });
        }
    }

    private void claim(Path path, String claimer) {
        claims.computeIfAbsent(path, any -> new HashSet<>()).add(claimer);
    }

    /** A file that is only read as a part of another need not be among the inputs. */
    private Optional<Path> realPathOf(String file) {
        return folderOf(file)
                .flatMap(folder -> folder.find(FilenameUtils.getName(file)))
                .or(() -> Optional.of(Path.of(file))
                        .filter(Files::isRegularFile)
                        .map(path -> Uncheck.get(path::toRealPath)));
    }

    private Optional<RepositoryFolder> folderOf(String file) {
        return inputs.folderOf(file, tree);
    }

    /** Whether the file is judged as a part of another. */
    boolean isClaimed(String file) {
        return !claims.isEmpty() && realPathOf(file).filter(claims::containsKey).isPresent();
    }

    boolean isUsedByARelease(RepositoryFolder chart) {
        return usedCharts.contains(chart.path());
    }

    boolean hasRelease(Manifest release) {
        return releases.contains(nameOf(release));
    }

    static String nameOf(Manifest release) {
        return release.kind() + "/" + release.text(Fields.NAMESPACE) + "/" + release.text(Fields.NAME);
    }

    Optional<Neighbourhood> neighbourhoodOf(Manifest release) {
        return folderOf(release.file()).map(folder -> new Neighbourhood() {
            @Override
            public Optional<Manifest> find(String kind, String namespace, String name) {
                return holders.find(kind, namespace, name, release.file());
            }

            @Override
            public RepositoryFolder folder() {
                return folder;
            }
        });
    }

    /**
     * Attaches the objects and files that the manifest's form asks for. The index is made only if it asks for any.
     *
     * @param own the objects that were rendered with the manifest
     */
    static Manifest gathered(Manifest manifest, Supplier<InputIndex> index, List<Manifest> own) {
        String namespace = manifest.text(Fields.NAMESPACE);
        Gathering.Finder objects = new Gathering.Finder() {
            @Override
            public Optional<Source> find(Kind kind, String name) {
                return own.stream()
                        .filter(object -> object.kind().equals(kind.name())
                                && object.text(Fields.NAME).equals(name))
                        .findFirst()
                        .map(object -> new Source(object, FieldPath.ROOT, ""))
                        .or(() -> index.get()
                                .holders
                                .find(kind.name(), namespace, name, manifest.file())
                                .map(object -> new Source(
                                        object,
                                        FieldPath.ROOT,
                                        index.get().holders.isShared(object) ? SHARED : "")));
            }

            @Override
            public List<Manifest> budgetsFor(JsonNode labels) {
                return Stream.concat(
                                own.stream().filter(Budgets::isOne),
                                index.get().budgets.near(manifest.file(), namespace, labels))
                        .toList();
            }
        };
        return new Gathering(
                        manifest,
                        () -> index.get().folderOf(manifest.file()),
                        objects,
                        path -> index.get().claims.getOrDefault(path, Set.of()).size() > 1 ? SHARED : "")
                .result();
    }

    void changed(String file, SourceText text) {
        if (inputs.unlinked(file).filter(listed -> !listed.isRegular()).isPresent()) {
            rewrittenPipes.put(file, text);
        }

        Stream.concat(
                        Stream.of(file),
                        realPathOf(file).stream().flatMap(real -> claims.getOrDefault(real, Set.of()).stream()))
                .forEach(affected -> {
                    holders.forget(affected);
                    addMembers(affected);
                });
    }

    private void readHolders(String file, Consumer<Manifest> reader) {
        Supplier<List<Manifest>> generated = Suppliers.memoize(() -> folderOf(file).stream()
                .flatMap(folder -> inputs.kustomizationsOf(file).stream()
                        .flatMap(path -> folder.document(path).stream()
                                .flatMap(level -> folder.folder(FilenameUtils.getPath(path)).stream()
                                        .flatMap(own -> new Generators(level, own).all(false).stream()))))
                .toList());
        read(
                file,
                document -> withGenerated(document)
                        .forEach(object -> reader.accept(
                                object.kind().equals(Reference.CONFIG_MAP.name())
                                        ? Generators.traced(inputs.traced(object), generated.get())
                                        : object)));
    }

    private List<Manifest> withGenerated(Manifest document) {
        return Generators.isKustomization(document.file())
                        && inputs.overlayOf(document.file()).isEmpty()
                ? folderOf(document.file())
                        .map(folder -> new Generators(document, folder).all(true))
                        .orElse(List.of())
                : List.of(document);
    }

    /** Whoever reads the file for its own sake reports its errors. */
    private void read(String name, Consumer<Manifest> reader) {
        DocumentSink sink = new DocumentSink(reader);
        SourceText rewritten = rewrittenPipes.get(name);
        Manifests.visit(inputs.unlinked(name).stream().toList(), sink, file -> {
            if (rewritten == null) {
                file.stream(sink);
            } else {
                file.read(rewritten, sink);
            }
        });
    }
}
