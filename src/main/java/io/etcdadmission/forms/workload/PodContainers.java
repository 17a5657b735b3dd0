package io.etcdadmission.forms.workload;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.forms.container.Clues;
import io.etcdadmission.forms.container.Command;
import io.etcdadmission.forms.shared.Arguments;
import io.etcdadmission.forms.shared.ImageName;
import io.etcdadmission.policy.Kind;
import io.etcdadmission.policy.Reference;
import io.etcdadmission.policy.Surroundings;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the containers of a pod that run etcd. */
public final class PodContainers {
    private PodContainers() {}

    /** Whether a pod's spec has a container that runs an etcd server. */
    public static boolean haveEtcd(JsonNode podSpec) {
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

    private static boolean mentionsEtcd(JsonNode words) {
        for (JsonNode word : words) {
            if (word.asText().contains("etcd") || word.asText().contains("--listen-")) {
                return true;
            }
        }
        return false;
    }

    private static boolean setsAListener(JsonNode container) {
        for (JsonNode variable : container.path("env")) {
            if (Clues.isListener(variable.path("name").asText())) {
                return true;
            }
        }
        return false;
    }

    private static Optional<Command> of(FieldPath field, JsonNode container) {
        String image = container.path("image").asText("");
        boolean setsAListener = setsAListener(container);
        // Most containers have nothing to do with etcd, and every document is asked.
        if (!image.contains("etcd")
                && !mentionsEtcd(container.path("command"))
                && !mentionsEtcd(container.path("args"))
                && !setsAListener) {
            return Optional.empty();
        }
        boolean opensEtcdsPort = container
                .path("ports")
                .valueStream()
                .anyMatch(port -> Clues.isEtcdsPort(port.path("containerPort").asInt()));
        return Command.of(
                field,
                ImageName.parse(image),
                Arguments.Entry.allIn(field.field("command"), container.path("command")),
                Arguments.Entry.allIn(field.field("args"), container.path("args")),
                new Clues(container.path("name").asText(), setsAListener, opensEtcdsPort));
    }

    /** Asks for the ConfigMaps that the etcds take variables and files from, and for the Secrets that name variables. */
    static void gather(FieldPath podSpec, JsonNode root, Surroundings surroundings) {
        BiConsumer<Kind, JsonNode> add =
                (kind, reference) -> Optional.ofNullable(reference.path("name").textValue())
                        .ifPresent(name -> surroundings.addObject(kind, name));
        allIn(podSpec, root)
                .limit(Workload.MOST_CONTAINERS)
                .map(command -> command.container().in(root))
                .forEach(container -> {
                    for (JsonNode source : container.path("envFrom")) {
                        add.accept(Reference.CONFIG_MAP, source.path("configMapRef"));
                        add.accept(Reference.SECRET, source.path("secretRef"));
                    }
                    container
                            .path("env")
                            .forEach(variable ->
                                    add.accept(Reference.CONFIG_MAP, variable.at("/valueFrom/configMapKeyRef")));
                    List<String> mounted = container.path("volumeMounts").findValuesAsText("name");
                    podSpec.in(root)
                            .path("volumes")
                            .valueStream()
                            .filter(volume ->
                                    mounted.contains(volume.path("name").asText()))
                            .flatMap(volume -> volume.findValues("configMap").stream())
                            .forEach(source -> add.accept(Reference.CONFIG_MAP, source));
                });
    }
}
