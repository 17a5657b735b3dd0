package io.etcdadmission.etcd;

import static java.util.stream.Collectors.toSet;

import io.etcdadmission.etcd.ConfigEntry.ValueType;
import java.math.BigInteger;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The keys of one release's configuration file. Most are named after a flag, so they are derived from its flags. */
public final class ConfigKeys {
    public static final String CLIENT_TLS = "client-transport-security";
    public static final String PEER_TLS = "peer-transport-security";
    private static final String SOCKETS = "socket-options";
    private static final String DISCOVERY = "discovery-config";
    private static final String CATCH_UP_FLAG = "experimental-snapshot-catchup-entries";
    private static final String CATCH_UP_KEY = "experimental-snapshot-catch-up-entries";

    /** The sections whose keys are known. */
    public static final Set<String> SECTIONS = Set.of(CLIENT_TLS, PEER_TLS, SOCKETS);

    private static final Set<String> TLS_FLAGS = Set.of(
            "cert-file",
            "key-file",
            "client-cert-file",
            "client-key-file",
            "client-cert-auth",
            "trusted-ca-file",
            "ca-file",
            "auto-tls");
    private static final Set<String> WITHOUT_KEY = Set.of(
            "config-file", "version", "client-crl-file", "peer-crl-file", "raft-read-timeout", "raft-write-timeout");
    private static final Set<String> OLD_DISCOVERY = Set.of("discovery-srv", "discovery-srv-name", "discovery-proxy");

    // Bounded, as only known releases are keys.
    private static final Map<Release, ConfigKeys> BY_RELEASE = new ConcurrentHashMap<>();

    record Key(Flag flag, ValueType type) {
        boolean isDuration() {
            return flag.type() == FlagType.DURATION || flag.type() == FlagType.POSITIVE_DURATION;
        }
    }

    private final Release release;
    private final Map<String, Key> byName = new LinkedHashMap<>();
    private final Set<String> sections = new HashSet<>(Set.of(CLIENT_TLS, PEER_TLS));

    private ConfigKeys(Release release) {
        this.release = release;
        for (Flag flag : FlagTable.of(release).flags()) {
            keyOf(flag).ifPresent(name -> byName.put(name, new Key(flag, typeOf(flag))));
        }
        if (!release.isBefore(3, 5, 10)) {
            sections.add(SOCKETS);
        }
        if (!release.isBefore(3, 6, 0)) {
            sections.add(DISCOVERY);
        }
    }

    public static ConfigKeys of(Release release) {
        return BY_RELEASE.computeIfAbsent(release.nearestKnown(), ConfigKeys::new);
    }

    /** The keys and sections that may stand at the top of a file, in any known release. */
    public static Set<String> atTheTop() {
        return Release.NEWEST_KNOWN.stream()
                .flatMap(release -> of(release).names())
                .filter(name -> !name.contains("."))
                .collect(toSet());
    }

    Stream<String> names() {
        return Stream.concat(byName.keySet().stream(), sections.stream().sorted());
    }

    /** Go matches a key in any case. */
    Optional<Key> named(String key) {
        return Optional.ofNullable(byName.get(key.toLowerCase(Locale.ROOT)));
    }

    boolean isSection(String key) {
        return sections.contains(key.toLowerCase(Locale.ROOT));
    }

    /** The key that sets a flag, if the flag has one. */
    public Optional<String> keyFor(String flag) {
        return FlagTable.of(release).named(flag).flatMap(this::keyOf);
    }

    /** The flag that a key at the top of a file stands for. */
    public static String flagOf(String key) {
        return key.equals(CATCH_UP_KEY) ? CATCH_UP_FLAG : key;
    }

    /** A flag's value in the type that its key takes: a boolean, a whole number, or else a string. */
    public static Object valueOf(String flag, String text) {
        Optional<?> typed = switch (FlagTable.inAnyRelease(flag).map(Flag::type).orElse(FlagType.STRING)) {
            case BOOL -> GoValues.parseBool(text);
            case INT, UINT, UINT32, MILLISECONDS, SECONDS -> GoValues.parseDecimal(text);
            case DURATION, POSITIVE_DURATION ->
                GoValues.parseDuration(text)
                        .map(Duration::toNanos)
                        .map(BigInteger::valueOf)
                        .or(() -> GoValues.parseDecimal(text));
            default -> Optional.empty();
        };
        return typed.isPresent() ? typed.get() : text;
    }

    /** What an entry sets, as a flag. A value of the wrong type counts as unknown, and an empty one as absent. */
    Optional<Setting> settingOf(ConfigEntry entry) {
        return named(entry.key())
                .filter(key -> entry.type() != key.type() || !entry.text().isEmpty())
                .map(key -> entry.type() == key.type()
                        ? entry.asSetting(key.flag().name(), entry.text() + (key.isDuration() ? "ns" : ""), true)
                        : entry.asSetting(key.flag().name(), entry.text(), false));
    }

    private Optional<String> keyOf(Flag flag) {
        String name = flag.name();
        if (flag.type() == FlagType.IGNORED || WITHOUT_KEY.contains(name)) {
            return Optional.empty();
        }
        if (TLS_FLAGS.contains(name)) {
            return Optional.of(CLIENT_TLS + "." + name);
        }
        if (name.contains("-cert-allowed-")) {
            String section = name.startsWith("peer-") ? PEER_TLS : CLIENT_TLS;
            return since(5, 14, section + "." + name.substring(name.indexOf("allowed-")));
        }
        if (name.startsWith("peer-")) {
            return Optional.of(PEER_TLS + "." + name.substring("peer-".length()));
        }
        if (name.startsWith("socket-")) {
            return since(5, 10, SOCKETS + "." + name.substring("socket-".length()));
        }
        if (name.startsWith("discovery-") && !OLD_DISCOVERY.contains(name)) {
            // From 3.6 these are keys of discovery-config, whose content is not checked.
            return Optional.of(name).filter(key -> release.isBefore(3, 6, 0));
        }
        return switch (name) {
            case "experimental-peer-skip-client-san-verification" -> since(6, 0, name);
            case "self-signed-cert-validity" -> since(5, 1, name);
            case CATCH_UP_FLAG -> Optional.of(CATCH_UP_KEY);
            default -> Optional.of(name);
        };
    }

    private Optional<String> since(long minor, long patch, String key) {
        return release.isBefore(3, minor, patch) ? Optional.empty() : Optional.of(key);
    }

    private ValueType typeOf(Flag flag) {
        return switch (flag.type()) {
            case BOOL -> ValueType.BOOLEAN;
            case INT, UINT, UINT32, MILLISECONDS, SECONDS, DURATION, POSITIVE_DURATION -> ValueType.INTEGER;
            case CIPHERS -> ValueType.LIST;
            default -> isList(flag.name()) ? ValueType.LIST : ValueType.STRING;
        };
    }

    private boolean isList(String flag) {
        return flag.startsWith("log-output")
                ? !release.isBefore(3, 4, 0)
                : flag.contains("-cert-allowed-") && !release.isBefore(3, 5, 15);
    }
}
