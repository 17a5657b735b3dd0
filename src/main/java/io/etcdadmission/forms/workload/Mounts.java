package io.etcdadmission.forms.workload;

import static io.etcdadmission.text.UserText.quoted;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.document.Related;
import io.etcdadmission.document.Sops;
import io.etcdadmission.etcd.Folders;
import io.etcdadmission.forms.container.ContainerFiles;
import io.etcdadmission.forms.container.DataPlace;
import io.etcdadmission.forms.container.DataPlace.Storage;
import io.etcdadmission.forms.shared.FileText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The volumes of one container. */
final class Mounts implements ContainerFiles {

    private static final List<String> OF_THE_POD = List.of("emptyDir", "ephemeral");
    private static final List<String> ALWAYS_READ_ONLY =
            List.of("configMap", "secret", "projected", "downwardAPI", "image");
    private static final List<String> PICK_A_VOLUME = List.of("volumeName", "selector", "dataSource", "dataSourceRef");

    private record Mount(FieldPath field, String name, String folder, JsonNode json) {}

    private final ClusterDocument document;
    private final FieldPath podSpec;
    private final FieldPath container;
    private final List<Mount> mounts = new ArrayList<>();
    private final Map<String, JsonNode> volumes = new HashMap<>();
    private final Map<String, FieldPath> claimTemplates = new HashMap<>();
    // The folders that other containers may write to, each as its volume's name and its path there.
    private final Set<String> sharedWithOthers = new HashSet<>();

    Mounts(Workload workload, FieldPath container) {
        this.document = workload.document();
        this.podSpec = workload.podSpec();
        this.container = container;
        forEach(
                container.field("volumeMounts"),
                (field, mount) -> mounts.add(new Mount(
                        field,
                        mount.path("name").asText(),
                        Folders.cleaned("/" + mount.path("mountPath").asText()),
                        mount)));
        forEach(
                podSpec.field("volumes"),
                (field, volume) -> volumes.put(volume.path("name").asText(), volume));
        forEach(
                Workload.CLAIM_TEMPLATES,
                (field, claim) -> claimTemplates.put(Fields.NAME.in(claim).asText(), field.field("spec")));
        for (String list : List.of("containers", "initContainers")) {
            forEach(
                    podSpec.field(list),
                    (field, other) -> other.path("volumeMounts").forEach(mount -> {
                        if (!field.equals(container) && !mount.path("readOnly").booleanValue()) {
                            sharedWithOthers.add(folderOnVolume(mount));
                        }
                    }));
        }
    }

    private void forEach(FieldPath field, BiConsumer<FieldPath, JsonNode> reader) {
        JsonNode list = document.written(field);
        for (int i = 0; list.isArray() && i < list.size(); i++) {
            reader.accept(field.index(i), list.get(i));
        }
    }

    /** Whether a file may come from a volume. A relative path may lead anywhere. */
    boolean mayHold(String path) {
        return !path.startsWith("/") || holderOf(path).isPresent();
    }

    @Override
    public boolean mayProvide(String path) {
        return holderOf(path)
                .filter(mount -> placeOn(mount, path).mayBePrepared())
                .filter(mount ->
                        !isOfKnownConfigMap(mount) || keyOf(mount, path).isPresent())
                .isPresent();
    }

    @Override
    public Optional<FileText> textOf(String path) {
        return holderOf(path)
                .flatMap(mount -> keyOf(mount, path))
                .filter(key -> document.written(key).isTextual() && !Sops.isCiphertext(document.text(key)))
                .map(key -> new FileText(key, document.text(key)));
    }

    private boolean isOfKnownConfigMap(Mount mount) {
        JsonNode source =
                volumes.getOrDefault(mount.name, MissingNode.getInstance()).path("configMap");
        return !mount.json.has("subPathExpr")
                && document.written(Related.CONFIG_MAPS).has(source.path("name").asText());
    }

    /** The key of a ConfigMap that the mount puts at this path. */
    private Optional<FieldPath> keyOf(Mount mount, String path) {
        String onVolume = Folders.cleaned("/" + mount.json.path("subPath").asText("") + "/"
                        + resolved(path).substring(resolved(mount.folder).length()))
                .substring(1);
        return volumes.getOrDefault(mount.name, MissingNode.getInstance()).findValues("configMap").stream()
                .filter(any -> !mount.json.has("subPathExpr") && !claimTemplates.containsKey(mount.name))
                .flatMap(source -> (source.path("items").isEmpty()
                                ? Stream.of(onVolume)
                                : source.path("items")
                                        .valueStream()
                                        .filter(item ->
                                                item.path("path").asText().equals(onVolume))
                                        .map(item -> item.path("key").asText()))
                        .map(Related.CONFIG_MAPS
                                .key(source.path("name").asText())
                                .field("data")::key))
                .filter(key -> !document.written(key).isMissingNode())
                .findFirst();
    }

    /** The places of the volumes that outlive the pod, and that the container may write to. */
    List<DataPlace> lasting() {
        return mounts.stream()
                .map(mount -> placeOn(mount, mount.folder))
                .filter(DataPlace::isLasting)
                .toList();
    }

    DataPlace placeOf(Optional<String> folder) {
        FieldPath list = container.field("volumeMounts");
        if (folder.isEmpty()) {
            boolean mayLast = mounts.stream()
                    .map(this::storageOf)
                    .anyMatch(storage -> storage != Storage.POD && storage != Storage.READ_ONLY);
            return DataPlace.without(folder, mayLast ? Storage.UNKNOWN : Storage.POD, list);
        }
        String path = folder.get();
        // etcd keeps everything in the folder member, so a volume there holds the data too.
        if (mounts.stream().anyMatch(mount -> Folders.isWithin(mount.folder, path + "/member"))) {
            return DataPlace.without(folder, Storage.UNKNOWN, list);
        }
        boolean isReadOnly = document.written(container)
                .path("securityContext")
                .path("readOnlyRootFilesystem")
                .booleanValue();
        // /dev/shm stays writable even when the root is read-only.
        return holderOf(path)
                .map(mount -> placeOn(mount, path))
                .orElseGet(() -> DataPlace.without(
                        folder, isReadOnly && !path.startsWith("/dev/") ? Storage.READ_ONLY : Storage.CONTAINER, list));
    }

    /** Of nested mounts, the deepest holds the path. */
    private Optional<Mount> holderOf(String path) {
        return mounts.stream()
                .filter(mount -> Folders.isWithin(resolved(path), resolved(mount.folder)))
                .max(Comparator.comparingInt(mount -> resolved(mount.folder).length()));
    }

    /** In most images, /var/run is a link to /run. */
    private static String resolved(String path) {
        return Folders.isWithin(path, "/var/run") ? path.substring("/var".length()) : path;
    }

    private DataPlace placeOn(Mount mount, String path) {
        Storage storage = storageOf(mount);
        Optional<FieldPath> claim = Optional.ofNullable(claimTemplates.get(mount.name));
        JsonNode volume = volumes.getOrDefault(mount.name, MissingNode.getInstance());
        String subPath = mount.json.path("subPath").asText("")
                + mount.json.path("subPathExpr").asText("");
        String onTheNode =
                claim.isEmpty() ? volume.path("hostPath").path("path").asText("") : "";
        boolean startsEmpty = claim.map(spec -> PICK_A_VOLUME.stream().noneMatch(document.written(spec)::hasNonNull))
                .orElse(storage == Storage.POD);
        return new DataPlace(
                Optional.of(path),
                storage,
                describe(mount, volume),
                Folders.cleaned("/" + onTheNode + "/" + subPath + "/"
                        + resolved(path).substring(resolved(mount.folder).length())),
                mount.field,
                claim,
                startsEmpty,
                isShared(mount));
    }

    private boolean isShared(Mount mount) {
        String own = folderOnVolume(mount.json);
        return sharedWithOthers.stream()
                .anyMatch(other -> Folders.isWithin(own, other) || Folders.isWithin(other, own));
    }

    /** A subPathExpr may lead anywhere, so it stands for the whole volume. */
    private static String folderOnVolume(JsonNode mount) {
        return Folders.cleaned(
                "/" + mount.path("name").asText() + "/" + mount.path("subPath").asText(""));
    }

    private String describe(Mount mount, JsonNode volume) {
        if (claimTemplates.containsKey(mount.name)) {
            return "the claim template " + quoted(mount.name);
        }
        if (volume.hasNonNull("persistentVolumeClaim")) {
            return "the claim "
                    + quoted(volume.path("persistentVolumeClaim")
                            .path("claimName")
                            .asText());
        }
        return volume.hasNonNull("hostPath") ? "the node" : "the volume " + quoted(mount.name);
    }

    private Storage storageOf(Mount mount) {
        JsonNode volume = volumes.get(mount.name);
        if (mount.json.path("readOnly").booleanValue()) {
            return Storage.READ_ONLY;
        }
        // A claim template wins over a volume of the same name.
        if (claimTemplates.containsKey(mount.name)) {
            return Storage.CLAIM;
        }
        if (volume == null) {
            return Storage.UNKNOWN;
        }
        if (ALWAYS_READ_ONLY.stream().anyMatch(volume::hasNonNull)) {
            return Storage.READ_ONLY;
        }
        // A volume that names no source is an emptyDir.
        if (OF_THE_POD.stream().anyMatch(volume::hasNonNull) || volume.size() == 1) {
            return Storage.POD;
        }
        return volume.hasNonNull("persistentVolumeClaim") ? Storage.CLAIM : Storage.LASTING;
    }

    /** The {@code hostPath} of the volume, if the place is on one. */
    Optional<FieldPath> hostPathOf(DataPlace place) {
        String name = document.text(place.mount().field("name"));
        FieldPath list = podSpec.field("volumes");
        return IntStream.range(0, document.written(list).size())
                .mapToObj(list::index)
                .filter(volume -> place.storage() == Storage.LASTING
                        && document.text(volume.field("name")).equals(name))
                .map(volume -> volume.field("hostPath"))
                .filter(field -> document.written(field).isObject())
                .findFirst();
    }
}
