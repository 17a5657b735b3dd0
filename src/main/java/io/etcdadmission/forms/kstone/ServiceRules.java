package io.etcdadmission.forms.kstone;

import static io.etcdadmission.forms.kstone.KstoneFields.CLIENT_PORT;
import static io.etcdadmission.forms.kstone.KstoneFields.LOAD_BALANCER;
import static io.etcdadmission.policy.Check.onFields;
import static io.etcdadmission.policy.Scope.CHANGE;
import static io.etcdadmission.policy.Scope.STATE;
import static io.etcdadmission.policy.Severity.ADVISORY;
import static io.etcdadmission.policy.Severity.HARMFUL;
import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Write;
import java.util.List;
import java.util.function.Consumer;

/** Rules about how clients reach a cluster. */
final class ServiceRules {
    static final List<Rule> ALL = List.of(
            new Rule("client-port-range", HARMFUL, STATE, onFields(ServiceRules::portRange, CLIENT_PORT)),
            new Rule("client-port-immutable", HARMFUL, CHANGE, onFields(ServiceRules::portImmutable, CLIENT_PORT)),
            new Rule(
                    "load-balancer-provider",
                    HARMFUL,
                    STATE,
                    onFields(ServiceRules::loadBalancerProvider, LOAD_BALANCER)),
            new Rule(
                    "load-balancer-plaintext",
                    ADVISORY,
                    STATE,
                    onFields(ServiceRules::loadBalancerPlaintext, LOAD_BALANCER, KstoneFields.TLS)));

    private static final String TKE = "tke";
    private static final int MAX_PORT = 65_535;

    private ServiceRules() {}

    private static boolean isUsable(int port) {
        return port >= 1 && port <= MAX_PORT && port != Spec.PEER_PORT;
    }

    static void portRange(Write write, Consumer<Fault> report) {
        int port = Spec.of(write.object()).effectiveClientPort();
        if (!isUsable(port)) {
            report.accept(new Fault(
                    CLIENT_PORT,
                    port + (port == Spec.PEER_PORT ? " is the peer port" : " is outside 1 to " + MAX_PORT),
                    "use another, or remove it for " + Spec.DEFAULT_CLIENT_PORT,
                    List.of(port)));
        }
    }

    private static void portImmutable(Write write, Consumer<Fault> report) {
        int before = Spec.of(write.stored()).effectiveClientPort();
        int after = Spec.of(write.object()).effectiveClientPort();
        if (before != after && isUsable(before) && write.stored().isReadable(CLIENT_PORT)) {
            report.accept(new Fault(
                    CLIENT_PORT,
                    "etcd would move to port " + after + ", but the readiness probe would not",
                    "keep " + before + ", and offer the other port through a Service of your own"));
        }
    }

    static void loadBalancerProvider(Write write, Consumer<Fault> report) {
        String provider = write.object().text(LOAD_BALANCER);
        if (!provider.isEmpty() && !provider.equals(TKE)) {
            report.accept(new Fault(
                    LOAD_BALANCER,
                    "the operator has no provider " + quoted(provider) + ", and would stop managing this cluster",
                    "write tke, or remove the annotation",
                    List.of(provider)));
        }
    }

    private static void loadBalancerPlaintext(Write write, Consumer<Fault> report) {
        if (write.object().text(LOAD_BALANCER).equals(TKE)
                && !Spec.of(write.object()).secure().tls().has(CertificateRole.SERVER)) {
            report.accept(new Fault(
                    LOAD_BALANCER,
                    "a load balancer would offer etcd unencrypted outside the cluster",
                    "remove the annotation, or create a new cluster with server TLS"));
        }
    }
}
