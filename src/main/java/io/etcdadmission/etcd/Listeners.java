package io.etcdadmission.etcd;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sockets that etcd opens. */
public final class Listeners {
    public static final String CLIENT = "listen-client-urls";
    public static final String PEER = "listen-peer-urls";
    static final String CLIENT_HTTP = "listen-client-http-urls";
    public static final String METRICS = "listen-metrics-urls";

    public static final List<String> FLAGS = List.of(PEER, CLIENT, CLIENT_HTTP, METRICS);

    static final String DEFAULT_PEER_URL = "http://localhost:2380";
    private static final Map<String, String> DEFAULTS = Map.of(PEER, DEFAULT_PEER_URL, CLIENT, "http://localhost:2379");
    private static final String REUSE_PORT = "socket-reuse-port";
    private static final String ALL_INTERFACES = "*";

    private Listeners() {}

    /** The well-formed URLs of a flag; none when its value is not literal. */
    public static Stream<Url> urls(Configuration configuration, String flag) {
        return configuration.setting(flag).filter(Setting::isLiteral).stream()
                .flatMap(setting -> configuration.urlsIn(setting.text()));
    }

    /**
     * Reports, for each flag, the first listener whose address is already taken. Nothing is checked unless the user
     * sets one of the listener flags.
     */
    public static void findClashes(Configuration configuration, Consumer<ConfigError> report) {
        if (!configuration.isAnyWritten(FLAGS)) {
            return;
        }
        Map<Integer, Map<String, String>> flagsByPortAndHost = new HashMap<>();
        for (String flag : FLAGS) {
            for (Url url : (Iterable<Url>) opened(configuration, flag)::iterator) {
                if (!url.isTcp() || url.portNumber() <= 0) {
                    continue;
                }
                Map<String, String> taken =
                        flagsByPortAndHost.computeIfAbsent(url.portNumber(), port -> new LinkedHashMap<>());
                String holder = holder(taken, mergesRepeats(configuration.release(), flag) ? flag : "", address(url));
                if (holder != null && !mayShare(configuration, flag, holder)) {
                    clash(configuration, flag, holder, url.portNumber()).ifPresent(report);
                    break;
                }
                taken.putIfAbsent(address(url), flag);
            }
        }
    }

    static Stream<Url> opened(Configuration configuration, String flag) {
        return configuration.text(flag, DEFAULTS.getOrDefault(flag, "")).stream()
                .flatMap(configuration::urlsIn);
    }

    /** Whether an address that the flag names twice is opened once. */
    private static boolean mergesRepeats(Release release, String flag) {
        boolean dropsRepeats = !release.isBefore(3, 5, 10) || (release.minor() == 4 && !release.isBefore(3, 4, 28));
        return dropsRepeats || flag.equals(CLIENT) || flag.equals(CLIENT_HTTP);
    }

    private static @Nullable String holder(Map<String, String> taken, String mayRepeat, String address) {
        String same = taken.get(address);
        if (same != null) {
            return same.equals(mayRepeat) ? null : same;
        }
        return address.equals(ALL_INTERFACES)
                ? taken.values().stream().findFirst().orElse(null)
                : taken.get(ALL_INTERFACES);
    }

    private static boolean mayShare(Configuration configuration, String flag, String holder) {
        return flag.equals(holder) && configuration.mayBeOn(REUSE_PORT);
    }

    private static String address(Url url) {
        return switch (url.host()) {
            case "0.0.0.0", "[::]" -> ALL_INTERFACES;
            case "localhost" -> "127.0.0.1";
            default -> url.host();
        };
    }

    private static Optional<ConfigError> clash(Configuration configuration, String flag, String holder, int port) {
        if (flag.equals(holder)) {
            return configuration.error(
                    flag, "opens port " + port + " twice", "keep one URL with it, as 0.0.0.0 covers every address");
        }
        return configuration
                .setting(flag)
                .filter(Setting::isFromUser)
                .map(setting -> clashAt(setting, holder, port))
                .or(() -> configuration.setting(holder).map(setting -> clashAt(setting, flag, port)));
    }

    private static ConfigError clashAt(Setting setting, String other, int port) {
        return ConfigError.toCombination(
                setting, "opens port " + port + ", which " + other + " needs", "use a free port, such as 2381", other);
    }
}
