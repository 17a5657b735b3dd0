package io.etcdadmission.policy.rules.etcd;

import static io.etcdadmission.etcd.ResourceNeeds.QUOTA;
import static io.etcdadmission.policy.Check.onPlan;
import static io.etcdadmission.policy.Scope.STATE;
import static io.etcdadmission.policy.Severity.ADVISORY;
import static io.etcdadmission.policy.rules.etcd.FlagFaults.at;
import static io.etcdadmission.policy.rules.etcd.OverrideRules.FORCE_NEW_CLUSTER;
import static io.etcdadmission.text.UserText.quoted;
import static java.util.stream.Collectors.toSet;

import io.etcdadmission.etcd.Advice;
import io.etcdadmission.etcd.Capacity;
import io.etcdadmission.etcd.Change;
import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.FlagType;
import io.etcdadmission.etcd.Origin;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.etcd.ResourceNeeds;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.etcd.Url;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.policy.Check;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.PlanPart;
import io.etcdadmission.policy.PlannedWrite;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.text.UserText;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

public final class RiskRules {
    public static final Rule FLAG_RISKY = new Rule(
            "flag-risky",
            ADVISORY,
            STATE,
            onPlan(RiskRules::risky, PlanPart.SETTINGS, PlanPart.MEMBERS, PlanPart.VOLUME, PlanPart.LIMITS));

    private static final String REQUEST_SIZE = "max-request-bytes";
    private static final String GATES = "feature-gates";
    private static final String RETENTION = "auto-compaction-retention";
    private static final Pattern NEGATIVE_DURATION = Pattern.compile("-[0.]*+[1-9].*[a-z]");
    private static final BigInteger ADVISED_QUOTA = BigInteger.valueOf(8L << 30);
    private static final BigInteger ADVISED_REQUEST_SIZE = BigInteger.valueOf(10L << 20);
    // Stays safely below the 10 MiB that some releases can read back from their log.
    private static final BigInteger SAFE_REQUEST_SIZE = BigInteger.valueOf(9L << 20);
    private static final BigInteger LOG_RECORD_LIMIT = ADVISED_REQUEST_SIZE.subtract(BigInteger.valueOf(1024));
    // A value below these limits was probably meant in another unit.
    private static final BigInteger LIKELY_QUOTA = BigInteger.valueOf(16L << 20);
    private static final BigInteger LIKELY_REQUEST_SIZE = BigInteger.valueOf(16L << 10);

    private RiskRules() {}

    private static void risky(PlannedWrite write, Consumer<Fault> report) {
        DataDirRules.findUnknowable(write, report);
        if (!write.plan().invocation().isCustomised()) {
            return;
        }
        Configuration configuration = write.configuration();
        boolean isAlone = write.plan().members().withTheseFlags() == 1;
        Set<Setting> tooSmall = new HashSet<>();
        Capacity.check(configuration, error -> tooSmall.add(error.setting()));
        BiConsumer<String, Risk> warn = (flag, risk) -> configuration
                .setting(flag)
                .filter(setting -> !tooSmall.contains(setting))
                .ifPresent(setting ->
                        report.accept(at(setting, setting.name() + " " + risk.problem, risk.fix, risk.problem)));
        if (configuration.isSetTo("unsafe-no-fsync", true)) {
            warn.accept("unsafe-no-fsync", new Risk("loses acknowledged writes when a node fails", "remove it"));
        }
        if (configuration.isSetTo("strict-reconfig-check", false)) {
            warn.accept(
                    "strict-reconfig-check", new Risk("is off, so a change of size can lose the quorum", "remove it"));
        }
        if (configuration.isSetTo(FORCE_NEW_CLUSTER, true) && isAlone) {
            warn.accept(
                    FORCE_NEW_CLUSTER,
                    new Risk("drops all other members at every start", "remove it once the member has recovered"));
        }
        configuration
                .number(QUOTA, 0)
                .flatMap(quota -> riskOfQuota(quota, write))
                .ifPresent(risk -> warn.accept(QUOTA, risk));
        configuration
                .number(REQUEST_SIZE, 0)
                .flatMap(limit -> riskOfRequestSize(limit, configuration.release()))
                .ifPresent(risk -> warn.accept(REQUEST_SIZE, risk));
        if (configuration.number(ResourceNeeds.LOG_FILES, 1).equals(Optional.of(BigInteger.ZERO))) {
            warn.accept(
                    ResourceNeeds.LOG_FILES,
                    new Risk("is 0, so etcd keeps every file of its log until the disk is full", "remove it"));
        }
        if (isAlone && write.plan().members().shareFlags()) {
            OverrideRules.fixedAddresses(configuration).forEach((setting, host) -> {
                if (!host.contains(Url.NODE_ADDRESS)) {
                    warn.accept(
                            setting.flagName(),
                            new Risk(
                                    "listens on " + host + ", and etcd exits if its pod gets another address",
                                    OverrideRules.ANY_ADDRESS));
                }
            });
        }
        if (NEGATIVE_DURATION
                .matcher(configuration.text(RETENTION, "").orElse(""))
                .matches()) {
            warn.accept(RETENTION, new Risk("is negative, which crashes some starts of etcd", "remove the minus sign"));
        }
        findIneffective(write.plan().invocation(), configuration, report);
        if (write.plan().invocation().isManaged()) {
            findOverrides(write, report);
        } else {
            findDroppedGate(write.plan().invocation(), configuration).ifPresent(report);
        }
    }

    /** A user's list of gates replaces the launcher's, and is not merged with it. */
    private static Optional<Fault> findDroppedGate(Invocation invocation, Configuration configuration) {
        return invocation
                .ownFlag(GATES)
                .flatMap(own -> configuration
                        .setting(GATES)
                        .filter(gates -> gates.isFromUser()
                                && gates.isLiteral()
                                && !gates.text().contains(own.text().split("=", 2)[0]))
                        .map(gates -> at(
                                gates,
                                gates.name() + " replaces " + invocation.launcher() + "'s own list, and so drops "
                                        + own.text(),
                                "add " + own.text() + " to " + GATES)));
    }

    private record Risk(String problem, String fix) {}

    private static Optional<Risk> riskOfQuota(BigInteger quota, PlannedWrite write) {
        if (quota.signum() < 0) {
            return Optional.of(new Risk(
                    "is negative, so nothing stops the database from filling its disk",
                    SizingRules.ifDatabaseFits(write, "set a size in bytes, such as " + ResourceNeeds.DEFAULT_QUOTA)));
        }
        if (quota.signum() > 0 && quota.compareTo(LIKELY_QUOTA) < 0) {
            return Optional.of(new Risk(
                    "is only " + quota + " bytes, after which etcd takes no more writes",
                    "write the size in bytes, such as " + ResourceNeeds.DEFAULT_QUOTA + " for 2 GiB"));
        }
        Optional<Risk> aboveClaim = SizingRules.claimBelow(quota, write)
                .map(claim -> new Risk(
                        "is above the claim's " + UserText.plain(claim)
                                + ", so the disk fills before etcd raises an alarm",
                        SizingRules.adviceOnDisk(write)));
        return aboveClaim.or(() -> quota.compareTo(ADVISED_QUOTA) > 0
                ? Optional.of(new Risk(
                        "is above the 8 GiB that etcd advises",
                        SizingRules.ifDatabaseFits(write, "use at most " + ADVISED_QUOTA)))
                : Optional.empty());
    }

    private static Optional<Risk> riskOfRequestSize(BigInteger limit, Release release) {
        String lower = "use at most " + SAFE_REQUEST_SIZE + ", which is 9 MiB and safe on every release";
        if (limit.compareTo(LOG_RECORD_LIMIT) > 0 && limitsLogRecords(release)) {
            return Optional.of(new Risk(
                    "allows a write that etcd " + release
                            + " cannot read back from its log, after which it would not start again",
                    lower));
        }
        if (limit.compareTo(ADVISED_REQUEST_SIZE) > 0) {
            return Optional.of(new Risk("is above the 10 MiB that etcd advises", lower));
        }
        return limit.compareTo(LIKELY_REQUEST_SIZE) < 0
                ? Optional.of(new Risk(
                        "is only " + limit + " bytes, and every larger write fails",
                        "remove it for the default of 1.5 MiB"))
                : Optional.empty();
    }

    /** Reports a request limit above what the release can read back from its log. Used to judge an upgrade. */
    static void findUnreadableWrites(Configuration configuration, Consumer<Fault> report) {
        configuration
                .number(REQUEST_SIZE, 0)
                .filter(limit -> limit.compareTo(LOG_RECORD_LIMIT) > 0 && limitsLogRecords(configuration.release()))
                .flatMap(limit -> riskOfRequestSize(limit, configuration.release()))
                .ifPresent(risk -> configuration
                        .setting(REQUEST_SIZE)
                        .ifPresent(
                                setting -> report.accept(at(setting, setting.name() + " " + risk.problem, risk.fix))));
    }

    private static boolean limitsLogRecords(Release release) {
        return release.isBefore(3, 5, 5)
                && !release.isBefore(3, 3, 23)
                && (release.minor() != 4 || release.patch() >= 10);
    }

    private static void findIneffective(Invocation invocation, Configuration configuration, Consumer<Fault> report) {
        Map<String, Integer> winners = invocation.superseded().isEmpty()
                ? Map.of()
                : invocation.arguments().stream().collect(Collectors.toMap(Setting::name, Setting::index));
        Set<String> inEffect = invocation.superseded().isEmpty()
                ? Set.of()
                : configuration.written().stream()
                        .map(winner -> winner.content().toString())
                        .collect(toSet());
        for (Setting setting : invocation.superseded()) {
            boolean isReordered =
                    !setting.isVariable() && winners.getOrDefault(setting.name(), Integer.MAX_VALUE) < setting.index();
            report.accept(at(
                    setting,
                    quoted(setting.name())
                            + (isReordered
                                    ? " is set further up too, and that entry wins, as " + invocation.launcher()
                                            + " sorts them by value"
                                    : " is set again further down, and the last wins"),
                    Advice.safeIf(
                            inEffect.contains(setting.content().toString()),
                            "remove this entry",
                            new Change.Removal(setting))));
        }
        for (Setting argument : invocation.arguments()) {
            if (argument.text().startsWith("--")
                    && configuration
                            .table()
                            .setBy(argument)
                            .filter(flag -> flag.type() == FlagType.STRING)
                            .isPresent()
                    && invocation.passesDuplicates()) {
                report.accept(at(
                        argument,
                        argument.name() + " takes " + quoted(argument.text())
                                + " for its value, so that is not read as a flag",
                        "write it as --" + argument.name() + "=VALUE"));
            }
        }
        for (Setting variable : configuration.variables()) {
            if (variable.isFromUser()
                    && configuration.release().isBefore(3, 4, 0)
                    && configuration.shadowing(variable).isPresent()) {
                report.accept(
                        at(variable, variable.name() + " is ignored beside its flag, and stops 3.4", "remove it"));
            } else if (variable.name().equals(FlagRules.VERSION_VARIABLE)
                    && !configuration.release().isBefore(3, 5, 0)) {
                report.accept(at(variable, "ETCD_VERSION is ignored", "remove it, as the image decides the release"));
            }
        }
    }

    /** Reports overrides of the launcher's flags, except those that a denying rule already reports. */
    private static void findOverrides(PlannedWrite write, Consumer<Fault> report) {
        Invocation invocation = write.plan().invocation();
        List<Setting> overrides = invocation.arguments().stream()
                .filter(argument -> invocation
                        .ownFlag(argument.name())
                        .filter(own -> !own.text().equals(argument.text()))
                        .isPresent())
                .toList();
        if (overrides.isEmpty()) {
            return;
        }
        Set<Origin> denied = new HashSet<>();
        Stream.<Check.Finder<PlannedWrite>>of(
                        FlagRules::syntax, OverrideRules::reserved, OverrideRules::listener, DataDirRules::dataDir)
                .forEach(check -> check.findFaults(write, fault -> denied.add(fault.field())));
        overrides.stream()
                .filter(argument -> !denied.contains(argument.origin()))
                .forEach(argument -> report.accept(at(
                        argument,
                        argument.name() + " overrides " + invocation.launcher() + "'s own value, on every member",
                        "remove it, unless you depend on that")));
    }
}
