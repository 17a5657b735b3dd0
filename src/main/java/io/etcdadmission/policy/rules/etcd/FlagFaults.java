package io.etcdadmission.policy.rules.etcd;

import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.etcd.Advice;
import io.etcdadmission.etcd.ConfigError;
import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.Origin;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.PlannedWrite;
import io.etcdadmission.text.Secrets;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the rules on etcd's flags share: the configuration that a write gives, and faults at its settings. */
final class FlagFaults {
    private static final Pattern REFERENCE = Pattern.compile("\\$\\(([A-Za-z_][\\w.-]{0,99})\\)");

    private FlagFaults() {}

    /** Empty when the release is not known, or the user has set nothing, so that there is nothing to check. */
    static Optional<Configuration> onKnownRelease(PlannedWrite write) {
        Invocation invocation = write.plan().invocation();
        return write.release().filter(release -> invocation.isCustomised()).map(invocation::on);
    }

    static Fault at(Setting setting, String problem, String fix, Object... alsoRead) {
        return at(setting, problem, Advice.of(fix), alsoRead);
    }

    static Fault at(Setting setting, String problem, Advice advice, Object... alsoRead) {
        return Fault.advised(setting.origin(), problem, () -> advice, List.of(setting.content(), List.of(alsoRead)));
    }

    static Fault at(Invocation.Malformed entry) {
        return Fault.advised(entry.field(), entry.problem(), entry::advice, entry.content());
    }

    /**
     * Reports errors as faults. One in the launcher's own flag goes to the user's setting that provokes it. If
     * there is none, the rule on the field that the flag comes from covers it.
     */
    static Consumer<ConfigError> reporting(Invocation invocation, Configuration configuration, Consumer<Fault> report) {
        return error -> {
            Setting setting = error.setting();
            List<List<Object>> alsoRead = configuration.contentOf(error.alsoReads());
            if (setting.isFromUser()) {
                report.accept(
                        at(setting, problemOf(error), error.advice().replacedBy(fixOf(error, invocation)), alsoRead));
            } else if (!invocation.isManaged()) {
                error.alsoReads().stream()
                        .flatMap(flag -> configuration.setting(flag).stream())
                        .filter(Setting::isFromUser)
                        .findFirst()
                        .ifPresent(cause -> report.accept(at(
                                cause,
                                "as " + invocation.launcher() + " sets it, " + problemOf(error),
                                error.fix(),
                                alsoRead)));
            }
        };
    }

    static String problemOf(ConfigError error) {
        Setting setting = error.setting();
        String problem = setting.name() + " " + error.problem();
        if (error.instead() == null) {
            return problem;
        }
        if (setting.isImplied()) {
            return problem + ", but has no value";
        }
        // A comma or a slash in a password cuts a URL apart, so only the whole value shows what to mask.
        String shown = setting.text().contains("@") && !Secrets.areUnder(setting.flagName())
                ? Secrets.maskedUrls(setting.text())
                : error.instead();
        return problem + ", not " + quoted(shown)
                + undefinedIn(setting)
                        .map(name -> ", which stays as written because " + name + " is not defined")
                        .orElse("");
    }

    private static String fixOf(ConfigError error, Invocation invocation) {
        Setting setting = error.setting();
        if (error.instead() != null && setting.isImplied()) {
            return "write it as " + setting.name() + "=VALUE";
        }
        if (setting.flagName().equals(OverrideRules.FORCE_NEW_CLUSTER)) {
            return "remove it, unless you are recovering a cluster of one member";
        }
        if (error.quotes().stream().anyMatch(text -> text.contains("${")) && !invocation.isManaged()) {
            return "write the variable as $(NAME), because no shell fills in ${NAME} here";
        }
        return undefinedIn(setting)
                .filter(name -> error.instead() != null)
                .map(name -> adviceToDefine(name, setting, invocation))
                .orElse(error.fix());
    }

    /** The first undefined variable that a setting refers to. */
    static Optional<String> undefinedIn(Setting setting) {
        if (!setting.isLiteral()
                || !setting.text().contains("$(")
                || setting.written().contains("$$(")) {
            return Optional.empty();
        }
        Matcher reference = REFERENCE.matcher(setting.text());
        return reference.find() ? Optional.of(reference.group(1)) : Optional.empty();
    }

    static String adviceToDefine(String variable, Setting setting, Invocation invocation) {
        if (invocation.listOfVariables().equals(Origin.NONE)) {
            return "write the value itself in place of $(" + variable + ")";
        }
        return "define " + variable + (setting.isVariable() ? " above this entry" : " under env");
    }
}
