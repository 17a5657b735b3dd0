package io.etcdadmission.etcd;

import static io.etcdadmission.text.UserText.quoted;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What etcd refuses among the flags that tell a member who it is and where its peers are. */
public final class Bootstrap {
    private static final String NAME = "name";
    private static final String DEFAULT_NAME = "default";
    private static final String DEFAULT_CLUSTER = DEFAULT_NAME + "=" + Listeners.DEFAULT_PEER_URL;
    private static final String CLIENT_URLS = "advertise-client-urls";
    public static final String PEER_URLS = "initial-advertise-peer-urls";
    private static final Pattern IPV4 = Pattern.compile("(?:(?:0|[1-9]\\d{0,2})\\.){3}(?:0|[1-9]\\d{0,2})");

    private Bootstrap() {}

    /** Reports what etcd refuses at every start. */
    public static void checkEveryStart(Configuration configuration, Consumer<ConfigError> report) {
        // In a configuration file, the advertised URL keeps its default.
        if (configuration.isComplete()
                && configuration.entries().isEmpty()
                && !configuration.has(CLIENT_URLS)
                && !configuration.has("discovery")
                && configuration.text("proxy", "off").equals(Optional.of("off"))) {
            configuration
                    .error(
                            Listeners.CLIENT,
                            "needs " + CLIENT_URLS + ", or etcd exits",
                            "add that with the URL at which clients reach this member")
                    .ifPresent(report);
        }
        if (InitialCluster.in(configuration).isPresent() && !isDefaultCluster(configuration)) {
            Stream.of("discovery", "discovery-srv")
                    .filter(flag -> !configuration.text(flag, "").orElse("").isEmpty())
                    .flatMap(flag -> configuration
                            .error(
                                    flag,
                                    "cannot be set beside " + InitialCluster.FLAG,
                                    "remove one of them",
                                    InitialCluster.FLAG)
                            .stream())
                    .forEach(report);
        }
    }

    /** Returns what etcd refuses when it starts on an empty data folder. A member with data skips these checks. */
    public static Optional<ConfigError> checkFirstStart(Configuration configuration) {
        String name = textOrBlank(configuration, NAME, DEFAULT_NAME).orElse(null);
        // For a member with a name of its own, etcd replaces the default list by one that fits.
        if (InitialCluster.isFoundElsewhere(configuration)
                || (isDefaultCluster(configuration) && !DEFAULT_NAME.equals(name))) {
            return Optional.empty();
        }
        return textOrBlank(configuration, InitialCluster.FLAG, DEFAULT_CLUSTER)
                .map(InitialCluster::parse)
                .flatMap(cluster -> checkUrls(configuration, cluster)
                        .or(() -> name == null ? Optional.empty() : checkMember(configuration, cluster, name)));
    }

    /** Objects if the member is to join a cluster, but is told of no other member. */
    public static Optional<ConfigError> checkJoin(Configuration configuration) {
        boolean isAlone = InitialCluster.isAbsentFrom(configuration)
                || InitialCluster.in(configuration)
                        .filter(cluster -> cluster.size() == 1)
                        .isPresent();
        return isAlone && configuration.text(InitialCluster.STATE, "").equals(Optional.of("existing"))
                ? configuration.error(
                        InitialCluster.STATE,
                        "is existing, but " + InitialCluster.FLAG + " names no other member to join",
                        "if the member has no data yet, write new",
                        InitialCluster.FLAG)
                : Optional.empty();
    }

    /** Objects if the member has peers, but does not listen where it tells them to call it. */
    public static Optional<ConfigError> checkReachable(Configuration configuration) {
        String listeners =
                configuration.text(Listeners.PEER, Listeners.DEFAULT_PEER_URL).orElse(null);
        if (listeners == null
                || InitialCluster.in(configuration)
                        .filter(cluster -> cluster.size() > 1)
                        .isEmpty()) {
            return Optional.empty();
        }
        return Listeners.urls(configuration, PEER_URLS)
                .findFirst()
                .filter(advertised -> configuration
                        .urlsIn(listeners)
                        .noneMatch(url -> url.scheme().equals(advertised.scheme())
                                && url.portNumber() == advertised.portNumber()
                                && (advertised.isLoopback() || !url.isLoopback())))
                .flatMap(advertised -> configuration.error(
                        PEER_URLS,
                        "has a URL at which the member does not listen, since " + Listeners.PEER + " is "
                                + quoted(listeners),
                        "set " + Listeners.PEER + " to " + advertised.scheme() + "://0.0.0.0:"
                                + advertised.portNumber(),
                        Listeners.PEER))
                .map(error -> error.quoting(listeners));
    }

    private static Optional<String> textOrBlank(Configuration configuration, String flag, String byDefault) {
        return configuration
                .setting(flag)
                .filter(Setting::isBlanked)
                .map(Setting::text)
                .or(() -> configuration.text(flag, byDefault));
    }

    private static boolean isDefaultCluster(Configuration configuration) {
        return configuration.text(InitialCluster.FLAG, DEFAULT_CLUSTER).equals(Optional.of(DEFAULT_CLUSTER));
    }

    private static Optional<ConfigError> checkUrls(Configuration configuration, InitialCluster cluster) {
        Set<String> seen = new HashSet<>();
        return configuration
                .setting(InitialCluster.FLAG)
                .flatMap(setting -> cluster.urlsByName().entrySet().stream()
                        .flatMap(member -> member.getValue().stream()
                                .flatMap(url ->
                                        checkUrl(setting, member.getKey(), url, seen, configuration.release())
                                                .stream()))
                        .findFirst());
    }

    private static Optional<ConfigError> checkUrl(
            Setting setting, String name, String url, Set<String> seen, Release release) {
        if (url.isEmpty()) {
            return Optional.of(ConfigError.toValue(
                    setting,
                    "takes NAME=URL for each member",
                    name,
                    "write each as NAME=http://HOST:PORT, between commas"));
        }
        return Url.check(setting, url, FlagType.URLS, release)
                .or(() -> seen.add(url)
                        ? Optional.empty()
                        : Optional.of(ConfigError.toCombination(
                                        setting,
                                        "has the URL " + quoted(url) + " twice",
                                        "give each member a URL of its own")
                                .quoting(url)));
    }

    private static Optional<ConfigError> checkMember(Configuration configuration, InitialCluster cluster, String name) {
        List<String> listed = cluster.urlsByName().get(name);
        if (listed == null) {
            return configuration
                    .error(
                            InitialCluster.FLAG,
                            "has no member named " + quoted(name) + ", which is this member's name",
                            "give the member the same name in both " + NAME + " and " + InitialCluster.FLAG,
                            NAME)
                    .map(error -> error.quoting(name));
        }
        String advertised =
                configuration.text(PEER_URLS, Listeners.DEFAULT_PEER_URL).orElse(null);
        if (advertised == null
                || !configuration.text(InitialCluster.STATE, "new").equals(Optional.of("new"))
                || (advertised.equals(Listeners.DEFAULT_PEER_URL) && mayListenEverywhere(configuration))
                || mayBeEqual(
                        Url.parseAll(advertised).toList(),
                        Url.parseAll(String.join(",", listed)).toList())) {
            return Optional.empty();
        }
        String fix = "give the member the same URLs in both " + PEER_URLS + " and " + InitialCluster.FLAG;
        return configuration
                .error(
                        InitialCluster.FLAG,
                        "gives this member " + quoted(String.join(",", listed)) + ", but it advertises "
                                + quoted(advertised),
                        fix,
                        NAME,
                        PEER_URLS)
                .map(error -> error.quoting(String.join(",", listed), advertised))
                .or(() -> configuration.error(
                        PEER_URLS,
                        "differs from the default of " + InitialCluster.FLAG + ", which is " + DEFAULT_CLUSTER,
                        fix,
                        NAME));
    }

    /** etcd then advertises the machine's own address in place of its default. */
    private static boolean mayListenEverywhere(Configuration configuration) {
        return configuration
                .text(Listeners.PEER, "")
                .filter(urls -> !urls.contains("//0.0.0.0:"))
                .isEmpty();
    }

    /** etcd resolves host names before it compares, so a name may equal any host. */
    private static boolean mayBeEqual(List<Url> advertised, List<Url> listed) {
        if (advertised.isEmpty() || listed.isEmpty() || advertised.size() > 1 || listed.size() > 1) {
            return advertised.isEmpty()
                    || listed.isEmpty()
                    || Set.copyOf(advertised).size() == listed.size()
                    || advertised.size() == listed.size();
        }
        Url one = advertised.get(0);
        Url other = listed.get(0);
        List<String> hosts = Stream.of(one, other)
                .map(url -> url.host().equals("localhost") ? "127.0.0.1" : url.host())
                .toList();
        return one.scheme().equals(other.scheme())
                && one.portNumber() == other.portNumber()
                && (hosts.get(0).equals(hosts.get(1)) || !hosts.stream().allMatch(IPV4.asMatchPredicate()));
    }
}
