package io.etcdadmission.e2e;

import static java.util.stream.Collectors.joining;

import io.etcdadmission.etcd.FlagTable;
import io.etcdadmission.etcd.FlagType;
import io.etcdadmission.etcd.Release;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Generates what a user might give one member, mostly near the edge of what etcd accepts. */
final class FlagSets {

    private static final List<String> BOOLEANS = words("true false 1 0 t F TRUE False | yes no on tRUE 2 'true'");
    private static final List<String> NUMBERS = words("""
            0 1 7 100 128 4096 10000 010 0x40 0X1f 0o17 0b101 1_000 0_7 4294967295 4294967296 8589934592 1125899906842624
            9223372036854775807 | 9223372036854775808 18446744073709551615 18446744073709551616 -1 +5 -0 08 0x 1__0 _1
            1_ 1e4 1.0 8Gi 10k 1,000 100ms ١٢ -9223372036854775808 -9223372036854775809""");
    private static final List<String> MILLISECONDS = words(
            "10 50 100 200 201 0310 250 499 500 1000 1250 0x3e8 | 0 1 5 10000 10001 50000 50001 3689348814741910324 1s");
    private static final List<String> DURATIONS = words("""
            0 10s 1h 1h30m 1.5h .5s 5.s 100ms 300us 300µs 300μs +2m -0 2562047h | -1s -1h 1ns 5ns 7d 10 1H 1h30 .s s 1e3s
            2562048h 1..5s 5min +-1s""");
    private static final List<String> URLS = words("""
            http://127.0.0.1:PORT http://localhost:PORT HTTP://127.0.0.1:PORT http://127.0.0.1:PORT,http://127.0.0.1:PORT
            http://127.0.0.1:0 http://127.0.0.1:PORT?a=b http://u@127.0.0.1:PORT | https://127.0.0.1:PORT 127.0.0.1:PORT
            http://127.0.0.1 http://127.0.0.1:PORT/ http://127.0.0.1:PORT/metrics tcp://127.0.0.1:PORT http://127.0.0.1:x
            http://127.0.0.1:65536 http://LOCALHOST:PORT http://127.0.0.1:PORT, http://127.0.0.256:PORT * http://127.1:PORT
            http:/127.0.0.1:PORT unix://localhost:PORT unix:///absent/socket""");
    private static final List<String> CIPHERS = words("""
            TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256 TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256 TLS_RSA_WITH_AES_128_CBC_SHA
            TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256 TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384 TLS_RSA_WITH_AES_256_GCM_SHA384
            TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305 TLS_ECDHE_RSA_WITH_3DES_EDE_CBC_SHA | TLS_AES_128_GCM_SHA256
            TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256 ECDHE-RSA-AES128-GCM-SHA256 TLS_RSA_WITH_AES_256_CBC_SHA256
            TLS_ECDHE_ECDSA_WITH_3DES_EDE_CBC_SHA""");
    private static final List<String> LOG_OUTPUTS = words(
            "default stdout stderr | etcd.log stdout,stderr default,stderr stderr,stderr stderr,etcd.log stderr, udp:log");
    private static final Map<String, List<String>> BY_NAME = Map.ofEntries(
            Map.entry("auth-token", words("""
                    simple simple,a=b jwt,sign-method=RS256,priv-key=KEY jwt,sign-method=HS256,priv-key=KEY,ttl=5m | jwt
                    Simple simple,a simple,a=b,a=c jwt,priv-key=KEY jwt,sign-method=RS256 oauth
                    jwt,sign-method=RS256,priv-key=KEY,ttl=1d""")),
            Map.entry("auto-compaction-mode", words("periodic revision | Periodic hourly")),
            // No negative duration: whether etcd survives one is a race.
            Map.entry(
                    "auto-compaction-retention",
                    words("0 1 +3 08 1000 30m 72h 1.5h | -1 1d 1.5 0x10 1_0 1ns 9223372036854775808")),
            Map.entry(
                    "quota-backend-bytes",
                    words(
                            "0 -1 20738 4294967296 8589934592 0x40000000 | 8 20737 8Gi 1125899906842624 9223372036854775807")),
            Map.entry(
                    "max-request-bytes",
                    words("19 1024 1572864 10485760 4294967296 | 0 15 10Mi 9223372036854775807 18446744073709551615")),
            Map.entry("data-dir", words("VOLUME VOLUME/a | VOLUME/a/b VOLUME/./")),
            Map.entry("wal-dir", words("VOLUME/wal VOLUME/member/wal | VOLUME VOLUME/a VOLUME/member")),
            Map.entry("name", words("orders-etcd-0 | a default")),
            Map.entry("initial-cluster-state", words("new | existing NEW")),
            Map.entry("proxy", words("off | on readonly OFF")),
            Map.entry("version", words("false 0 | true 3.5")),
            Map.entry("discovery", words("http://127.0.0.1:PORT | x")),
            Map.entry("discovery-fallback", words("exit proxy | Exit none")),
            Map.entry("self-signed-cert-validity", words("0 1 10 | 10y -1")),
            Map.entry("tls-min-version", words("TLS1.2 TLS1.3 | 1.2 TLS1.1")),
            Map.entry("tls-max-version", words("TLS1.2 TLS1.3 | tls1.3 TLS1.1")),
            Map.entry("v2-deprecation", words("not-yet write-only | gone write-only-drop-data never")),
            Map.entry("log-rotation-config-json", words("""
                    {"maxsize":1} {"MaxAge":7,"compress":true} {"maxsize":null} | {} null {"size":1} {maxsize:1} [] {"maxsize":"1"}
                    {"maxsize":1.5} {"compress":1} {"maxsize":1}}""")),
            Map.entry("heartbeat-interval", MILLISECONDS),
            Map.entry("election-timeout", MILLISECONDS),
            Map.entry(
                    "listen-client-urls",
                    words("CLIENT CLIENT,http://127.0.0.1:PORT | CLIENT,https://127.0.0.1:PORT CLIENT/ CLIENT,x")),
            Map.entry(
                    "listen-peer-urls",
                    words("PEER PEER,http://127.0.0.1:PORT | PEER,https://127.0.0.1:PORT PEER/ PEER,")),
            Map.entry("log-level", words("debug info warn error dpanic panic fatal | INFO warning trace")),
            Map.entry("log-output", LOG_OUTPUTS),
            Map.entry("log-outputs", LOG_OUTPUTS),
            Map.entry("log-package-levels", words("etcdmain=CRITICAL,etcdserver=DEBUG *=W | etcdmain raft=loud")),
            Map.entry("logger", words("zap zap capnslog | ZAP json")));
    private static final List<String> JUNK = words("true 1 10s yes x 0");
    // These are rarely drawn together by chance.
    private static final List<List<String>> RELATED = List.of(
            List.of("heartbeat-interval", "election-timeout"),
            List.of("logger", "log-outputs", "log-output"),
            List.of("quota-backend-bytes", "max-snapshots", "max-wals", "max-request-bytes", "snapshot-count"),
            List.of("logger", "log-outputs", "log-output", "log-level", "debug", "log-package-levels"),
            List.of("auto-compaction-mode", "auto-compaction-retention"),
            List.of("data-dir", "wal-dir", "name", "initial-cluster-state", "proxy", "discovery-fallback"),
            List.of("enable-log-rotation", "log-outputs", "log-rotation-config-json"),
            List.of("auto-tls", "peer-auto-tls", "self-signed-cert-validity"),
            List.of("cipher-suites", "tls-min-version", "tls-max-version"),
            List.of("cipher-suites", "auto-tls", "listen-client-urls", "listen-metrics-urls"),
            List.of("peer-cert-allowed-cn", "peer-cert-allowed-hostname", "peer-auto-tls", "listen-peer-urls"),
            List.of("cert-file", "key-file", "peer-cert-file", "peer-key-file", "listen-metrics-urls"),
            List.of("experimental-enable-lease-checkpoint", "experimental-enable-lease-checkpoint-persist", "logger"));
    // No rule can know what these name, and tracing would call a collector.
    private static final Pattern LEFT_OUT = Pattern.compile(
            "initial-cluster|initial-advertise-peer-urls|config-file|.*(ca|crl)-file|.*enable-distributed-tracing");

    private final Random random;
    private final Map<String, FlagType> types = new TreeMap<>();
    private final List<String> ofTheRelease;

    FlagSets(long seed, Release release) {
        random = new Random(seed);
        FlagTable.rows().stream()
                .filter(flag -> !LEFT_OUT.matcher(flag.name()).matches())
                .forEach(flag -> types.put(flag.name(), flag.type()));
        ofTheRelease = types.keySet().stream()
                .filter(name -> FlagTable.of(release).named(name).isPresent())
                .toList();
    }

    FlagSet next() {
        List<String> extraArgs = new ArrayList<>();
        Map<String, String> env = new LinkedHashMap<>();
        List<String> pool = pool();
        for (int count = 1 + random.nextInt(4); count > 0; count--) {
            String name = pick(chance(3) ? List.copyOf(types.keySet()) : pool);
            if (chance(25)) {
                env.put(variable(name), chance(8) ? "" : value(name));
            } else {
                extraArgs.add(argument(name));
            }
        }
        if (chance(6)) {
            env.put(
                    pick(words("ETCD_VERSION ETCD_NAME ETCD_DATA_DIR ETCD_OTHER GOGC GOMEMLIMIT")),
                    pick(List.of("3.4.16", "1000MiB", "")));
        }
        return new FlagSet(1, chance(35), extraArgs, env);
    }

    FlagSet nextEtcdOptions() {
        return FlagSet.ofEtcdOptions(1, options(name -> true));
    }

    /** Entries of a command line, for flags that pass the test. */
    List<String> options(Predicate<String> isWanted) {
        List<String> options = new ArrayList<>();
        List<String> usual = List.of("--%s=%s", "--%s=%s", "--%s|%s", "-%s=%s");
        List<String> odd = List.of(
                "%s=%s",
                "--%s",
                "--%s=",
                "--%s %s",
                " --%s=%s",
                "--%s=%s ",
                "---%s=%s",
                "--%sx=%s",
                "--%S=%s",
                "-%s|%s",
                "--",
                "%2$s");
        for (String name : names(isWanted)) {
            String value = value(name);
            // A bar in the pattern separates two entries.
            for (String entry :
                    pick(chance(12) ? odd : usual).replace("|%s", "|%2$s").split("\\|", -1)) {
                // With a space at its end, a path would name a file that does not exist, which only gets a warning.
                options.add(String.format(
                        Locale.ROOT, name.endsWith("-file") ? entry.stripTrailing() : entry, name, value));
            }
        }
        return options;
    }

    /** Up to three flags, of which a few belong to another release. */
    List<String> names(Predicate<String> isWanted) {
        List<String> pool = pool();
        return Stream.generate(() -> pick(chance(3) ? List.copyOf(types.keySet()) : pool))
                .filter(isWanted)
                .limit(1 + random.nextInt(3))
                .toList();
    }

    private List<String> pool() {
        List<String> related =
                pick(RELATED).stream().filter(ofTheRelease::contains).toList();
        return chance(40) && !related.isEmpty() ? related : ofTheRelease;
    }

    String variable(String name) {
        return "ETCD_" + (chance(5) ? name : name.toUpperCase(Locale.ROOT).replace('-', '_'));
    }

    private String argument(String name) {
        List<String> usual = List.of("%s=%s", "--%s=%s");
        List<String> odd = List.of(
                "%s",
                "--%s",
                "%s=",
                " %s = %s ",
                "\u00a0%s=%s\n",
                "-%s=%s",
                "---%s=%s",
                "--%s %s",
                "-- %s=%s",
                "%sx=%s",
                "%S=%s",
                "",
                " ",
                "=",
                "--",
                "%2$s");
        String form = pick(chance(12) ? odd : usual);
        return String.format(Locale.ROOT, form, name, value(name));
    }

    String value(String name) {
        if (name.endsWith("-file")) {
            return name.endsWith("key-file") ? "KEY" : "CERT";
        }
        if (chance(4) && !name.endsWith("-dir")) {
            return pick(JUNK);
        }
        if (BY_NAME.containsKey(name)) {
            return pickUsually(BY_NAME.get(name));
        }
        return switch (types.get(name)) {
            case BOOL -> pickUsually(BOOLEANS);
            case INT, UINT, UINT32, MILLISECONDS, SECONDS -> pickUsually(NUMBERS);
            case DURATION, POSITIVE_DURATION -> pickUsually(DURATIONS);
            case URLS, LISTEN_URLS, ADVERTISED_URLS, ORIGINS -> pickUsually(URLS);
            case CIPHERS ->
                Stream.generate(() -> pickUsually(CIPHERS))
                        .limit(1 + random.nextInt(3))
                        .collect(joining(","));
            default -> pick(JUNK);
        };
    }

    /** Usual values come before the bar. Which of them etcd accepts is for etcd to say. */
    private String pickUsually(List<String> values) {
        int bar = values.indexOf("|");
        return pick(chance(25) ? values.subList(bar + 1, values.size()) : values.subList(0, bar));
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }

    private static List<String> words(String text) {
        return List.of(text.split("\\s+", -1));
    }
}
