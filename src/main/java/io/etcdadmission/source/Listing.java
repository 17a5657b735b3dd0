package io.etcdadmission.source;

import io.etcdadmission.policy.Form;
import io.etcdadmission.text.SavedText;
import io.etcdadmission.yaml.Limits;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the files under some paths that may hold manifests, each once and in a stable order. */
public final class Listing {

    /**
     * A path from the command line.
     *
     * @param place where to read it, which is elsewhere for an earlier revision
     */
    public record Root(String argument, String place) {

        public static List<Root> of(List<String> arguments) {
            return arguments.stream()
                    .map(argument -> new Root(argument, argument))
                    .toList();
        }
    }

    private static final Pattern MANIFEST_NAME = Pattern.compile("(?s)Kustomization|(?i:.*\\.(yaml|yml|json))");
    // Files of variables, systemd units and their drop-ins, and templates.
    private static final Pattern OTHER_NAME =
            Pattern.compile("(?is).*\\.(?:env|service|j2|tmpl|tftpl|erb)|etcd|.*etcd.*\\.conf");

    private final List<Form> forms;
    private final BiPredicate<Path, Path> isLeftOut;
    private final ManifestSink sink;
    private final Set<Path> seen = new HashSet<>();
    private final List<ManifestFile> files = new ArrayList<>();

    private Listing(List<Form> forms, BiPredicate<Path, Path> isLeftOut, ManifestSink sink) {
        this.forms = forms;
        this.isLeftOut = isLeftOut;
        this.sink = sink;
    }

    /**
     * Lists the files. The sink only learns of the paths that cannot be read.
     *
     * @param isLeftOut takes an argument, and the path of a file or folder below it
     */
    public static List<ManifestFile> of(
            List<Root> roots, List<Form> forms, BiPredicate<Path, Path> isLeftOut, ManifestSink sink) {
        Listing listing = new Listing(forms, isLeftOut, sink);
        for (Root root : roots) {
            if (root.argument().equals(Manifests.STANDARD_INPUT)) {
                listing.files.add(new ManifestFile(Manifests.STDIN, "", Optional.empty(), forms, false));
            } else {
                Manifests.reporting(
                        root.argument(),
                        sink,
                        () -> listing.visit(Path.of(root.argument()), Path.of(""), Path.of(root.place()), false));
            }
        }
        return listing.files;
    }

    private void visit(Path argument, Path below, Path path, boolean needsVariables) {
        if (isLeftOut.test(argument, below)) {
            return;
        }
        // The path in a pull request's annotation must not start with "./".
        String name = argument.resolve(below).toString().replaceFirst("^(\\./)+", "");
        Manifests.reporting(name, sink, () -> {
            if (Files.isDirectory(path)) {
                visitFolder(argument, below, path);
            } else if (seen.add(path.toRealPath(LinkOption.NOFOLLOW_LINKS))) {
                if (Files.size(path) <= Limits.FILE_BYTES) {
                    files.add(new ManifestFile(name, below.toString(), Optional.of(path), forms, needsVariables));
                } else if (below.toString().isEmpty() || (!needsVariables && hasSigns(path))) {
                    throw Limits.fileTooLarge();
                }
            }
        });
    }

    private void visitFolder(Path argument, Path below, Path folder) throws IOException {
        List<Path> entries;
        try (Stream<Path> listing = Files.list(folder)) {
            entries = listing.sorted().toList();
        }
        for (Path entry : entries) {
            String name = entry.getFileName().toString();
            boolean isWanted = Files.isDirectory(entry)
                    ? !Files.isSymbolicLink(entry) && !name.equals(".git")
                    : MANIFEST_NAME.matcher(name).matches() && !isPipeOrDevice(entry);
            if (isWanted
                    || (forms.stream().anyMatch(form -> !form.kind().isInClusters())
                            && (OTHER_NAME.matcher(name).matches()
                                    || (folder.toString().endsWith(".service.d") && name.endsWith(".conf")))
                            && Files.isRegularFile(entry))) {
                visit(argument, below.resolve(entry.getFileName()), entry, !isWanted);
            }
        }
    }

    private static boolean hasSigns(Path file) throws IOException {
        try (Reader text = SavedText.decoded(Files.newInputStream(file))) {
            return EtcdMentions.areInName(file.toString()) || EtcdMentions.areIn(text);
        }
    }

    private static boolean isPipeOrDevice(Path file) {
        return Files.exists(file) && !Files.isRegularFile(file);
    }
}
