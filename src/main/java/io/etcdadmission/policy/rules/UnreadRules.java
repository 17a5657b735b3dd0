package io.etcdadmission.policy.rules;

import static io.etcdadmission.policy.Check.onFields;
import static io.etcdadmission.policy.Scope.STATE;
import static io.etcdadmission.policy.Severity.ADVISORY;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.UnknownSettings;
import io.etcdadmission.policy.Write;
import java.util.List;
import java.util.function.Consumer;

public final class UnreadRules {
    public static final Rule SETTINGS_UNREAD =
            new Rule("settings-unread", ADVISORY, STATE, onFields(UnreadRules::unread, FieldPath.ROOT));

    private UnreadRules() {}

    // The whole spec is the input, because any change of it may be one that nobody has judged.
    private static void unread(Write write, Consumer<Fault> report) {
        UnknownSettings.whyUnread(write.form(), write.object())
                .ifPresent(unseen -> report.accept(new Fault(
                        write.form().kind().isInClusters() ? Fields.SPEC : FieldPath.ROOT,
                        unseen.problem(),
                        unseen.fix(),
                        List.of(write.object().written(Fields.SPEC)))));
    }
}
