package io.etcdadmission.forms.compose;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.Folders;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.etcd.plan.Image;
import io.etcdadmission.etcd.plan.Probe;
import io.etcdadmission.forms.container.Clues;
import io.etcdadmission.forms.container.Command;
import io.etcdadmission.forms.container.ContainerSettings;
import io.etcdadmission.forms.container.DataPlace;
import io.etcdadmission.forms.container.Environment;
import io.etcdadmission.forms.container.EtcdStart;
import io.etcdadmission.forms.container.ProbeCommand;
import io.etcdadmission.forms.shared.Arguments;
import io.etcdadmission.forms.shared.ImageName;
import io.etcdadmission.forms.shared.Texts;
import io.etcdadmission.forms.shared.Variables;
import io.etcdadmission.policy.Surroundings;
import io.etcdadmission.shell.Shell;
import io.etcdadmission.shell.Text;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** One way in which a service starts etcd. Without a script there is only one. */
record EtcdService(
        Service service,
        Command command,
        Variables variables,
        Volumes volumes,
        EtcdStart start,
        Image image,
        Environment environment) {
    /** Bounds the work. */
    private static final int MOST_SERVICES = 64;

    /** The etcds of a file, by the name of the service and the key of the start. */
    static Map<String, EtcdService> allIn(JsonNode document, Surroundings around, Optional<Release> assumed) {
        Project project = new Project(document, around);
        Shell shell = new Shell();
        Map<String, EtcdService> all = new LinkedHashMap<>();
        for (String name : project.serviceNames()) {
            if (all.size() < MOST_SERVICES) {
                of(project.service(name), assumed, shell).forEach(etcd -> all.put(name + etcd.start.key(), etcd));
            }
        }
        return all;
    }

    private static List<EtcdService> of(Service service, Optional<Release> assumed, Shell shell) {
        Project project = service.project();
        IdentityHashMap<Arguments.Entry, Text> words = new IdentityHashMap<>();
        Function<String, List<Arguments.Entry>> entries = key -> service.words(key).stream()
                .map(word -> {
                    Arguments.Entry entry = new Arguments.Entry(service.get(key).field(), Texts.shown(word));
                    words.put(entry, word);
                    return entry;
                })
                .toList();
        Written written = service.get("image");
        String name = Texts.shown(project.textOf(written));
        List<Arguments.Entry> entryPoint = entries.apply("entrypoint");
        List<Arguments.Entry> arguments = entries.apply("command");
        // The files of a service that has nothing to do with etcd are not opened.
        if (!(service.name() + name + service.layers()).toLowerCase(Locale.ROOT).contains("etcd")) {
            return List.of();
        }
        Variables variables = service.variables();
        boolean opensEtcdsPort = Stream.of("ports", "expose")
                .flatMap(key -> service.all(key).stream())
                .anyMatch(port -> Clues.isEtcdsPort(NumberUtils.toInt(
                        StringUtils.substringAfterLast(":" + port.json().asText(), ':'))));
        Clues clues = new Clues(
                service.name(),
                variables.all().stream().anyMatch(variable -> Clues.isListener(variable.name())),
                opensEtcdsPort);
        Command command = Command.of(service.field(), imageNamed(name, service), entryPoint, arguments, clues)
                .orElse(null);
        if (command == null) {
            return List.of();
        }
        // No patch may write a release over a variable.
        Image image = command.image()
                .at(
                        name.equals(written.json().asText())
                                ? written.field()
                                : written.field().at(new FieldPath.Excerpt("", 0, 0)),
                        assumed);
        Volumes volumes = new Volumes(service);
        FieldPath list = service.get(arguments.isEmpty() && !entryPoint.isEmpty() ? "entrypoint" : "command")
                .field();
        Environment environment = new Environment(
                command.isBitnami() ? "Bitnami's script" : "the service",
                list,
                service.get("environment").field(),
                project.texts,
                variables,
                any -> command.mayInheritVariables() || !variables.areComplete(),
                volumes,
                project.valueOf(service.get("hostname")).filter(host -> !host.isEmpty()),
                project.valueOf(service.get("working_dir"))
                        .filter(folder -> folder.startsWith("/"))
                        .or(command.image()::workingFolder));
        Function<Arguments.Entry, Text> wordOf = entry -> requireNonNull(words.get(entry));
        return new ContainerSettings(command, image, environment)
                        .starts(
                                wordOf,
                                settings -> Arguments.parse(
                                        command.flags().stream().map(wordOf).toList(), project.texts, list, settings),
                                shell)
                        .stream()
                        .map(start -> new EtcdService(service, command, variables, volumes, start, image, environment))
                        .toList();
    }

    /** An image that is built, or whose name is a variable, is taken for somebody's own etcd if the service is called so. */
    private static ImageName imageNamed(String name, Service service) {
        boolean isUnknown = service.get("build").isGiven()
                || ImageName.parse(name).repository().endsWith(")");
        return isUnknown
                ? new ImageName(service.name().matches("etcd[-_]?\\d*") ? "etcd" : "unknown", "", "")
                : ImageName.parse(name);
    }

    Configuration configuration() {
        return start.invocation().on(image.likeliest());
    }

    /** Where the folder of {@code data-dir} or {@code wal-dir} is. */
    DataPlace placeOf(String flag) {
        Configuration configuration = configuration();
        // Without data-dir, etcd names the folder after the member.
        Optional<String> data = configuration.text(
                Folders.DATA_DIR,
                configuration.setting("name").map(Setting::text).orElse("default") + ".etcd");
        Optional<String> folder = flag.equals(Folders.DATA_DIR)
                ? data
                : configuration.has(flag) ? configuration.text(flag, "") : data.map(path -> path + "/member/wal");
        return volumes.placeOf(folder.flatMap(start.invocation()::absolute));
    }

    /** Why the container may not do what its settings say, or empty. */
    String doubt() {
        return !start.isRead() ? "a script starts etcd" : start.invocation().doubt();
    }

    /** Compose only marks a container that fails it, which holds up the services that depend on it. */
    List<Probe> healthCheck() {
        Written check = service.get("healthcheck");
        Written test = check.get("test");
        List<String> words = test.entries().stream()
                .map(word -> Texts.shown(service.project().textOf(word)))
                .toList();
        boolean isInShell = test.json().isTextual() || words.indexOf("CMD-SHELL") == 0;
        if (words.isEmpty() || check.json().path("disable").asBoolean()) {
            return List.of();
        }
        return new ProbeCommand(command, environment, configuration())
                        .read(
                                Probe.Role.READINESS,
                                test.field(),
                                isInShell
                                        ? List.of("/bin/sh", "-c", words.get(words.size() - 1))
                                        : words.subList(1, words.size()))
                        .map(probe -> new Probe(
                                probe.role(), probe.field(), probe.call(), "Compose lets an unhealthy container run"))
                        .stream()
                        .toList();
    }
}
