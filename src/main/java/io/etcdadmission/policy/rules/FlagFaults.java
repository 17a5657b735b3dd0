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
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** What the rules on etcd's flags share: the configuration that a write gives, and faults at its settings. */
final class FlagFaults {
    private FlagFaults() {}

    /** On the running release or, for rules that hold in any, on the newest when that cannot be read. */
    static Configuration configuration(Write write) {
        return write.object().launch().on(write.runningRelease().orElseGet(Release::newest));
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
                String instead = objection.instead() == null ? "" : ", not " + quoted(objection.instead());
                report.accept(at(
                        setting,
                        setting.name() + " " + objection.problem() + instead,
                        objection.fix(),
                        configuration.contentOf(objection.alsoReads())));
            }
        };
    }
}
