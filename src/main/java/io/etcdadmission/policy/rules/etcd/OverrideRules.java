package io.etcdadmission.policy.rules.etcd;

import static io.etcdadmission.policy.Check.onPlan;
import static io.etcdadmission.policy.Scope.STATE;
import static io.etcdadmission.policy.Severity.HARMFUL;
import static io.etcdadmission.policy.rules.etcd.FlagFaults.at;
import static io.etcdadmission.policy.rules.etcd.FlagFaults.reporting;

import io.etcdadmission.etcd.Bootstrap;
import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.InitialCluster;
import io.etcdadmission.etcd.Listeners;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.etcd.Url;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.policy.Check;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.PlanPart;
import io.etcdadmission.policy.PlannedWrite;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.text.UserText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Rules on flags that etcd accepts, but that break what the launcher has arranged. */
public final class OverrideRules {
    public static final Rule FLAG_RESERVED = new Rule(
            "flag-reserved",
            HARMFUL,
            STATE,
            onPlan(OverrideRules::reserved, PlanPart.SETTINGS, PlanPart.MEMBERS, PlanPart.VOLUME));

    public static final Rule FLAG_LISTENER =
            new Rule("flag-listener", HARMFUL, STATE, UnknownRelease.toDeny(OverrideRules::listener));

    public static final Rule FLAG_FORCE_NEW_CLUSTER =
            new Rule("flag-force-new-cluster", HARMFUL, STATE, UnknownRelease.toDeny(OverrideRules::forceNewCluster));

    /** For a form that gives the same flags to a member on each of an unknown number of nodes. */
    public static final Check ON_EVERY_NODE = onPlan(
            (write, report) -> fixedAddresses(write.configuration()).forEach((setting, host) -> {
                if (!host.contains(Url.NODE_ADDRESS) && write.plan().members().withTheseFlags() == 1) {
                    report.accept(at(
                                    setting,
                                    setting.name() + " listens on " + host
                                            + " on every node, but only one can have that address",
                                    OverrideRules.ANY_ADDRESS)
                            .doubting("there may be only one node"));
                }
            }),
            PlanPart.SETTINGS,
            PlanPart.MEMBERS);

    static final String FORCE_NEW_CLUSTER = "force-new-cluster";
    static final String ANY_ADDRESS = "use 0.0.0.0 for all interfaces";

    private static final Set<String> IDENTITY = Set.of("name", "initial-cluster", "initial-advertise-peer-urls");

    private OverrideRules() {}

    private static Optional<String> harmOfReserved(Setting setting, PlannedWrite write, Configuration configuration) {
        String flag = setting.flagName();
        String launcher = write.plan().invocation().launcher();
        if (IDENTITY.contains(flag)) {
            return harmOfIdentity(setting, write);
        }
        if (InitialCluster.DISCOVERY_FLAGS.contains(flag)) {
            return Optional.of("belongs to another way of finding members than " + launcher + "'s");
        }
        return Optional.ofNullable(
                switch (flag) {
                    case InitialCluster.STATE -> harmOfState(setting, write);
                    case "config-file" -> "makes etcd ignore " + launcher + "'s flags";
                    case "proxy" ->
                        setting.isLiteral() && !setting.text().equalsIgnoreCase("off")
                                ? "makes etcd run as a proxy instead of a member"
                                : null;
                    case "version" ->
                        setting.isLiteral() && !configuration.isSetTo(flag, false)
                                ? "makes etcd print its version instead of serving"
                                : null;
                    case "help" -> "makes etcd print its help and exit";
                    default -> null;
                });
    }

    private static Optional<String> harmOfIdentity(Setting setting, PlannedWrite write) {
        boolean isFirstMembers = write.plan()
                .invocation()
                .ownFlag(setting.flagName())
                .map(Setting::text)
                .equals(Optional.of(setting.text()));
        // A value made from the pod's own name comes out right for every member.
        boolean isEachMembers = isFirstMembers
                && !setting.flagName().equals("initial-cluster")
                && write.plan().invocation().followsPodName(setting);
        int size = write.plan().members().withTheseFlags();
        if (!setting.isLiteral() || isEachMembers || (isFirstMembers && size == 1)) {
            return Optional.empty();
        }
        return Optional.of(
                size == 1 || (!isFirstMembers && !setting.written().equals(setting.text()))
                        ? "replaces the value by which "
                                + write.plan().invocation().launcher() + " and other members know each member"
                        : "must differ between members, but all of them would get this one value");
    }

    private static @Nullable String harmOfState(Setting setting, PlannedWrite write) {

        if (!setting.isLiteral()) {
            return null;
        }
        if (setting.text().equalsIgnoreCase("existing")) {
            // Members with data ignore this flag, and the operator sets it to existing for later members anyway.
            return write.hasRun() && write.plan().volume().isPresent()
                    ? null
                    : "is existing, but the first member starts without data and has no cluster to join";
        }
        return write.plan().members().withTheseFlags() > 1
                ? "would make each member that joins start a cluster of its own"
                : null;
    }

    static void reserved(PlannedWrite write, Consumer<Fault> report) {
        findReserved(write, setting -> true, report);
    }

    private static void findReserved(PlannedWrite write, Predicate<Setting> counts, Consumer<Fault> report) {
        if (!write.plan().invocation().isManaged()) {
            return;
        }
        Configuration configuration = write.configuration();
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

    static void listener(PlannedWrite write, Consumer<Fault> report) {
        Configuration configuration = write.configuration();
        Invocation invocation = write.plan().invocation();
        for (String flag : List.of(Listeners.CLIENT, Listeners.PEER)) {
            Setting setting =
                    configuration.setting(flag).filter(Setting::isFromUser).orElse(null);
            String own = invocation.ownFlag(flag).map(Setting::text).orElse(null);
            if (setting == null || own == null || !setting.isLiteral() || setting.isEmpty()) {
                continue;
            }
            List<Url> urls = Listeners.urls(configuration, flag).toList();
            if (!invocation.isManaged()) {
                findDropped(setting, urls, own, invocation.launcher()).ifPresent(report);
            } else if (urls.stream().noneMatch(url -> standsInFor(url, own))) {
                report.accept(at(
                        setting,
                        flag + " drops " + own + ", where other pods reach the member",
                        "remove the flag",
                        own));
            }
        }
        if (!invocation.isManaged()) {
            Bootstrap.checkReachable(configuration)
                    .ifPresent(reporting(
                            invocation,
                            configuration,
                            fault -> report.accept(fault.doubting("a Service or a proxy may forward to it"))));
        }
        findUnbindable(write, report);
    }

    /** Where no operator reserves the flag, the clients and peers may have been told of the new URL. */
    private static Optional<Fault> findDropped(Setting setting, List<Url> urls, String own, String launcher) {
        return Url.parseAll(own)
                .filter(needed -> urls.stream()
                        .noneMatch(url -> url.scheme().equals(needed.scheme())
                                && url.portNumber() == needed.portNumber()
                                && (url.isEverywhere() || url.isLoopback() == needed.isLoopback())))
                .findFirst()
                .map(needed -> at(
                                setting,
                                setting.name() + " replaces the list that " + launcher + " sets, and drops "
                                        + needed.scheme() + " on port " + needed.port()
                                        + (needed.isLoopback() ? " of 127.0.0.1" : " of the node's address"),
                                "keep that URL in the list")
                        .doubting("the clients and peers may use another URL"));
    }

    /** The listeners that make etcd exit, on all pods or on all but one. */
    private static void findUnbindable(PlannedWrite write, Consumer<Fault> report) {
        Configuration configuration = write.configuration();
        Listeners.findClashes(configuration, reporting(write.plan().invocation(), configuration, report));
        int size = write.plan().members().withTheseFlags();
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

    /** The first fixed IP address in each listener flag that the user sets. */
    static Map<Setting, String> fixedAddresses(Configuration configuration) {
        Map<Setting, String> addresses = new LinkedHashMap<>();
        for (String flag : Listeners.FLAGS) {
            configuration
                    .setting(flag)
                    .filter(setting -> setting.isFromUser())
                    .ifPresent(setting -> Listeners.urls(configuration, flag)
                            .filter(Url::hasFixedAddress)
                            .findFirst()
                            .ifPresent(url -> addresses.put(setting, url.host())));
        }
        return addresses;
    }

    /** The overrides with which etcd certainly does not run as a member. */
    static void fatalOverrides(PlannedWrite write, Consumer<Fault> report) {
        findUnbindable(write, report);
        findReserved(write, setting -> isFatal(setting, write), report);
    }

    private static boolean isFatal(Setting reserved, PlannedWrite write) {

        return switch (reserved.flagName()) {
            // Together with initial-cluster, a new name can describe a different one-member cluster, which does run.
            case "name" ->
                !write.hasRun()
                        && write.plan().invocation().arguments().stream()
                                .noneMatch(flag -> flag.name().equals("initial-cluster"));
            case "initial-cluster", "initial-advertise-peer-urls" -> false;
            case InitialCluster.STATE -> !write.hasRun() && reserved.text().equals("existing");
            // A custom image may hold the file.
            case "config-file" -> write.plan().image().isStock();
            default -> reserved.isLiteral();
        };
    }

    private static boolean standsInFor(Url url, String own) {
        return own.startsWith(url.scheme() + "://") && own.endsWith(":" + url.portNumber()) && !url.isLoopback();
    }

    static void forceNewCluster(PlannedWrite write, Consumer<Fault> report) {
        Configuration configuration = write.configuration();
        int size = write.plan().members().withTheseFlags();
        if (size > 1 && configuration.isSetTo(FORCE_NEW_CLUSTER, true)) {
            Setting setting = configuration.setting(FORCE_NEW_CLUSTER).orElseThrow();
            report.accept(new Fault(
                    setting.origin(),
                    "each of the " + size + " members would start a cluster of its own, and their data would diverge",
                    "remove " + setting.name() + ", or use it only while "
                            + StringUtils.substringAfterLast(
                                    write.plan().members().field().toString(), '.') + " is 1",
                    List.of(size)));
        }
    }
}
