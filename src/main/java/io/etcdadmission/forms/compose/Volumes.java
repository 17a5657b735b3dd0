package io.etcdadmission.forms.compose;

import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.etcd.Folders;
import io.etcdadmission.forms.container.ContainerFiles;
import io.etcdadmission.forms.container.DataPlace;
import io.etcdadmission.forms.container.DataPlace.Storage;
import io.etcdadmission.forms.shared.FileText;
import io.etcdadmission.forms.shared.Texts;
import io.etcdadmission.text.UserText;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** What is mounted into a service's container. */
final class Volumes implements ContainerFiles {
    /**
     * One mount.
     *
     * @param source the path of a folder or file beside the Compose file, if it is one
     */
    private record Mount(
            FieldPath field,
            String target,
            Storage storage,
            String volume,
            Optional<String> source,
            String onHost,
            boolean startsEmpty) {}

    private static final String UNNAMED = "the unnamed volume at ";
    private static final String OF_THE_PROJECT = " of the project";

    private final Service service;
    private final Map<String, Mount> byTarget = new LinkedHashMap<>();
    private boolean areAllKnown;

    Volumes(Service service) {
        this.service = service;
        areAllKnown = service.isWhole() && service.all("volumes_from").isEmpty();
        for (Written entry : service.all("volumes")) {
            if (entry.json().isObject()) {
                add(
                        entry,
                        entry.json().path("type").asText(),
                        shown(entry.get("source")),
                        shown(entry.get("target")),
                        entry.json().path("read_only").asBoolean());
            } else {
                addShort(entry);
            }
        }
        service.all("tmpfs")
                .forEach(entry -> add(entry, "tmpfs", "", StringUtils.substringBefore(shown(entry), ':'), false));
    }

    private String shown(Written value) {
        return Texts.shown(service.project().textOf(value));
    }

    /** The short syntax is {@code source:target:options}, and on Windows the source may start with a drive. */
    private void addShort(Written entry) {
        List<String> parts = List.of(shown(entry).split("(?<!^[A-Za-z]):|:(?!\\\\)", -1));
        String source = parts.size() == 1 ? "" : parts.get(0);
        boolean isReadOnly =
                parts.size() > 2 && List.of(parts.get(2).split(",", -1)).contains("ro");
        add(
                entry,
                source.matches("[\\w-][\\w.-]*+|") ? "volume" : "bind",
                source,
                parts.get(Math.min(1, parts.size() - 1)),
                isReadOnly);
    }

    private void add(Written entry, String type, String source, String target, boolean isReadOnly) {
        if (!target.startsWith("/") || target.contains("$(")) {
            areAllKnown = false;
            return;
        }
        String folder = Folders.cleaned(target);
        Storage storage = isReadOnly ? Storage.READ_ONLY : type.equals("tmpfs") ? Storage.CONTAINER : Storage.CLAIM;
        boolean isBeside = type.equals("bind") && !source.matches("[/~$].*");
        String path =
                isBeside ? StringUtils.stripEnd(entry.folder() + source.replaceFirst("^(?:\\./)++", ""), "/") : source;
        List<Written> declared = service.project().definitionsOf("volumes", source);
        boolean isExternal = declared.stream()
                .anyMatch(own -> own.json()
                        .path("external")
                        .asBoolean(own.json().path("external").isObject()));
        String name = declared.stream()
                .map(own -> shown(own.get("name")))
                .filter(own -> !own.isEmpty())
                .reduce((earlier, later) -> later)
                .map(UserText::quoted)
                .orElseGet(() -> isExternal
                        ? quoted(source)
                        : service.project()
                                .name()
                                .map(project -> quoted(project + "_" + source))
                                .orElse(quoted(source) + OF_THE_PROJECT));
        String volume = type.equals("tmpfs")
                ? ""
                : type.equals("bind")
                        ? "the host's folder " + quoted(path)
                        : source.isEmpty() ? UNNAMED + quoted(folder) : "the volume " + name;
        boolean startsEmpty = !type.equals("bind")
                && !isExternal
                && declared.stream().noneMatch(own -> own.json().has("driver_opts"));
        byTarget.put(
                folder,
                new Mount(
                        entry.field(),
                        folder,
                        storage,
                        volume,
                        Optional.of(path).filter(any -> isBeside),
                        type.equals("bind") ? source : "",
                        startsEmpty));
    }

    /** Of nested mounts, the deepest holds the path. */
    private Optional<Mount> holderOf(String path) {
        return byTarget.values().stream()
                .filter(mount -> Folders.isWithin(path, mount.target))
                .max(Comparator.comparingInt(mount -> mount.target.length()));
    }

    @Override
    public boolean mayProvide(String path) {
        return !areAllKnown
                || holderOf(path).filter(mount -> !mount.startsEmpty).isPresent();
    }

    @Override
    public Optional<FileText> textOf(String path) {
        return holderOf(path)
                .flatMap(mount -> mount.source.map(
                        source -> StringUtils.stripStart(source + path.substring(mount.target.length()), "/")))
                .flatMap(file -> FileText.find(service.project().around, file));
    }

    /** A folder in the container whose volume holds nothing else that is known. */
    Optional<String> spareFolder() {
        return byTarget.values().stream()
                .filter(mount -> mount.storage == Storage.CLAIM && (mount.startsEmpty || mount.target.contains("data")))
                .map(Mount::target)
                .findFirst();
    }

    DataPlace placeOf(Optional<String> folder) {
        FieldPath list = service.get("volumes").field();
        // etcd keeps everything in the folder member, so a volume there holds the data too.
        if (folder.isEmpty()
                || !areAllKnown
                || byTarget.keySet().stream().anyMatch(target -> Folders.isWithin(target, folder.get() + "/member"))) {
            return DataPlace.without(
                    folder, byTarget.isEmpty() && areAllKnown ? Storage.CONTAINER : Storage.UNKNOWN, list);
        }
        return holderOf(folder.get())
                .map(mount -> new DataPlace(
                        folder,
                        mount.storage,
                        mount.volume,
                        mount.volume.isEmpty()
                                ? folder.get()
                                : Folders.cleaned("/" + folder.get().substring(mount.target.length())),
                        mount.field,
                        Optional.empty(),
                        mount.startsEmpty,
                        false))
                .orElseGet(() -> DataPlace.without(folder, Storage.CONTAINER, list));
    }

    /** Without a name of its own, a project is named after its folder, and that name starts those of its volumes. */
    static boolean mayBeOne(DataPlace one, DataPlace other) {
        return one.path().equals(other.path())
                && (mayBeNamed(one.volume(), other.volume()) || mayBeNamed(other.volume(), one.volume()));
    }

    private static boolean mayBeNamed(String volume, String fullName) {
        return volume.endsWith(OF_THE_PROJECT)
                && fullName.endsWith("_" + StringUtils.substringBetween(volume, "\"") + "\"");
    }

    /** The absolute path on the host of the mount that holds the place. */
    Optional<String> hostFolderOf(DataPlace place) {
        return place.folder()
                .flatMap(this::holderOf)
                .map(Mount::onHost)
                .filter(path -> path.startsWith("/"))
                .map(Folders::cleaned);
    }

    /** Each container gets such a volume for itself. */
    static boolean isUnnamed(DataPlace place) {
        return place.volume().startsWith(UNNAMED);
    }
}
