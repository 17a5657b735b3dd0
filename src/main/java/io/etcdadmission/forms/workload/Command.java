package io.etcdadmission.forms.workload;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.cluster.FieldPath;
import io.etcdadmission.compatibility.Internal;
import io.etcdadmission.forms.Arguments.Entry;
import io.etcdadmission.forms.ImageName;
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
@Internal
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

    private static final Set<String> OTHER_JOBS = Set.of("grpc-proxy", "gateway");
    private static final Pattern PRINTS_AND_EXITS = Pattern.compile("--?(?:h|help|version(?:=true)?)");
    private static final Set<String> SHELLS = Set.of("sh", "bash", "ash", "dash");
    private static final Set<String> WRAPPERS = Set.of("tini", "dumb-init", "env", "nice", "ionice");
    private static final Set<String> BEFORE_A_PROGRAM = Set.of("exec", "then", "else", "do", "\\");
    private static final Pattern STATEMENT_END = Pattern.compile("[;&|\\n]");
    private static final String BITNAMI_SCRIPTS = "/opt/bitnami/scripts/etcd/";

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
                && !mentionsEtcd(container.path("args"))) {
            return Optional.empty();
        }
        ImageName image = ImageName.parse(imageText);
        List<Entry> words = new ArrayList<>(Entry.allIn(field.field("command"), container.path("command")));
        boolean usesEntryPoint = words.isEmpty();
        if (usesEntryPoint && !image.isOfEtcd()) {
            return Optional.empty();
        }
        words.addAll(Entry.allIn(field.field("args"), container.path("args")));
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
        return startsEtcd(words) || (image.isOfEtcd() && runsAScriptFile(words) && opensPeerPort(container))
                ? Optional.of(new Command(field, image, Start.SCRIPT, List.of(), false))
                : Optional.empty();
    }

    private static boolean mentionsEtcd(JsonNode words) {
        for (JsonNode word : words) {
            if (word.asText().contains("etcd")) {
                return true;
            }
        }
        return false;
    }

    private static Optional<Command> serving(Command command) {
        boolean hasOtherJob = !command.flags.isEmpty()
                && OTHER_JOBS.contains(command.flags.get(0).text());
        return Optional.of(command)
                .filter(server -> !hasOtherJob
                        && server.flags.stream()
                                .noneMatch(flag ->
                                        PRINTS_AND_EXITS.matcher(flag.text()).matches()));
    }

    /** Whether a wrapper is given etcd, or a shell is given a script in which etcd stands where a program would. */
    private static boolean startsEtcd(List<Entry> words) {
        String program = nameOf(words.get(0).text());
        Stream<String> rest = words.stream().skip(1).map(Entry::text);
        return WRAPPERS.contains(program)
                ? rest.anyMatch(word -> !word.contains("=") && nameOf(word).equals("etcd"))
                : SHELLS.contains(program)
                        && rest.filter(script -> script.contains("etcd"))
                                .flatMap(script -> STATEMENT_END.splitAsStream(script.replace("\\\n", " ")))
                                .anyMatch(Command::isCallOfEtcd);
    }

    private static boolean isCallOfEtcd(String statement) {
        List<String> call = Stream.of(StringUtils.split(statement))
                .dropWhile(word -> BEFORE_A_PROGRAM.contains(word) || word.contains("="))
                .limit(2)
                .toList();
        return !call.isEmpty()
                && nameOf(call.get(0)).equals("etcd")
                && call.stream()
                        .noneMatch(word -> OTHER_JOBS.contains(word)
                                || PRINTS_AND_EXITS.matcher(word).matches());
    }

    private static boolean runsAScriptFile(List<Entry> words) {
        return words.stream().limit(3).anyMatch(word -> word.text().endsWith(".sh"));
    }

    /** This tells a member's start script from one that takes a backup. */
    private static boolean opensPeerPort(JsonNode container) {
        return container
                .path("ports")
                .valueStream()
                .anyMatch(port -> port.path("containerPort").asInt() == 2380);
    }

    /** Whether the entry holds etcd's name and its flags, which only a shell would split. */
    public static boolean isWholeLine(String program) {
        return program.contains(" -")
                && nameOf(StringUtils.substringBefore(program, ' ')).equals("etcd");
    }

    static String nameOf(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    public boolean isBitnami() {
        return start == Start.BITNAMI_SETUP || start == Start.BITNAMI_VARIABLES;
    }

    /** Whether something may run before etcd that adds the member to its cluster, or restores its data. */
    public boolean mayPrepareMember() {
        return start != Start.DIRECT;
    }

    /** Whether the program is a shell. */
    public static boolean isShell(String program) {
        return SHELLS.contains(nameOf(program));
    }
}
