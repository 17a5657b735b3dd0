package io.etcdadmission.forms.kstone;

import static io.etcdadmission.forms.kstone.KstoneFields.CLIENT_PORT;
import static io.etcdadmission.forms.kstone.KstoneFields.LOAD_BALANCER;
import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.policy.Check;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Severity;
import io.etcdadmission.policy.Write;
import java.util.List;
import java.util.function.Consumer;

/** Rules about how clients reach a cluster. */
public final class ServiceRules {
    public static final Rule CLIENT_PORT_RANGE = new Rule(
            "client-port-range",
            Severity.HARMFUL,
            Scope.STATE,
            "The client port must be between 1 and 65535, and must not be 2380.",
            Check.onFields(ServiceRules::portRange, CLIENT_PORT));

    public static final Rule CLIENT_PORT_IMMUTABLE = new Rule(
            "client-port-immutable",
            Severity.HARMFUL,
            Scope.CHANGE,
            "A valid client port must not change.",
            Check.onFields(ServiceRules::portImmutable, CLIENT_PORT));

    public static final Rule LOAD_BALANCER_PROVIDER = new Rule(
            "load-balancer-provider",
            Severity.HARMFUL,
            Scope.STATE,
            "The `loadbalancer-provider-name` annotation must be empty or `tke`, which is Tencent Kubernetes"
                    + " Engine.",
            Check.onFields(ServiceRules::loadBalancerProvider, LOAD_BALANCER));

    public static final Rule LOAD_BALANCER_PLAINTEXT = new Rule(
            "load-balancer-plaintext",
            Severity.ADVISORY,
            Scope.STATE,
            "A cluster behind a load balancer should have server TLS.",
            Check.onFields(ServiceRules::loadBalancerPlaintext, LOAD_BALANCER, KstoneFields.TLS));

    private static final String TKE = "tke";
    private static final int MAX_PORT = 65_535;

    private ServiceRules() {}

    private static boolean isUsable(int port) {
        return port >= 1 && port <= MAX_PORT && port != Spec.PEER_PORT;
    }

    private static void portRange(Write write, Consumer<Fault> report) {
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

    private static void loadBalancerProvider(Write write, Consumer<Fault> report) {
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
