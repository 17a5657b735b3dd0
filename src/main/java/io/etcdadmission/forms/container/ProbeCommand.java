package io.etcdadmission.forms.container;

import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.Origin;
import io.etcdadmission.etcd.Url;
import io.etcdadmission.etcd.plan.Probe;
import io.etcdadmission.forms.shared.Texts;
import io.etcdadmission.shell.Launch;
import io.etcdadmission.shell.Shell;
import io.etcdadmission.shell.Text;
import io.etcdadmission.shell.Unfollowable;
import io.etcdadmission.text.PathText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** Works out what the command of a probe or a health check asks of etcd. */
public record ProbeCommand(Command command, Environment environment, Configuration configuration) {
    private static final Set<String> IN_A_STOCK_IMAGE = Set.of("etcd", "etcdctl", "etcdutl");
    private static final Set<String> CALLS = Set.of("endpoint", "get", "put", "member", "alarm");
    private static final Set<String> WITH_A_VALUE = Set.of(
            "endpoints",
            "cacert",
            "cert",
            "key",
            "user",
            "password",
            "command-timeout",
            "dial-timeout",
            "consistency",
            "w",
            "write-out");

    /** Empty if it is not known what the command does. */
    public Optional<Probe> read(Probe.Role role, Origin field, List<String> words) {
        if (words.isEmpty()) {
            return Optional.empty();
        }
        String program = words.get(0);
        if (command.lacks(program, environment.files()) && !IN_A_STOCK_IMAGE.contains(PathText.nameOf(program))) {
            return Optional.of(new Probe(role, field, new Probe.Missing(program), ""));
        }
        if (program.equals(Command.BITNAMI_SCRIPTS + "healthcheck.sh")) {
            return Optional.of(new Probe(role, field, new Probe.Etcdctl(Optional.empty(), true, true, true), ""));
        }
        try {
            List<Launch> runs = new Shell()
                    .follow(
                            words.stream()
                                    .map(word -> Texts.ofValue(Optional.of(word)))
                                    .toList(),
                            environment.shellVariables(),
                            Text.UNKNOWN,
                            new ScriptHost(
                                    environment,
                                    true,
                                    call -> PathText.nameOf(call.get(0).toString())
                                            .equals("etcdctl")))
                    .launches();
            boolean decides = PathText.nameOf(program).equals("etcdctl")
                    || (Shell.isShell(program)
                            && words.size() == 3
                            && words.get(2).contains("etcdctl")
                            && !StringUtils.containsAny(words.get(2).strip(), "|&;\n"));
            return runs.size() == 1
                    ? callOf(runs.get(0))
                            .map(call ->
                                    new Probe(role, field, call, decides ? "" : "the script may pass without that"))
                    : Optional.empty();
        } catch (Unfollowable e) {
            return Optional.empty();
        }
    }

    private Optional<Probe.Call> callOf(Launch run) {
        Map<String, String> flags = new HashMap<>();
        run.variables().forEach((name, export) -> {
            if (name.startsWith("ETCDCTL_")) {
                flags.put(
                        name.substring("ETCDCTL_".length())
                                .toLowerCase(Locale.ROOT)
                                .replace('_', '-'),
                        Texts.shown(export.value()));
            }
        });
        List<String> plain = new ArrayList<>();
        for (Iterator<Text> words = run.words().listIterator(1); words.hasNext(); ) {
            String word = Texts.shown(words.next());
            String[] sides = StringUtils.stripStart(word, "-").split("=", 2);
            if (word.startsWith("-")) {
                flags.put(
                        sides[0],
                        sides.length == 2
                                ? sides[1]
                                : WITH_A_VALUE.contains(sides[0]) && words.hasNext()
                                        ? Texts.shown(words.next())
                                        : "true");
            } else {
                plain.add(word);
            }
        }
        // Before 3.4, etcdctl uses the v2 API and other flags unless it is told otherwise.
        if (plain.isEmpty()
                || !CALLS.contains(plain.get(0))
                || !flags.getOrDefault("api", configuration.release().isBefore(3, 4, 0) ? "2" : "3")
                        .equals("3")) {
            return Optional.empty();
        }
        boolean isKnown = environment.variables().areComplete()
                && !run.mayHaveMoreVariables()
                && plain.stream().noneMatch(word -> word.startsWith("$("));
        boolean trustsServer = flags.containsKey("cacert")
                || flags.getOrDefault("insecure-skip-tls-verify", "false").equals("true");
        boolean hasTls = trustsServer
                || flags.containsKey("cert")
                || flags.getOrDefault("insecure-transport", "").equals("false");
        String endpoint = flags.getOrDefault("endpoints", "127.0.0.1:2379");
        Optional<Url> target = Url.parseAll(
                        endpoint.contains("://") ? endpoint : (hasTls ? "https://" : "http://") + endpoint)
                .findFirst()
                .filter(url -> isKnown && !endpoint.contains(",") && isOwn(url));
        boolean needsQuorum = plain.contains("health")
                || plain.get(0).matches("put|alarm")
                || (plain.get(0).equals("get")
                        && !flags.getOrDefault("consistency", "").startsWith("s"));
        return Optional.of(new Probe.Etcdctl(target, trustsServer, flags.containsKey("cert"), needsQuorum));
    }

    private boolean isOwn(Url url) {
        return url.isLoopback()
                || url.isEverywhere()
                || url.host().equals(Url.POD_ADDRESS)
                || environment
                        .hostName()
                        .filter(name -> (url.host() + ".").startsWith(name + "."))
                        .isPresent();
    }
}
