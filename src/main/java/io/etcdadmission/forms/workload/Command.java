package io.etcdadmission.forms.workload;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.forms.shared.Arguments.Entry;
import io.etcdadmission.forms.shared.ImageName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * How a container starts etcd. The executable decides, since etcd's image also runs clients and proxies.
 *
 * @param container the container's field
 * @param flags the entries that etcd gets after its own name
 * @param lacksProgram whether {@code args} holds only flags, although the image has no entry point to take them
 */
public record Command(FieldPath container, ImageName image, Start start, List<Entry> flags, boolean lacksProgram) {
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

    private static final Set<String> LISTENER_VARIABLES = Set.of("ETCD_LISTEN_CLIENT_URLS", "ETCD_LISTEN_PEER_URLS");
    private static final Pattern OTHER_WORK =
            Pattern.compile("backup|snapshot|defrag|restore|compact|upgrade|etcd[cu]tl|sleep|pause");
    private static final String BITNAMI_SCRIPTS = "/opt/bitnami/scripts/etcd/";

    /** Whether a pod's spec has a container that runs an etcd server. */
    public static boolean isAnyIn(JsonNode podSpec) {
        return allIn(FieldPath.ROOT, podSpec).findAny().isPresent();
    }

    /** The containers of a pod that run an etcd server, including sidecars that are written as init containers. */
    static Stream<Command> allIn(FieldPath podSpec, JsonNode root) {
        return Stream.of("containers", "initContainers").map(podSpec::field).flatMap(field -> {
            JsonNode list = field.in(root);
            return IntStream.range(0, list.isArray() ? list.size() : 0)
                    .filter(i -> field.leaf().equals("containers")
                            || list.get(i).path("restartPolicy").asText().equals("Always"))
                    .boxed()
                    .flatMap(i -> of(field.index(i), list.get(i)).stream());
        });
    }

    private static Optional<Command> of(FieldPath field, JsonNode container) {
        String imageText = container.path("image").asText("");
        // Most containers have nothing to do with etcd, and every document is asked.
        if (!imageText.contains("etcd")
                && !mentionsEtcd(container.path("command"))
                && !mentionsEtcd(container.path("args"))
                && !setsAListener(container)) {
            return Optional.empty();
        }
        ImageName image = ImageName.parse(imageText);
        List<Entry> words = new ArrayList<>(Entry.allIn(field.field("command"), container.path("command")));
        boolean usesEntryPoint = words.isEmpty();
        words.addAll(Entry.allIn(field.field("args"), container.path("args")));
        if (usesEntryPoint && !image.isOfEtcd()) {
            return byAScript(field, container, image, words);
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
            return serving(
                    new Command(field, image, byDefault, words, !words.isEmpty() && byDefault != Start.UNKNOWN_IMAGE));
        }
        String program = words.get(0).text();
        List<Entry> rest = words.subList(1, words.size());
        if (image.isBitnami() && program.equals(BITNAMI_SCRIPTS + "run.sh")) {
            return serving(new Command(
                    field, image, usesEntryPoint ? Start.BITNAMI_SETUP : Start.BITNAMI_VARIABLES, rest, false));
        }
        if (isWholeLine(program) || nameOf(program).equals("etcd")) {
            Start start = usesEntryPoint ? byDefault : Start.DIRECT;
            return serving(new Command(
                    field, image, start == Start.BITNAMI_SETUP ? Start.BITNAMI_VARIABLES : start, rest, false));
        }
        return byAScript(field, container, image, words);
    }

    private static Optional<Command> byAScript(
            FieldPath field, JsonNode container, ImageName image, List<Entry> words) {
        List<String> texts = words.stream().map(Entry::text).toList();
        // Without a command, a first word such as etcd is only an argument for an entry point that nothing is known
        // about.
        boolean isMember = (ShellScript.startsEtcd(texts) && (texts.size() > 1 || container.has("command")))
                || (mayRunAnything(container, texts)
                        && (setsAListener(container)
                                || (image.isOfEtcd()
                                        && (opensEtcdsPort(container) || isNamedLikeAMember(container, texts)))));
        return isMember ? Optional.of(new Command(field, image, Start.SCRIPT, List.of(), false)) : Optional.empty();
    }

    private static boolean mentionsEtcd(JsonNode words) {
        for (JsonNode word : words) {
            if (word.asText().contains("etcd") || word.asText().contains("--listen-")) {
                return true;
            }
        }
        return false;
    }

    private static Optional<Command> serving(Command command) {
        return Optional.of(command)
                .filter(server -> ShellScript.serves(
                        server.flags.stream().map(Entry::text).toList()));
    }

    /** Whether the program is out of sight, in the image's entry point or in a script's file. */
    private static boolean mayRunAnything(JsonNode container, List<String> words) {
        return (container.path("command").isEmpty() && words.isEmpty())
                || words.stream().limit(3).anyMatch(word -> word.strip().endsWith(".sh"))
                || (words.size() == 1 && words.get(0).startsWith("/"));
    }

    // These three tell a member's start script from one that takes a backup.
    private static boolean opensEtcdsPort(JsonNode container) {
        return container
                .path("ports")
                .valueStream()
                .map(port -> port.path("containerPort").asInt())
                .anyMatch(port -> port == 2379 || port == 2380);
    }

    private static boolean isNamedLikeAMember(JsonNode container, List<String> words) {
        return container.path("name").asText().equals("etcd")
                && !OTHER_WORK.matcher(String.join(" ", words)).find()
                && !(words.size() == 1 && ShellScript.isShell(words.get(0)));
    }

    private static boolean setsAListener(JsonNode container) {
        for (JsonNode variable : container.path("env")) {
            if (LISTENER_VARIABLES.contains(variable.path("name").asText())) {
                return true;
            }
        }
        return false;
    }

    /** Whether the entry holds etcd's name and its flags, which only a shell would split. */
    static boolean isWholeLine(String program) {
        return program.contains(" -")
                && nameOf(StringUtils.substringBefore(program, ' ')).equals("etcd");
    }

    static String nameOf(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    boolean isBitnami() {
        return start == Start.BITNAMI_SETUP || start == Start.BITNAMI_VARIABLES;
    }

    /** Whether something may run before etcd that adds the member to its cluster, or restores its data. */
    boolean mayPrepareMember() {
        return start != Start.DIRECT;
    }
}
