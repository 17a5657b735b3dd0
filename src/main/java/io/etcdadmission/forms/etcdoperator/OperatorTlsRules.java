package io.etcdadmission.forms.etcdoperator;

import static io.etcdadmission.forms.etcdoperator.OperatorCluster.TLS;
import static io.etcdadmission.policy.Check.onFields;
import static io.etcdadmission.policy.Scope.STATE;
import static io.etcdadmission.policy.Severity.ADVISORY;
import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.etcd.GoValues;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Write;
import io.etcdadmission.text.Spelling;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rules on {@code spec.tls}. */
final class OperatorTlsRules {
    static final List<Rule> ALL = List.of(
            new Rule("tls-not-served", ADVISORY, STATE, onFields(OperatorTlsRules::notServed, TLS)),
            new Rule("tls-not-issued", ADVISORY, STATE, onFields(OperatorTlsRules::notIssued, TLS)));

    private static final FieldPath PROVIDER = TLS.field("provider");
    private static final FieldPath AUTO = TLS.field("providerCfg").field("autoCfg");
    private static final FieldPath CERT_MANAGER = TLS.field("providerCfg").field("certManagerCfg");
    private static final List<String> PROVIDERS = List.of("auto", "cert-manager");
    private static final Duration YEAR = Duration.ofDays(365);
    private static final Pattern DAYS = Pattern.compile("(\\d{1,5})d");
    private static final String OUTCOME =
            ", so the operator cannot issue the certificates, and creates no pod without them";

    private OperatorTlsRules() {}

    private static void notServed(Write write, Consumer<Fault> report) {
        if (write.object().decoded(TLS).isObject()) {
            report.accept(new Fault(
                    TLS,
                    "up to v0.2 the operator issues certificates, but its pods do not mount them and serve plain http",
                    "do not rely on this field for encryption, and limit who can reach the pods with a NetworkPolicy"));
        }
    }

    private static void notIssued(Write write, Consumer<Fault> report) {
        ClusterDocument object = write.object();
        String provider = object.text(PROVIDER);
        boolean isAuto = provider.isEmpty() || provider.equals("auto");
        if (!isAuto && !PROVIDERS.contains(provider)) {
            report.accept(new Fault(
                    PROVIDER,
                    "there is no provider " + quoted(provider) + OUTCOME,
                    Spelling.fix(provider, PROVIDERS, "use auto or cert-manager"),
                    List.of(provider)));
        } else if (!isAuto && object.decoded(CERT_MANAGER).isMissingNode()) {
            report.accept(new Fault(CERT_MANAGER, "is missing" + OUTCOME, "add it, with issuerKind and issuerName"));
        } else {
            checkValidity(object, (isAuto ? AUTO : CERT_MANAGER).field("validityDuration"), isAuto, report);
        }
    }

    private static void checkValidity(ClusterDocument object, FieldPath field, boolean isAuto, Consumer<Fault> report) {
        String text = object.text(field);
        Duration validity = GoValues.parseDuration(text).orElse(null);
        if (validity == null && !text.isEmpty()) {
            Matcher days = DAYS.matcher(text);
            long hours = Math.max(
                    days.matches() ? 24 * Long.parseLong(days.group(1)) : YEAR.toHours(), isAuto ? YEAR.toHours() : 1);
            report.accept(new Fault(
                    field,
                    quoted(text) + " is not a duration in hours, minutes or seconds" + OUTCOME,
                    "write " + hours + "h",
                    List.of(text)));
        } else if (isAuto && validity != null && !validity.isZero() && validity.compareTo(YEAR) < 0) {
            report.accept(new Fault(
                    field,
                    quoted(text) + " is less than a year" + OUTCOME,
                    "write " + YEAR.toHours() + "h",
                    List.of(text)));
        }
    }
}
