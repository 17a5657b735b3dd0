package io.etcdadmission.policy.rules;

import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.cluster.Launch;
import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.Objection;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Write;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the rules on etcd's flags share: the configuration that a write gives, and faults at its settings. */
final class FlagFaults {
    private static final Pattern REFERENCE = Pattern.compile("\\$\\(([A-Za-z_][\\w.-]{0,99})\\)");

    private FlagFaults() {}

    /** On the running release or, for rules that hold in any, on the newest when that cannot be read. */
    static Configuration configuration(Write write) {
        return write.object().launch().on(write.runningRelease().orElseGet(Release::newest));
    }

    /** The stored object's, on the same release. */
    static Configuration storedConfiguration(Write write) {
        return write.stored().launch().on(write.runningRelease().orElseGet(Release::newest));
    }

    /** Runs a check that means nothing without the release, or without a flag or variable of the user's. */
    static Rule.Check onRelease(BiConsumer<Configuration, Consumer<Fault>> check) {
        return (write, report) -> write.runningRelease()
                .filter(release -> write.object().launch().isCustomised())
                .ifPresent(release -> check.accept(write.object().launch().on(release), report));
    }

    static Fault at(Setting setting, String problem, String fix, Object... alsoRead) {
        return new Fault(Launch.fieldOf(setting), problem, fix, List.of(setting.content(), List.of(alsoRead)));
    }

    /** Leaves out an objection to the operator's own flag, which the rule on the field behind it covers. */
    static Consumer<Objection> reporting(Configuration configuration, Consumer<Fault> report) {
        return objection -> {
            Setting setting = objection.setting();
            if (setting.source() != Setting.Source.OPERATOR) {
                report.accept(at(
                        setting,
                        problemOf(objection),
                        fixOf(objection),
                        configuration.contentOf(objection.alsoReads())));
            }
        };
    }

    static String problemOf(Objection objection) {
        Setting setting = objection.setting();
        String problem = setting.name() + " " + objection.problem();
        if (objection.instead() == null) {
            return problem;
        }
        if (setting.isImplied()) {
            return problem + ", but has no value";
        }
        return problem + ", not " + quoted(objection.instead())
                + undefinedIn(setting)
                        .map(name -> ", which stays as written because " + name + " is not defined")
                        .orElse("");
    }

    private static String fixOf(Objection objection) {
        Setting setting = objection.setting();
        if (objection.instead() != null && setting.isImplied()) {
            return "write it as " + setting.name() + "=VALUE";
        }
        if (setting.flagName().equals(OverrideRules.FORCE_NEW_CLUSTER)) {
            return "remove it, unless you are recovering a cluster of one member";
        }
        return undefinedIn(setting)
                .filter(name -> objection.instead() != null)
                .map(name -> adviceToDefine(name, setting))
                .orElse(objection.fix());
    }

    /** The first variable that a setting refers to in vain. */
    static Optional<String> undefinedIn(Setting setting) {
        if (!setting.isLiteral()
                || !setting.text().contains("$(")
                || setting.written().contains("$$(")) {
            return Optional.empty();
        }
        Matcher reference = REFERENCE.matcher(setting.text());
        return reference.find() ? Optional.of(reference.group(1)) : Optional.empty();
    }

    static String adviceToDefine(String variable, Setting setting) {
        return "define " + variable + (setting.isVariable() ? " above this entry" : " under env");
    }
}
