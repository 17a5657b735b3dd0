package io.etcdadmission.forms.kstone;

import static io.etcdadmission.forms.kstone.CertificateRole.CLIENT;
import static io.etcdadmission.forms.kstone.CertificateRole.PEER;
import static io.etcdadmission.forms.kstone.CertificateRole.SERVER;
import static io.etcdadmission.policy.Check.onFields;
import static io.etcdadmission.policy.Scope.CREATION;
import static io.etcdadmission.policy.Scope.STATE;
import static io.etcdadmission.policy.Severity.ADVISORY;
import static io.etcdadmission.policy.Severity.CORE;
import static io.etcdadmission.policy.Severity.HARMFUL;

import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.etcd.Advice;
import io.etcdadmission.etcd.Change;
import io.etcdadmission.forms.kstone.Secure.Tls;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Write;
import io.etcdadmission.policy.kubernetes.Syntax;
import io.etcdadmission.policy.rules.etcd.DurabilityRules;
import io.etcdadmission.text.UserText;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

final class TlsRules {
    static final List<Rule> ALL = List.of(
            new Rule("tls-source-conflict", CORE, STATE, onFields(TlsRules::sourceConflict, KstoneFields.TLS)),
            new Rule(
                    "tls-client-cert-missing", HARMFUL, STATE, onFields(TlsRules::clientCertMissing, KstoneFields.TLS)),
            new Rule("tls-mixed-sources", ADVISORY, STATE, onFields(TlsRules::mixedSources, KstoneFields.TLS)),
            new Rule("tls-off", ADVISORY, CREATION, onFields(TlsRules::off, KstoneFields.TLS)),
            new Rule(
                    "tls-san",
                    ADVISORY,
                    STATE,
                    onFields(TlsRules::sans, KstoneFields.TLS, KstoneFields.CLUSTER_DOMAIN)));

    private static final Pattern IP_ADDRESS =
            Pattern.compile("\\d{1,3}(?:\\.\\d{1,3}){3}|\\p{XDigit}{0,4}:\\p{XDigit}{0,4}:[\\p{XDigit}:.]*");

    private TlsRules() {}

    /** False when one of the role's two fields is ill-typed, and so only looks unset. */
    static boolean isReadable(ClusterDocument document, CertificateRole role) {
        return document.isReadable(role.secretField()) && document.isReadable(role.generateField());
    }

    private static boolean lacks(Write write, CertificateRole role) {
        return !Spec.of(write.object()).secure().tls().has(role) && isReadable(write.object(), role);
    }

    private static void clientCertMissing(Write write, Consumer<Fault> report) {
        Tls tls = Spec.of(write.object()).secure().tls();
        if (tls.has(SERVER) && lacks(write, CLIENT)) {
            boolean generated = tls.generates(SERVER);
            report.accept(Fault.advised(
                    generated ? CLIENT.generateField() : CLIENT.secretField(),
                    "server TLS without a client certificate crashes the operator, for every cluster",
                    () -> generated
                            ? Advice.guess("set this to true", new Change.FieldValue(CLIENT.generateField(), true))
                            : Advice.of("name a Secret with ca.pem, client.pem and client-key.pem"),
                    List.of()));
        }
    }

    private static void mixedSources(Write write, Consumer<Fault> report) {
        Tls tls = Spec.of(write.object()).secure().tls();
        if (tls.has(SERVER) && tls.has(CLIENT) && tls.generates(SERVER) != tls.generates(CLIENT)) {
            boolean generated = tls.generates(CLIENT);
            report.accept(new Fault(
                    generated ? CLIENT.generateField() : CLIENT.secretField(),
                    "the client certificate is " + (generated ? "generated" : "supplied")
                            + " and the server's is not, so their CAs probably differ",
                    "generate both or supply both, unless one CA signs them"));
        }
    }

    private static void off(Write write, Consumer<Fault> report) {
        boolean clients = lacks(write, SERVER);
        boolean peers = lacks(write, PEER);
        if (clients || peers) {
            String traffic = clients && peers ? "client and peer" : clients ? "client" : "peer";
            report.accept(new Fault(
                    KstoneFields.TLS,
                    traffic + " traffic is not encrypted",
                    () -> StoredAdvice.toSet(
                            write.operation() == Write.Operation.AUDIT
                                    ? DurabilityRules.inNewCluster(
                                            "TLS cannot be switched on later",
                                            "generate or supply all three certificates")
                                    : "generate or supply all three certificates now, as TLS cannot be switched on later",
                            write.object(),
                            KstoneFields.AUTO_TLS_CERT,
                            Stream.of(CertificateRole.values())
                                    .collect(Collectors.toMap(
                                            role -> role.generateField().leaf(), role -> true))),
                    List.of()));
        }
    }

    private static void sans(Write write, Consumer<Fault> report) {
        Tls tls = Spec.of(write.object()).secure().tls();
        String domain = KstoneCluster.domainOf(write.object());
        if (domain.endsWith(".") && (tls.generates(SERVER) || tls.generates(PEER))) {
            report.accept(new Fault(
                    KstoneFields.CLUSTER_DOMAIN,
                    "the generated certificates would name hosts that end in a dot, which TLS clients may not match",
                    "remove the final dot",
                    List.of(domain)));
        }
        List<String> names = tls.autoTLSCert().extraServerCertSANs();
        if (!names.isEmpty() && !tls.generates(SERVER)) {
            if (write.object().isReadable(SERVER.generateField())) {
                report.accept(new Fault(
                        KstoneFields.SANS,
                        "these names are only used in a generated server certificate",
                        "remove them",
                        List.of(new HashSet<>(names))));
            }
            return;
        }
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i);
            String host = (name.startsWith("*.") ? name.substring(2) : name).toLowerCase(Locale.ROOT);
            if (IP_ADDRESS.matcher(name).matches()) {
                String problem = UserText.quoted(name) + " would be written as a DNS name, which no IP address matches";
                report.accept(new Fault(
                        KstoneFields.SANS.index(i), problem, "have clients use a name, and list that", List.of(name)));
            } else if (!Syntax.DNS_SUBDOMAIN.accepts(host)) {
                String problem = UserText.quoted(name) + " is not a DNS name";
                report.accept(new Fault(
                        KstoneFields.SANS.index(i),
                        problem,
                        "write one host name, with no scheme or port",
                        List.of(name)));
            }
        }
    }

    private static void sourceConflict(Write write, Consumer<Fault> report) {
        Tls tls = Spec.of(write.object()).secure().tls();
        for (CertificateRole role : CertificateRole.values()) {
            String secret = tls.suppliedSecret(role);
            if (tls.generates(role) && !secret.isEmpty()) {
                report.accept(new Fault(
                        role.generateField(),
                        "the " + role + " certificate is both generated and supplied in Secret "
                                + UserText.quoted(secret),
                        "set this to false, or clear externalCerts."
                                + role.secretField().leaf(),
                        List.of(secret)));
            }
        }
    }
}
