package io.etcdadmission.forms.kstone;

import static io.etcdadmission.forms.kstone.KstoneFields.PAUSED;
import static io.etcdadmission.forms.kstone.KstoneFields.PROVIDER;
import static io.etcdadmission.policy.Check.onFields;
import static io.etcdadmission.policy.Scope.STATE;
import static io.etcdadmission.policy.Severity.ADVISORY;
import static io.etcdadmission.text.UserText.quoted;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.Fields;
import io.etcdadmission.etcd.Advice;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Write;
import java.util.List;
import java.util.function.Consumer;

/** Rules about whether the operator acts on an object at all. */
final class ControlRules {
    static final List<Rule> ALL = List.of(
            new Rule("control-paused", ADVISORY, STATE, onFields(ControlRules::controlPaused, PAUSED, Fields.SPEC)),
            new Rule("provider-unknown", ADVISORY, STATE, onFields(ControlRules::providerUnknown, PROVIDER)));

    private ControlRules() {}

    private static void controlPaused(Write write, Consumer<Fault> report) {
        String label = write.object().text(PAUSED);
        JsonNode spec = write.object().written(Fields.SPEC);
        if (label.equals("true")) {
            if (!spec.equals(write.stored().written(Fields.SPEC))) {
                report.accept(new Fault(
                        PAUSED,
                        "the cluster is paused, so the operator will not act on this change",
                        "remove the label when it should",
                        List.of(spec)));
            }
        } else if (!label.equals("false") && !write.object().written(PAUSED).isMissingNode()) {
            report.accept(new Fault(
                    PAUSED, quoted(label) + " does not pause the operator", "write true or false", List.of(label)));
        }
    }

    private static void providerUnknown(Write write, Consumer<Fault> report) {
        String provider = Spec.of(write.object()).provider();
        if (!provider.isEmpty() && !provider.equals(Defaults.PROVIDER)) {
            report.accept(Fault.advised(
                    PROVIDER,
                    quoted(provider) + " is ignored, as the operator has one provider",
                    () -> Advice.toWrite(PROVIDER, Defaults.PROVIDER, provider.equalsIgnoreCase(Defaults.PROVIDER)),
                    List.of(provider)));
        }
    }
}
