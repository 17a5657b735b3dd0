package io.etcdadmission.e2e;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;

/** One member, started as the operator would start it, but on loopback. It shares no code with the rules that it checks. */
final class RealMember implements AutoCloseable {
    private static final Pattern HOST = Pattern.compile("//(?:\\w+@)?([^/:,\\s\"]+)");

    final String name;
    final String peerUrl;
    private final RealEtcd etcd;
    private final FlagSet set;
    private final Path folder;
    private final int clientPort;
    private final Map<String, String> flags = new HashMap<>();
    private Child process;

    RealMember(RealEtcd etcd, FlagSet template, List<RealMember> earlier) throws IOException {
        this(
                etcd,
                template,
                earlier,
                Files.createTempDirectory(etcd.scratch(), "member"),
                Ports.free(),
                template.scheme() + "://127.0.0.1:" + Ports.free());
    }

    private RealMember(
            RealEtcd etcd, FlagSet template, List<RealMember> earlier, Path folder, int clientPort, String peerUrl) {
        this.etcd = etcd;
        this.folder = folder;
        this.clientPort = clientPort;
        this.peerUrl = peerUrl;
        name = "orders-etcd-" + earlier.size();
        set = template.filledIn(Map.of(
                "CLIENT", template.scheme() + "://127.0.0.1:" + clientPort,
                "PEER", peerUrl,
                "CERT", etcd.members().certificate().toString(),
                "KEY", etcd.members().key().toString(),
                "VOLUME", folder.resolve("volume").toString(),
                "SCRATCH", folder.resolve("pod").toString()));
        addOperatorFlags(earlier);
        set.extraArgs().stream()
                .filter(entry -> set.launcher() == FlagSet.Launcher.KSTONE && !entry.isEmpty())
                .forEach(entry -> {
                    String[] sides = entry.split("=", 2);
                    flags.put(
                            trimmed(sides[0]).replaceFirst("^--", ""), sides.length == 1 ? "true" : trimmed(sides[1]));
                });
    }

    /** Stops the only member of a cluster, and starts another build with other settings on its data. */
    RealMember replacedBy(RealEtcd build, FlagSet settings) throws IOException {
        stop();
        RealMember next = new RealMember(build, settings, List.of(), folder, clientPort, peerUrl);
        next.start();
        return next;
    }

    private void addOperatorFlags(List<RealMember> earlier) {
        flags.put("name", name);
        flags.put("data-dir", folder.resolve("volume").toString());
        flags.put("listen-client-urls", clientUrl());
        flags.put("advertise-client-urls", clientUrl());
        flags.put("listen-peer-urls", peerUrl);
        flags.put("initial-advertise-peer-urls", peerUrl);
        flags.put(
                "initial-cluster",
                Stream.concat(earlier.stream(), Stream.of(this))
                        .map(member -> member.name + "=" + member.peerUrl)
                        .collect(joining(",")));
        flags.put("initial-cluster-state", earlier.isEmpty() ? "new" : "existing");
        if (earlier.isEmpty()) {
            flags.put("initial-cluster-token", "prod-orders");
        }
        for (String prefix : set.tls() ? List.of("", "peer-") : List.<String>of()) {
            flags.put(prefix + "cert-file", etcd.members().certificate().toString());
            flags.put(prefix + "key-file", etcd.members().key().toString());
            flags.put(prefix + "trusted-ca-file", etcd.members().certificate().toString());
        }
    }

    /** etcd may even start like that, but not with the settings that were meant. */
    boolean takesAFlagForAValue() throws Exception {
        for (Map.Entry<String, String> flag : flags.entrySet()) {
            if (flag.getValue().isEmpty() && etcd.kindOf(flag.getKey()) == RealEtcd.Kind.TAKES_A_VALUE) {
                return true;
            }
        }
        return false;
    }

    /** In a new pod, which keeps nothing of the last one but the volume. */
    void start() throws IOException {
        stop();
        FileSystemUtils.deleteRecursively(folder.resolve("pod"));
        List<String> command = new ArrayList<>();
        Map<String, String> variables = new HashMap<>(set.env());
        switch (set.launcher()) {
            case KSTONE -> {
                flags.forEach((flag, value) -> command.add("--" + flag + (value.isEmpty() ? "" : "=" + value)));
                Collections.sort(command);
            }
            case ETCD_OPERATOR -> mergeEtcdOptions(command, variables);
            case NONE -> command.addAll(set.extraArgs());
            case CONFIG_FILE ->
                command.add("--config-file=" + Files.write(folder.resolve("etcd.yml"), set.extraArgs()));
        }
        command.add(0, etcd.binary());
        assertThat(HOST.matcher(command + " " + set.extraArgs() + " "
                                + set.env().values())
                        .results()
                        .map(host -> host.group(1)))
                .allMatch(host -> host.matches("(?i)127\\.[\\d.]+]?|localhost]?|absent"));
        process = Child.start(command, variables, Files.createDirectories(folder.resolve("pod")));
    }

    /** etcd-operator drops each of its own flags that an option names, and appends the options as they are. */
    private void mergeEtcdOptions(List<String> command, Map<String, String> variables) {
        List<String> named = set.extraArgs().stream()
                .map(option -> option.split(option.contains("=") ? "=" : " ", 2)[0])
                .toList();
        Stream.of(
                        "name",
                        "listen-peer-urls",
                        "listen-client-urls",
                        "initial-advertise-peer-urls",
                        "advertise-client-urls")
                .filter(flag -> !named.contains("--" + flag))
                .forEach(flag -> command.add("--" + flag + "=" + flags.get(flag)));
        command.addAll(set.extraArgs());
        variables.put("ETCD_DATA_DIR", flags.get("data-dir"));
        variables.put("ETCD_INITIAL_CLUSTER", flags.get("initial-cluster"));
        variables.put("ETCD_INITIAL_CLUSTER_STATE", flags.get("initial-cluster-state"));
    }

    /** Runs etcdctl as the operator's client until it succeeds. Empty if the member exits, refuses for good, or takes too long. */
    Optional<String> ask(Duration patience, String... arguments) throws Exception {
        List<String> command = new ArrayList<>(
                List.of(KubeTools.path("etcdctl"), "--endpoints=" + clientUrl(), "--command-timeout=2s"));
        if (set.tls()) {
            command.addAll(List.of(
                    "--cacert=" + etcd.members().certificate(),
                    "--cert=" + etcd.client().certificate(),
                    "--key=" + etcd.client().key()));
        }
        command.addAll(List.of(arguments));
        for (Instant deadline = Instant.now().plus(patience);
                isAlive() && Instant.now().isBefore(deadline);
                Thread.sleep(50)) {
            Child.Result result = answers(clientPort) ? Child.run(command, "") : null;
            if (result != null && result.exitCode() == 0) {
                return Optional.of(result.output());
            }
            if (result != null && result.output().matches("(?s).*(space exceeded|too large|larger than max).*")) {
                break;
            }
        }
        return Optional.empty();
    }

    boolean isAlive() {
        return process.isAlive();
    }

    String output() {
        return process == null ? "" : process.output();
    }

    void stop() {
        if (process != null) {
            process.close();
        }
    }

    @Override
    public void close() throws IOException {
        stop();
        FileSystemUtils.deleteRecursively(folder);
    }

    private String clientUrl() {
        return set.scheme() + "://127.0.0.1:" + clientPort;
    }

    /** A port is open well before etcd serves it. Over TLS, the answer is an alert or a hang-up. */
    private static boolean answers(int port) {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout(100);
            socket.getOutputStream().write("GET /version HTTP/1.0\r\n\r\n\r\n\r\n".getBytes(StandardCharsets.UTF_8));
            try {
                socket.getInputStream().read();
            } catch (SocketTimeoutException e) {
                return false;
            } catch (IOException reset) {
                return true;
            }
            return true;
        } catch (IOException closed) {
            return false;
        }
    }

    private static String trimmed(String text) {
        return text.replaceAll("(?U)^\\s+|\\s+\\z", "");
    }
}
