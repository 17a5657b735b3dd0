package io.etcdadmission.forms.container;

import static java.util.stream.Collectors.joining;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.forms.shared.Arguments.Entry;
import io.etcdadmission.forms.shared.ImageName;
import io.etcdadmission.shell.Shell;
import io.etcdadmission.text.PathText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * How a container starts etcd. The executable decides, since etcd's image also runs clients and proxies.
 *
 * @param container the container's field
 * @param flags the entries that etcd gets after its own name or, for a script, the whole command line
 * @param usesEntryPoint whether the image's entry point runs, as the container does not replace it
 * @param lacksProgram whether {@code args} holds only flags, although the image has no entry point to take them
 */
public record Command(
        FieldPath container,
        ImageName image,
        Start start,
        List<Entry> flags,
        boolean usesEntryPoint,
        boolean lacksProgram) {
    public enum Start {
        /** etcd gets the container's arguments and variables as they are. */
        DIRECT,
        /** Bitnami's script first checks the variables and prepares the member. */
        BITNAMI_SETUP,
        /** Bitnami's script only adds its variables. */
        BITNAMI_VARIABLES,
        /** The image is somebody's own, and may have an entry point that adds settings. */
        UNKNOWN_IMAGE,
        SCRIPT
    }

    private static final Pattern OTHER_WORK =
            Pattern.compile("backup|snapshot|defrag|restore|compact|upgrade|etcd[cu]tl|sleep|pause");
    static final String BITNAMI_SCRIPTS = "/opt/bitnami/scripts/etcd/";

    /** Empty unless the container runs an etcd server. Without an entry point of its own, the image's is used. */
    public static Optional<Command> of(
            FieldPath field, ImageName image, List<Entry> entryPoint, List<Entry> arguments, Clues clues) {
        List<Entry> words = new ArrayList<>(entryPoint);
        boolean usesEntryPoint = words.isEmpty();
        words.addAll(arguments);
        if (usesEntryPoint && !image.isOfEtcd()) {
            return byAScript(field, image, words, entryPoint.isEmpty(), clues);
        }
        if (image.isBitnami()
                && !usesEntryPoint
                && words.get(0).text().equals(BITNAMI_SCRIPTS + "entrypoint.sh")
                && words.size() > 1) {
            words.remove(0);
            usesEntryPoint = true;
        }
        Start byDefault =
                image.isBitnami() ? Start.BITNAMI_SETUP : image.isStock() ? Start.DIRECT : Start.UNKNOWN_IMAGE;
        if (usesEntryPoint && (words.isEmpty() || words.get(0).text().startsWith("-"))) {
            return serving(new Command(
                    field, image, byDefault, words, true, !words.isEmpty() && byDefault != Start.UNKNOWN_IMAGE));
        }
        String program = words.get(0).text();
        List<Entry> rest = words.subList(1, words.size());
        if (image.isBitnami() && program.equals(BITNAMI_SCRIPTS + "run.sh")) {
            return serving(new Command(
                    field,
                    image,
                    usesEntryPoint ? Start.BITNAMI_SETUP : Start.BITNAMI_VARIABLES,
                    rest,
                    usesEntryPoint,
                    false));
        }
        if (isWholeLine(program) || PathText.nameOf(program).equals("etcd")) {
            Start start = usesEntryPoint ? byDefault : Start.DIRECT;
            return serving(new Command(
                    field,
                    image,
                    start == Start.BITNAMI_SETUP ? Start.BITNAMI_VARIABLES : start,
                    rest,
                    usesEntryPoint,
                    false));
        }
        return byAScript(field, image, words, entryPoint.isEmpty(), clues);
    }

    private static Optional<Command> byAScript(
            FieldPath field, ImageName image, List<Entry> words, boolean usesEntryPoint, Clues clues) {
        List<String> texts = words.stream().map(Entry::text).toList();
        // Without a command, a first word such as etcd is only an argument for an entry point that nothing is known
        // about.
        boolean isMember = (ShellScript.startsEtcd(texts) && (texts.size() > 1 || !usesEntryPoint))
                || (mayRunAnything(texts)
                        && (clues.setsAListener()
                                || (image.isOfEtcd()
                                        && (clues.opensEtcdsPort() || isNamedLikeAMember(clues.name(), texts)))));
        return isMember
                ? Optional.of(new Command(field, image, Start.SCRIPT, words, usesEntryPoint, false))
                : Optional.empty();
    }

    private static Optional<Command> serving(Command command) {
        return Optional.of(command)
                .filter(server -> ShellScript.serves(
                        server.flags.stream().map(Entry::text).toList()));
    }

    /** Whether the program is out of sight, in the image's entry point or in a script's file. */
    private static boolean mayRunAnything(List<String> words) {
        return words.isEmpty()
                || words.stream().limit(3).anyMatch(word -> word.strip().endsWith(".sh"))
                || (words.size() == 1 && words.get(0).startsWith("/"));
    }

    private static boolean isNamedLikeAMember(String name, List<String> words) {
        return name.equals("etcd")
                && !OTHER_WORK
                        .matcher(words.stream()
                                .filter(word -> !word.startsWith("--"))
                                .collect(joining(" ")))
                        .find()
                && !(words.size() == 1 && Shell.isShell(words.get(0)));
    }

    /** Whether the entry holds etcd's name and its flags, which only a shell would split. */
    public static boolean isWholeLine(String program) {
        return program.contains(" -")
                && PathText.nameOf(StringUtils.substringBefore(program, ' ')).equals("etcd");
    }

    /** Whether the image has nothing but etcd's own programs, and no volume can supply this one. */
    public boolean lacks(String program, ContainerFiles files) {
        return image.lacksShell()
                && (program.contains("/")
                                ? Stream.of(program)
                                : Stream.of("/bin/", "/sbin/", "/usr/bin/", "/usr/sbin/", "/usr/local/bin/")
                                        .map(folder -> folder + program))
                        .noneMatch(path -> !path.startsWith("/") || files.mayProvide(path));
    }

    public boolean isBitnami() {
        return start == Start.BITNAMI_SETUP || start == Start.BITNAMI_VARIABLES;
    }

    /** Whether an entry point may run that nothing is known about. */
    boolean mayHaveEntryPoint() {
        return start == Start.UNKNOWN_IMAGE || (start == Start.SCRIPT && usesEntryPoint && !image.isStock());
    }

    /** Whether the image may define variables that a script could use. etcd's and Kubernetes' own define none. */
    public boolean mayInheritVariables() {
        return !image.isStock()
                && !image.repository()
                        .matches("(?:registry\\.k8s\\.io|k8s\\.gcr\\.io|gcr\\.io/google[-_]containers)/etcd(?:-\\w+)?");
    }
}
