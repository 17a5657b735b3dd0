package io.etcdadmission.e2e;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.TextNode;
import io.etcdadmission.etcd.Flag;
import io.etcdadmission.etcd.GoValues;
import io.etcdadmission.etcd.Release;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Generates all the settings of one member, as a user writes them who has no operator to set its identity. */
final class OwnSettings {
    // With these, etcd is not meant to run as a member.
    private static final Predicate<String> OF_A_MEMBER =
            Predicate.not(Set.of("proxy", "version", "discovery", "discovery-srv", "discovery-srv-name")::contains);

    private static final String NAME = "orders-etcd-0";
    private static final Pattern NESTED =
            Pattern.compile("(peer-)?((?:client-)?(?:cert|key)-file|client-cert-auth|auto-tls)");

    private final FlagSets sets;

    OwnSettings(long seed, Release release) {
        sets = new FlagSets(seed, release);
    }

    FlagSet nextCommandLine() {
        List<String> entries = new ArrayList<>();
        identity()
                .forEach((flag, value) -> entries.addAll(
                        sets.chance(30) ? List.of("--" + flag, value) : List.of("--" + flag + "=" + value)));
        entries.addAll(sets.options(OF_A_MEMBER));
        Map<String, String> env = new HashMap<>();
        if (sets.chance(10)) {
            String flag = sets.names(OF_A_MEMBER).get(0);
            env.put(sets.variable(flag), sets.value(flag));
        }
        return new FlagSet(FlagSet.Launcher.NONE, 1, false, entries, env);
    }

    FlagSet nextVariables() {
        Map<String, String> env = new LinkedHashMap<>();
        identity().forEach((flag, value) -> env.put(Flag.variableOf(flag), value));
        for (String flag : sets.names(OF_A_MEMBER)) {
            // Without its own listeners, the member would take ports that another may have.
            env.put(sets.variable(flag), sets.chance(8) && !flag.startsWith("listen-") ? "" : sets.value(flag));
        }
        return new FlagSet(FlagSet.Launcher.NONE, 1, false, List.of(), env);
    }

    FlagSet nextConfigFile() {
        Map<String, String> keys = new LinkedHashMap<>();
        identity().forEach((flag, value) -> keys.put(flag, quoted(value)));
        Map<String, List<String>> sections = new TreeMap<>();
        for (String flag : sets.names(OF_A_MEMBER)) {
            String value = inYaml(flag, sets.value(flag));
            Matcher nested = NESTED.matcher(flag);
            if (nested.matches() && sets.chance(85)) {
                sections.computeIfAbsent(
                                nested.group(1) == null ? "client-transport-security" : "peer-transport-security",
                                name -> new ArrayList<>())
                        .add(nested.group(2) + ": " + value);
            } else {
                keys.put(
                        !keys.containsKey(flag) && sets.chance(8)
                                ? sets.pick(List.of(flag.toUpperCase(Locale.ROOT), flag + "x", flag.replace('-', '_')))
                                : flag,
                        value);
            }
        }
        List<String> lines = new ArrayList<>();
        keys.forEach((key, value) -> lines.add(key + ": " + value));
        sections.forEach((section, members) -> {
            lines.add(section + ":");
            members.forEach(member -> lines.add("  " + member));
        });
        return new FlagSet(FlagSet.Launcher.CONFIG_FILE, 1, false, lines, Map.of());
    }

    /** Mostly as it would be typed, but also in quotes, as a list, as nanoseconds, or empty. */
    private String inYaml(String flag, String value) {
        if (sets.chance(4) && !flag.startsWith("listen-")) {
            return sets.pick(List.of("", "null", "\"\"", "[]"));
        }
        if (sets.chance(flag.matches("cipher-suites|log-outputs?") ? 80 : 3)) {
            return Stream.of(value.split(",", -1)).map(OwnSettings::quoted).collect(joining(", ", "[", "]"));
        }
        Optional<Duration> span =
                GoValues.parseDuration(value).filter(any -> !flag.endsWith("retention") && sets.chance(70));
        return span.map(known -> Long.toString(known.toNanos()))
                .orElse(value.matches("[\\w+./-]+") && !sets.chance(15) ? value : quoted(value));
    }

    private static String quoted(String text) {
        return TextNode.valueOf(text).toString();
    }

    /** Sound flags, of which one is sometimes missing or changed. */
    private Map<String, String> identity() {
        Map<String, String> flags = new LinkedHashMap<>();
        flags.put("name", NAME);
        flags.put("data-dir", "VOLUME");
        flags.put("listen-client-urls", "CLIENT");
        flags.put("advertise-client-urls", "CLIENT");
        flags.put("listen-peer-urls", "PEER");
        flags.put("initial-advertise-peer-urls", "PEER");
        flags.put("initial-cluster", NAME + "=PEER");
        for (int count = sets.chance(20) ? sets.pick(List.of(1, 1, 2)) : 0; count > 0; count--) {
            flags.remove(sets.pick(
                    List.of("name", "advertise-client-urls", "initial-advertise-peer-urls", "initial-cluster")));
        }
        if (sets.chance(8)) {
            flags.put(
                    "initial-cluster",
                    sets.pick(List.of(
                            NAME + "=PEER,",
                            " " + NAME + "=PEER",
                            NAME + "= PEER",
                            "default=PEER",
                            "PEER",
                            NAME + "=127.0.0.1:PORT",
                            NAME + "=http://127.0.0.1:PORT",
                            NAME + "=PEER/",
                            NAME + "=PEER,b=PEER",
                            NAME + "=PEER," + NAME + "=http://127.0.0.1:PORT")));
        }
        return flags;
    }
}
