package io.etcdadmission.policy.rules;

import static io.etcdadmission.policy.rules.FlagFaults.at;
import static io.etcdadmission.policy.rules.FlagFaults.onRelease;
import static io.etcdadmission.policy.rules.FlagFaults.reporting;
import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.cluster.Launch;
import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.Flag;
import io.etcdadmission.etcd.FlagTable;
import io.etcdadmission.etcd.FlagType;
import io.etcdadmission.etcd.GoValues;
import io.etcdadmission.etcd.Objection;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.etcd.Startup;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Severity;
import io.etcdadmission.policy.Write;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Rules that predict whether etcd starts. */
final class FlagRules {
    static final Rule FLAG_SYNTAX = new Rule(
            "flag-syntax",
            Severity.HARMFUL,
            Scope.STATE,
            "An entry of `extraArgs` whose name is not `[a-z][a-z0-9.-]*`, a value in an entry of its own, or an empty value on a flag that is no"
                    + " boolean. etcd exits, or takes the next flag for the value.",
            FlagRules::syntax);

    static final Rule FLAG_UNKNOWN = new Rule(
            "flag-unknown",
            Severity.HARMFUL,
            Scope.STATE,
            "A flag that the running release does not have.",
            onRelease(FlagRules::unknown));

    static final Rule FLAG_VALUE = new Rule(
            "flag-value",
            Severity.HARMFUL,
            Scope.STATE,
            "A value that [etcd refuses](predictions.md#etcd), alone or beside another: `8Gi`, `1e4`, `yes`, `7d`, a"
                    + " wrong choice, a variable that is not defined, a `wal-dir` that holds the data, or `GOMEMLIMIT=2Gi`.",
            onRelease((configuration, report) -> values(configuration, true, report)));

    static final Rule FLAG_TIMING = new Rule(
            "flag-timing",
            Severity.HARMFUL,
            Scope.STATE,
            "A heartbeat of 0, five heartbeats above the election timeout, or that above 50000 ms. The defaults are 100"
                    + " and 1000.",
            FlagRules::timing);

    static final Rule FLAG_ENV_CONFLICT = new Rule(
            "flag-env-conflict",
            Severity.HARMFUL,
            Scope.STATE,
            "From 3.4, `ETCD_X` while the operator or `extraArgs` sets `x`, even to the same value. Before 3.5,"
                    + " `ETCD_VERSION`. etcd exits.",
            onRelease(FlagRules::envConflict));

    static final Rule FLAG_UNVERIFIED = new Rule(
            "flag-unverified",
            Severity.ADVISORY,
            Scope.STATE,
            "An unknown flag or choice on [a release that the flag table lacks](predictions.md#releases), or an unknown"
                    + " `ETCD_*` variable.",
            onRelease(FlagRules::unverified));

    static final String VERSION_VARIABLE = "ETCD_VERSION";

    private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9.-]*");
    // Go's flag package answers this one itself.
    private static final String HELP = "help";
    private static final Set<String> VARIABLES_WITHOUT_FLAG =
            Set.of("ETCD_CLIENT_DEBUG", "ETCD_UNSUPPORTED_ARCH", "ETCD_VERIFY");

    private FlagRules() {}

    private static void syntax(Write write, Consumer<Fault> report) {
        findSyntaxFaults(write, FlagType::needsValue, report);
        Launch launch = write.object().launch();
        launch.arguments().stream()
                .filter(flag -> flag.isBlanked()
                        && launch.operatorFlag(flag.name()).isPresent()
                        && !flag.name().equals("initial-cluster-token"))
                .forEach(flag -> report.accept(at(
                        flag,
                        flag.name()
                                + " is empty once its variables are filled in, which takes away the operator's own value",
                        "remove this entry")));
    }

    /** Less a flag without a value that takes any text, as etcd may start with the next flag for its value. */
    static void fatalSyntax(Write write, Consumer<Fault> report) {
        findSyntaxFaults(write, type -> type.needsValue() && type != FlagType.STRING, report);
    }

    private static void findSyntaxFaults(Write write, Predicate<FlagType> needsValue, Consumer<Fault> report) {
        Launch launch = write.object().launch();
        FlagTable table = FlagFaults.configuration(write).table();
        for (Setting flag : launch.split()) {
            report.accept(at(
                    flag,
                    flag.name() + " has its value in the next entry, which the operator passes as a flag of its own",
                    "join the two entries into " + quoted(flag.name() + "=" + flag.written())));
        }
        for (Setting argument : launch.arguments()) {
            if (!NAME.matcher(argument.name()).matches()) {
                report.accept(new Fault(
                        Launch.fieldOf(argument),
                        quoted(argument.name()) + " is not a flag's name",
                        () -> FlagHints.forMalformed(argument, table),
                        argument.content()));
            } else if (argument.isEmpty()
                    && table.setBy(argument).map(Flag::type).filter(needsValue).isPresent()) {
                report.accept(at(
                        argument,
                        argument.name() + " has no value, so etcd would take the next flag for one",
                        "give it a value, or remove it"));
            }
        }
    }

    private static void unknown(Configuration configuration, Consumer<Fault> report) {
        if (configuration.release().isKnown()) {
            unknownFlags(configuration)
                    .forEach(flag -> report.accept(
                            hinted(flag, configuration, "etcd " + configuration.release() + " has no flag ", "")));
        }
    }

    private static void unverified(Configuration configuration, Consumer<Fault> report) {
        Release release = configuration.release();
        if (!release.isKnown()) {
            String problem = "the flags of " + release + " are not known, and " + release.nearestKnown() + " has no ";
            unknownFlags(configuration)
                    .forEach(flag -> report.accept(hinted(flag, configuration, problem, "check that it exists, or ")));
            values(configuration, false, report);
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
        return new Fault(
                Launch.fieldOf(setting),
                beforeName + quoted(setting.name()),
                () -> beforeHint + FlagHints.forUnknown(setting, configuration),
                List.of(setting.name()));
    }

    /** Reports the objections that are certain for this release, or else those that are not. */
    private static void values(Configuration configuration, boolean certain, Consumer<Fault> report) {
        Consumer<Objection> asFault = reporting(configuration, report);
        Startup.checkValues(configuration, objection -> {
            boolean isCertain = configuration.release().isKnown() || !objection.mayBeNewer();
            if (isCertain == certain && !objection.setting().name().equals(VERSION_VARIABLE)) {
                asFault.accept(objection);
            }
        });
    }

    private static void timing(Write write, Consumer<Fault> report) {
        Configuration configuration = FlagFaults.configuration(write);
        Startup.checkTiming(configuration, reporting(configuration, report));
    }

    static void envConflict(Configuration configuration, Consumer<Fault> report) {
        for (Setting variable : configuration.variables()) {
            Setting flag = configuration.shadowing(variable).orElse(null);
            if (flag != null && !configuration.release().isBefore(4, 0)) {
                boolean isOperators = flag.source() == Setting.Source.OPERATOR;
                report.accept(new Fault(
                        Launch.fieldOf(variable),
                        "etcd exits when " + variable.name() + " is set beside the flag " + flag.name() + ", which "
                                + (isOperators ? "the operator" : "extraArgs") + " sets",
                        "remove the variable",
                        List.of(variable.name())));
            } else if (variable.name().equals(VERSION_VARIABLE)
                    && configuration.release().isBefore(5, 0)
                    && !variable.isEmpty()
                    && GoValues.parseBool(variable.text()).isEmpty()) {
                report.accept(at(
                        variable,
                        "etcd " + configuration.release()
                                + " reads ETCD_VERSION as its boolean flag version, and exits",
                        "remove it, as spec.version chooses the release"));
            }
        }
    }
}
