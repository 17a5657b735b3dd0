package io.etcdadmission.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import io.etcdadmission.e2e.FlagSets.FlagSet;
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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.util.FileSystemUtils;

/** Starts one member as the operator would, but on loopback. It shares no code with the rules that it checks. */
record RealEtcd(String binary, TestCertificate certificate, Path scratch) {
    enum Kind {
        UNKNOWN,
        BOOLEAN,
        TAKES_A_VALUE
    }

    /** The set has its placeholders filled in. */
    record Run(FlagSet set, boolean started, String output) {}

    private static final Pattern HOST = Pattern.compile("//(?:\\w+@)?([^/:,\\s]+)");
    // A member with a long election timeout is up well before it serves clients.
    private static final Duration ELECTION_PATIENCE = Duration.ofSeconds(4);
    private static final Duration LAST_WORDS = Duration.ofMillis(400);

    String version() throws Exception {
        return Child.run(List.of(binary, "--version"), "")
                .succeeded()
                .lines()
                .findFirst()
                .orElseThrow()
                .replaceAll(".* ", "");
    }

    /** etcd parses its flags, and then prints its version in place of starting. */
    Kind kindOf(String flag) throws Exception {
        Child.Result result = Child.run(List.of(binary, "--version", "--" + flag), "");
        if (result.exitCode() == 0) {
            return Kind.BOOLEAN;
        }
        return result.output().contains("needs an argument") ? Kind.TAKES_A_VALUE : Kind.UNKNOWN;
    }

    Run run(FlagSet set) throws Exception {
        Run run = runOnce(set);
        // Another process can take a free port first.
        return run.output().contains("address already in use") ? runOnce(set) : run;
    }

    private Run runOnce(FlagSet template) throws Exception {
        Path folder = Files.createTempDirectory(scratch, "member");
        int clientPort = Ports.free();
        int peerPort = Ports.free();
        String scheme = template.tls() ? "https" : "http";
        String client = scheme + "://127.0.0.1:" + clientPort;
        String peer = scheme + "://127.0.0.1:" + peerPort;
        FlagSet set = filledIn(template, client, peer);
        Map<String, String> flags = operatorFlags(set.tls(), client, peer, folder);
        set.extraArgs().stream().filter(entry -> !entry.isEmpty()).forEach(entry -> {
            String[] sides = entry.split("=", 2);
            flags.put(trimmed(sides[0]).replaceFirst("^--", ""), sides.length == 1 ? "true" : trimmed(sides[1]));
        });
        List<String> command = new ArrayList<>();
        for (Map.Entry<String, String> flag : flags.entrySet()) {
            if (flag.getValue().isEmpty() && kindOf(flag.getKey()) == Kind.TAKES_A_VALUE) {
                return new Run(set, false, flag.getKey() + " takes the next flag for its value");
            }
            command.add("--" + flag.getKey() + (flag.getValue().isEmpty() ? "" : "=" + flag.getValue()));
        }
        Collections.sort(command);
        command.add(0, binary);
        assertThat(HOST.matcher(command + " " + set.env().values()).results().map(host -> host.group(1)))
                .allMatch(host -> host.matches("(?i)127\\.[\\d.]+]?|localhost]?|absent"));
        try (Child etcd = Child.start(command, set.env(), folder)) {
            // The suites are checked only once the member has won its election.
            boolean awaitClients = set.toString().toLowerCase(Locale.ROOT).contains("cipher");
            return new Run(set, starts(etcd, clientPort, peerPort, awaitClients), etcd.output());
        } finally {
            FileSystemUtils.deleteRecursively(folder);
        }
    }

    private Map<String, String> operatorFlags(boolean tls, String client, String peer, Path folder) {
        Map<String, String> flags = new HashMap<>(Map.of(
                "name",
                "orders-etcd-0",
                "data-dir",
                folder.resolve("data").toString(),
                "listen-client-urls",
                client,
                "advertise-client-urls",
                client,
                "listen-peer-urls",
                peer,
                "initial-advertise-peer-urls",
                peer,
                "initial-cluster",
                "orders-etcd-0=" + peer,
                "initial-cluster-state",
                "new",
                "initial-cluster-token",
                "prod-orders"));
        for (String prefix : tls ? List.of("", "peer-") : List.<String>of()) {
            flags.put(prefix + "cert-file", certificate.certificate().toString());
            flags.put(prefix + "key-file", certificate.key().toString());
            flags.put(prefix + "trusted-ca-file", certificate.certificate().toString());
        }
        return flags;
    }

    private FlagSet filledIn(FlagSet set, String client, String peer) {
        UnaryOperator<String> fill = text -> Pattern.compile("(?<![-\\w])(CLIENT|PEER|CERT|KEY|PORT)(?![-\\w])")
                .matcher(text)
                .replaceAll(word -> Matcher.quoteReplacement(
                        switch (word.group()) {
                            case "CLIENT" -> client;
                            case "PEER" -> peer;
                            case "CERT" -> certificate.certificate().toString();
                            case "KEY" -> certificate.key().toString();
                            default -> "" + assertDoesNotThrow(Ports::free);
                        }));
        Map<String, String> env = new LinkedHashMap<>(set.env());
        env.replaceAll((name, value) -> fill.apply(value));
        return new FlagSet(set.tls(), set.extraArgs().stream().map(fill).toList(), env);
    }

    private static boolean starts(Child etcd, int clientPort, int peerPort, boolean awaitClients) throws Exception {
        Instant deadline = Instant.now().plus(Duration.ofMinutes(2));
        Instant peersSince = null;
        while (etcd.isAlive() && !answers(clientPort)) {
            assertThat(Instant.now()).as(etcd::output).isBefore(deadline);
            if (peersSince == null && answers(peerPort)) {
                peersSince = Instant.now();
            }
            if (!awaitClients
                    && peersSince != null
                    && peersSince.plus(ELECTION_PATIENCE).isBefore(Instant.now())) {
                break;
            }
            Thread.sleep(20);
        }
        // Some flags stop etcd just after it has begun to serve.
        Thread.sleep(etcd.isAlive() ? LAST_WORDS.toMillis() : 0);
        return etcd.isAlive();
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
