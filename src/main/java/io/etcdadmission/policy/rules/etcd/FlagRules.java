package io.etcdadmission.policy.rules.etcd;

import static io.etcdadmission.policy.Scope.STATE;
import static io.etcdadmission.policy.Severity.ADVISORY;
import static io.etcdadmission.policy.Severity.HARMFUL;
import static io.etcdadmission.policy.rules.etcd.FlagFaults.at;
import static io.etcdadmission.policy.rules.etcd.FlagFaults.onKnownRelease;
import static io.etcdadmission.policy.rules.etcd.FlagFaults.reporting;
import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.etcd.Advice;
import io.etcdadmission.etcd.Bootstrap;
import io.etcdadmission.etcd.Change;
import io.etcdadmission.etcd.ConfigError;
import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.Flag;
import io.etcdadmission.etcd.FlagTable;
import io.etcdadmission.etcd.FlagType;
import io.etcdadmission.etcd.GoValues;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.etcd.Startup;
import io.etcdadmission.etcd.Timing;
import io.etcdadmission.etcd.plan.DataVolume;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.PlannedWrite;
import io.etcdadmission.policy.Rule;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Rules that predict whether etcd starts. */
public final class FlagRules {
    public static final Rule FLAG_SYNTAX =
            new Rule("flag-syntax", HARMFUL, STATE, UnknownRelease.toDeny(FlagRules::syntax));

    public static final Rule FLAG_UNKNOWN =
            new Rule("flag-unknown", HARMFUL, STATE, UnknownRelease.toDeny(FlagRules::unknown));

    public static final Rule FLAG_VALUE =
            new Rule("flag-value", HARMFUL, STATE, UnknownRelease.toDeny(FlagRules::values));

    public static final Rule FLAG_TIMING =
            new Rule("flag-timing", HARMFUL, STATE, UnknownRelease.toDeny(FlagRules::timing));

    public static final Rule FLAG_ENV_CONFLICT =
            new Rule("flag-env-conflict", HARMFUL, STATE, UnknownRelease.toDeny(FlagRules::envConflict));

    public static final Rule FLAG_UNVERIFIED = new Rule(
            "flag-unverified",
            ADVISORY,
            STATE,
            UnknownRelease.toWarn((write, report) -> onKnownRelease(write)
                    .ifPresent(configuration -> unverified(write.plan().invocation(), configuration, report))));
    public static final Rule FLAG_BOOTSTRAP =
            new Rule("flag-bootstrap", HARMFUL, STATE, UnknownRelease.toDeny((write, report) -> {
                everyStart(write, report);
                firstStart(write, report);
            }));

    static final String VERSION_VARIABLE = "ETCD_VERSION";

    private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9.-]*");
    // Go's flag package handles this flag itself.
    private static final String HELP = "help";
    private static final Set<String> VARIABLES_WITHOUT_FLAG =
            Set.of("ETCD_CLIENT_DEBUG", "ETCD_UNSUPPORTED_ARCH", "ETCD_VERIFY");

    private FlagRules() {}

    static void syntax(PlannedWrite write, Consumer<Fault> report) {
        findSyntaxFaults(write, FlagType::needsValue, report);
        Invocation invocation = write.plan().invocation();
        invocation.arguments().stream()
                .filter(flag -> flag.isBlanked()
                        && invocation.isManaged()
                        && invocation.ownFlag(flag.name()).isPresent()
                        && !flag.name().equals("initial-cluster-token"))
                .forEach(flag -> report.accept(at(
                        flag,
                        flag.name() + " gets an empty value, which takes away " + invocation.launcher() + "'s own",
                        "remove this entry")));
    }

    /**
     * Reports only the syntax faults that stop etcd. A string flag without a value is left out, because etcd may take
     * the next flag as its value and start.
     */
    static void fatalSyntax(PlannedWrite write, Consumer<Fault> report) {
        findSyntaxFaults(write, type -> type.needsValue() && type != FlagType.STRING, report);
    }

    private static void findSyntaxFaults(PlannedWrite write, Predicate<FlagType> needsValue, Consumer<Fault> report) {
        Invocation invocation = write.plan().invocation();
        FlagTable table = write.configuration().table();
        invocation.malformed().forEach(entry -> report.accept(at(entry)));
        for (Setting argument : invocation.arguments()) {
            if (!NAME.matcher(argument.name()).matches()) {
                report.accept(Fault.advised(
                        argument.origin(),
                        quoted(argument.name()) + " is not a flag's name",
                        () -> FlagHints.forMalformed(argument, table),
                        argument.content()));
            } else if (argument.isEmpty()
                    && table.setBy(argument).map(Flag::type).filter(needsValue).isPresent()) {
                report.accept(at(
                        argument, argument.name() + " needs a value, but has none", "give it a value, or remove it"));
            }
        }
    }

    static void unknown(PlannedWrite write, Consumer<Fault> report) {
        onKnownRelease(write)
                .filter(configuration -> configuration.release().isKnown())
                .ifPresent(configuration -> unknownFlags(configuration)
                        .forEach(flag -> report.accept(
                                hinted(flag, configuration, "etcd " + configuration.release() + " has no flag ", ""))));
    }

    static void values(PlannedWrite write, Consumer<Fault> report) {
        Invocation invocation = write.plan().invocation();
        onKnownRelease(write).ifPresent(configuration -> {
            values(invocation, configuration, true, report);
            if (invocation.passesDuplicates()) {
                Stream.concat(invocation.superseded().stream(), invocation.discarded().stream())
                        .filter(setting -> !setting.isVariable())
                        .flatMap(setting -> Startup.checkReplaced(configuration, setting).stream())
                        .filter(error -> configuration.release().isKnown() || !error.mayBeNewer())
                        .forEach(error -> report.accept(at(
                                error.setting(),
                                FlagFaults.problemOf(error),
                                Advice.guess("remove this entry", new Change.Removal(error.setting())))));
            }
        });
    }

    private static void unverified(Invocation invocation, Configuration configuration, Consumer<Fault> report) {
        Release release = configuration.release();
        if (!release.isKnown()) {
            String problem = "the flags of " + release + " are not known, and " + release.nearestKnown() + " has no ";
            unknownFlags(configuration)
                    .forEach(flag -> report.accept(hinted(flag, configuration, problem, "check that it exists, or ")));
            values(invocation, configuration, false, report);
        }
        configuration.variables().stream()
                .filter(variable -> configuration.table().setBy(variable).isEmpty())
                .filter(variable -> !VARIABLES_WITHOUT_FLAG.contains(variable.name()))
                .forEach(variable -> report.accept(hinted(
                        variable,
                        configuration,
                        "etcd " + release.nearestKnown() + " ignores the variable ",
                        "if it is meant for etcd, ")));
    }

    private static Stream<Setting> unknownFlags(Configuration configuration) {
        return configuration.written().stream()
                .filter(setting -> setting.source() == Setting.Source.ARGUMENT
                        && configuration.table().setBy(setting).isEmpty()
                        && NAME.matcher(setting.name()).matches()
                        && !setting.name().equals(HELP));
    }

    private static Fault hinted(Setting setting, Configuration configuration, String beforeName, String beforeHint) {
        return Fault.advised(
                setting.origin(),
                beforeName + quoted(setting.name()),
                () -> FlagHints.forUnknown(setting, configuration).after(beforeHint),
                List.of(setting.name()));
    }

    /** Reports the errors that are certain for this release or, if {@code certain} is false, the others. */
    private static void values(
            Invocation invocation, Configuration configuration, boolean certain, Consumer<Fault> report) {
        Consumer<ConfigError> asFault = reporting(invocation, configuration, report);
        Startup.checkValues(configuration, error -> {
            boolean isCertain = configuration.release().isKnown() || !error.mayBeNewer();
            if (isCertain == certain && !error.setting().name().equals(VERSION_VARIABLE)) {
                asFault.accept(error);
            }
        });
    }

    static void timing(PlannedWrite write, Consumer<Fault> report) {
        Configuration configuration = write.configuration();
        Timing.check(configuration, reporting(write.plan().invocation(), configuration, report));
    }

    static void envConflict(PlannedWrite write, Consumer<Fault> report) {
        onKnownRelease(write)
                .ifPresent(configuration -> envConflict(write.plan().invocation(), configuration, report));
    }

    private static Fault conflict(Setting variable, Setting flag, Invocation invocation) {
        boolean agree = flag.isLiteral() && variable.isLiteral() && flag.text().equals(variable.text());
        if (!variable.isFromUser()) {
            return Fault.advised(
                    flag.origin(),
                    "etcd exits when the flag " + flag.name() + " is set beside " + variable.name() + ", which "
                            + invocation.launcher() + " sets",
                    () -> Advice.safeIf(agree, "remove the flag", new Change.Removal(flag)),
                    List.of(variable.name()));
        }
        return Fault.advised(
                variable.origin(),
                "etcd exits when " + variable.name() + " is set beside the flag " + flag.name() + ", which "
                        + (flag.isFromUser() ? invocation.listOf(flag) : invocation.launcher()) + " sets",
                () -> adviceOnConflict(variable, flag, agree),
                List.of(variable.name()));
    }

    private static Advice adviceOnConflict(Setting variable, Setting flag, boolean agree) {
        String reference = "$(" + variable.name() + ")";
        if (flag.written().equals(reference)) {
            return Advice.safe("remove the flag, which only repeats the variable", new Change.Removal(flag));
        }
        return flag.written().contains(reference)
                ? Advice.of("give the variable a name that does not start with ETCD_, here and in the flag")
                : Advice.safeIf(agree, "remove the variable", new Change.Removal(variable));
    }

    static void envConflict(Invocation invocation, Configuration configuration, Consumer<Fault> report) {
        for (Setting variable : configuration.variables()) {
            Setting flag = configuration.shadowing(variable).orElse(null);
            if (flag != null && !configuration.release().isBefore(3, 4, 0)) {
                report.accept(conflict(variable, flag, invocation));
            } else if (variable.name().equals(VERSION_VARIABLE)
                    && configuration.release().isBefore(3, 5, 0)
                    && !variable.isEmpty()
                    && GoValues.parseBool(variable.text()).isEmpty()) {
                report.accept(at(
                        variable,
                        "etcd " + configuration.release()
                                + " reads ETCD_VERSION as its boolean flag version, and exits",
                        "remove it, as the image decides the release"));
            }
        }
    }

    static void everyStart(PlannedWrite write, Consumer<Fault> report) {
        Invocation invocation = write.plan().invocation();
        if (!invocation.isManaged()) {
            Bootstrap.checkEveryStart(
                    write.configuration(), FlagFaults.reporting(invocation, write.configuration(), report));
        }
    }

    private static void firstStart(PlannedWrite write, Consumer<Fault> report) {
        if (write.plan().invocation().isPastBootstrap()) {
            return;
        }
        DataVolume volume = write.plan().volume();
        boolean hasNoData = volume.startsEmpty() && (volume.isAbsent() || !write.isOfStored());
        Configuration configuration = write.configuration();
        Bootstrap.checkFirstStart(configuration)
                .or(() -> Bootstrap.checkJoin(configuration).filter(error -> hasNoData || !write.isOfStored()))
                .ifPresent(FlagFaults.reporting(
                        write.plan().invocation(),
                        configuration,
                        fault -> report.accept(
                                fault.doubting(hasNoData ? "" : "a member that already has data skips this check"))));
    }
}
