package io.etcdadmission.policy.rules;

import static io.etcdadmission.policy.rules.FlagFaults.at;
import static io.etcdadmission.policy.rules.FlagFaults.reporting;

import io.etcdadmission.cluster.ClusterDocument;
import io.etcdadmission.cluster.Defaults;
import io.etcdadmission.cluster.Launch;
import io.etcdadmission.cluster.Spec;
import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.Discovery;
import io.etcdadmission.etcd.Listeners;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.etcd.Url;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Severity;
import io.etcdadmission.policy.Write;
import io.etcdadmission.text.UserText;
import io.fabric8.kubernetes.api.model.EnvVar;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rules on flags that etcd accepts, but that break what the operator has arranged. */
final class OverrideRules {
    static final Rule FLAG_RESERVED = new Rule(
            "flag-reserved",
            Severity.HARMFUL,
            Scope.STATE,
            "`name`, `initial-cluster`, `initial-cluster-state`, `initial-advertise-peer-urls`, a discovery service,"
                    + " `config-file`, `proxy`, `version` or `help`, [unless the value is harmless](kstone.md#the-operators-own-flags). Members would lose their identity, or not serve.",
            OverrideRules::reserved);

    static final Rule FLAG_LISTENER = new Rule(
            "flag-listener",
            Severity.HARMFUL,
            Scope.STATE,
            "Listen URLs that drop the operator's scheme and port, or keep them on loopback only; a second listener,"
                    + " such as for metrics, on a port that is taken; one fixed address for several pods.",
            OverrideRules::listener);

    static final Rule FLAG_FORCE_NEW_CLUSTER = new Rule(
            "flag-force-new-cluster",
            Severity.HARMFUL,
            Scope.STATE,
            "`force-new-cluster` with a size above 1. Every member would get it, and the cluster would split.",
            OverrideRules::forceNewCluster);

    static final String FORCE_NEW_CLUSTER = "force-new-cluster";
    static final String ANY_ADDRESS = "use 0.0.0.0 for all interfaces";

    private static final String STATE = "initial-cluster-state";
    private static final Set<String> IDENTITY = Set.of("name", "initial-cluster", "initial-advertise-peer-urls");

    private OverrideRules() {}

    private static Optional<String> harmOfReserved(Setting setting, Write write, Configuration configuration) {
        String flag = setting.flagName();
        if (IDENTITY.contains(flag)) {
            return harmOfIdentity(setting, write);
        }
        if (Discovery.FLAGS.contains(flag)) {
            return Optional.of("belongs to another way of finding members than the operator's");
        }
        return Optional.ofNullable(
                switch (flag) {
                    case STATE -> harmOfState(setting, write);
                    case "config-file" -> "makes etcd ignore the operator's flags";
                    case "proxy" ->
                        setting.isLiteral() && !setting.text().equalsIgnoreCase("off")
                                ? "is there to run a proxy in place of a member"
                                : null;
                    case "version" ->
                        setting.isLiteral() && !configuration.isSetTo(flag, false)
                                ? "is there to print the version in place of serving"
                                : null;
                    case "help" -> "makes etcd print its help and exit";
                    default -> null;
                });
    }

    private static Optional<String> harmOfIdentity(Setting setting, Write write) {
        boolean isFirstMembers = write.object()
                .launch()
                .operatorFlag(setting.flagName())
                .map(Setting::text)
                .equals(Optional.of(setting.text()));
        // A value made from the pod's own name comes out right for every member.
        boolean isEachMembers = isFirstMembers
                && !setting.flagName().equals("initial-cluster")
                && Stream.concat(
                                Stream.of(setting.written()),
                                write.object().spec().template().env().stream().map(EnvVar::getValue))
                        .noneMatch(text -> text != null && text.contains("-etcd-0"));
        int size = write.object().spec().size();
        if (!setting.isLiteral() || isEachMembers || (isFirstMembers && size == 1)) {
            return Optional.empty();
        }
        return Optional.of(
                size == 1 || (!isFirstMembers && !setting.written().equals(setting.text()))
                        ? "replaces the value by which the operator and other members know each member"
                        : "differs between members, but all would get this one value");
    }

    private static @Nullable String harmOfState(Setting setting, Write write) {
        Spec spec = write.object().spec();
        if (!setting.isLiteral()) {
            return null;
        }
        if (setting.text().equalsIgnoreCase("existing")) {
            // Members that have their data ignore it, and later ones get it from the operator too.
            return write.hasRun() && spec.hasClaim()
                    ? null
                    : "is existing, but the first member starts without data and has no cluster to join";
        }
        return spec.size() > 1 ? "would make each member that joins start a cluster of its own" : null;
    }

    private static void reserved(Write write, Consumer<Fault> report) {
        findReserved(write, setting -> true, report);
    }

    private static void findReserved(Write write, Predicate<Setting> counts, Consumer<Fault> report) {
        Configuration configuration = FlagFaults.configuration(write);
        for (Setting setting : configuration.written()) {
            boolean isRead = !setting.isVariable()
                    || (configuration.table().setBy(setting).isPresent()
                            && !setting.name().equals(FlagRules.VERSION_VARIABLE));
            if (isRead) {
                harmOfReserved(setting, write, configuration)
                        .filter(harm -> counts.test(setting))
                        .ifPresent(harm ->
                                report.accept(at(setting, UserText.plain(setting.name()) + " " + harm, "remove it")));
            }
        }
    }

    private static void listener(Write write, Consumer<Fault> report) {
        Configuration configuration = FlagFaults.configuration(write);
        for (String flag : List.of(Listeners.CLIENT, Listeners.PEER)) {
            Setting setting = configuration.setting(flag).orElseThrow();
            if (setting.source() == Setting.Source.OPERATOR || !setting.isLiteral() || setting.isEmpty()) {
                continue;
            }
            String own =
                    write.object().launch().operatorFlag(flag).orElseThrow().text();
            if (Listeners.urls(configuration, flag).noneMatch(url -> standsInFor(url, own))) {
                report.accept(at(
                        setting,
                        flag + " drops " + own + ", where probes and other pods reach the member",
                        "remove the flag",
                        own));
            }
        }
        findUnbindable(write, report);
    }

    /** The listeners that make etcd exit, on all pods or on all but one. */
    private static void findUnbindable(Write write, Consumer<Fault> report) {
        Configuration configuration = FlagFaults.configuration(write);
        Listeners.findClashes(configuration, reporting(configuration, report));
        int size = write.object().spec().size();
        fixedAddresses(configuration).forEach((setting, host) -> {
            if (host.contains(Url.NODE_ADDRESS)) {
                report.accept(at(
                        setting,
                        setting.name() + " listens on the node's address, which the pod does not have",
                        ANY_ADDRESS));
            } else if (size > 1) {
                report.accept(at(
                        setting,
                        setting.name() + " listens on " + host + ", which at most one of the " + size
                                + " pods can have",
                        ANY_ADDRESS));
            }
        });
    }

    /** The first such address of each of the user's listeners. */
    static Map<Setting, String> fixedAddresses(Configuration configuration) {
        Map<Setting, String> addresses = new LinkedHashMap<>();
        for (String flag : Listeners.FLAGS) {
            configuration
                    .setting(flag)
                    .filter(setting -> setting.source() != Setting.Source.OPERATOR)
                    .ifPresent(setting -> Listeners.urls(configuration, flag)
                            .filter(Url::hasFixedAddress)
                            .findFirst()
                            .ifPresent(url -> addresses.put(setting, url.host())));
        }
        return addresses;
    }

    /** The overrides with which etcd certainly does not run as a member. */
    static void fatalOverrides(Write write, Consumer<Fault> report) {
        findUnbindable(write, report);
        findReserved(write, setting -> isFatal(setting, write), report);
    }

    private static boolean isFatal(Setting reserved, Write write) {
        ClusterDocument object = write.object();
        return switch (reserved.flagName()) {
            // With initial-cluster, a new name can describe another cluster of one, which runs.
            case "name" ->
                !write.hasRun()
                        && object.launch().arguments().stream()
                                .noneMatch(flag -> flag.name().equals("initial-cluster"));
            case "initial-cluster", "initial-advertise-peer-urls" -> false;
            case STATE -> !write.hasRun() && reserved.text().equals("existing");
            // A custom image may hold the file.
            case "config-file" -> object.spec().repository().equals(Defaults.OPERATOR.repository());
            default -> reserved.isLiteral();
        };
    }

    private static boolean standsInFor(Url url, String own) {
        return own.startsWith(url.scheme() + "://") && own.endsWith(":" + url.portNumber()) && !url.isLoopback();
    }

    private static void forceNewCluster(Write write, Consumer<Fault> report) {
        Configuration configuration = FlagFaults.configuration(write);
        int size = write.object().spec().size();
        if (size > 1 && configuration.isSetTo(FORCE_NEW_CLUSTER, true)) {
            Setting setting = configuration.setting(FORCE_NEW_CLUSTER).orElseThrow();
            report.accept(new Fault(
                    Launch.fieldOf(setting),
                    "each of the " + size + " members would start a cluster of its own, and their data would diverge",
                    "remove " + setting.name() + ", or use it only while size is 1",
                    List.of(size)));
        }
    }
}
