package io.etcdadmission.policy.rules;

import static io.etcdadmission.cluster.CertificateRole.CLIENT;
import static io.etcdadmission.cluster.CertificateRole.PEER;
import static io.etcdadmission.cluster.CertificateRole.SERVER;
import static io.etcdadmission.policy.rules.FlagFaults.at;
import static io.etcdadmission.policy.rules.FlagFaults.onRelease;
import static io.etcdadmission.policy.rules.FlagFaults.reporting;

import io.etcdadmission.cluster.CertificateRole;
import io.etcdadmission.cluster.ClusterDocument;
import io.etcdadmission.cluster.Fields;
import io.etcdadmission.cluster.Secure.Tls;
import io.etcdadmission.etcd.Capacity;
import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.FlagType;
import io.etcdadmission.etcd.Handshakes;
import io.etcdadmission.etcd.Ineffective;
import io.etcdadmission.etcd.Objection;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Severity;
import io.etcdadmission.policy.Write;
import java.util.List;
import java.util.function.Consumer;

/** Rules on settings that etcd starts with, but that leave it useless or do not do what they say. */
final class ServingRules {
    static final Rule FLAG_CANNOT_SERVE = new Rule(
            "flag-cannot-serve",
            Severity.HARMFUL,
            Scope.STATE,
            "A quota or request limit [too small for any write](sizing.md), or allowed names or cipher suites that the generated certificates cannot"
                    + " satisfy. etcd starts, and its pods are ready, but it does not serve.",
            ServingRules::cannotServe);

    static final Rule FLAG_INEFFECTIVE = new Rule(
            "flag-ineffective",
            Severity.ADVISORY,
            Scope.STATE,
            "A setting that does nothing, or the opposite of what it says. Examples are compaction that never runs, certificate checks without TLS,"
                    + " `client-cert-auth=false` beside a CA, and a `$(VAR)` that is not defined.",
            onRelease(ServingRules::ineffective));

    private static final String COMMON_NAME = "root";

    private ServingRules() {}

    private static void cannotServe(Write write, Consumer<Fault> report) {
        if (write.object().launch().isCustomised()) {
            findOutages(write.object(), FlagFaults.configuration(write), report);
        }
    }

    static void findOutages(ClusterDocument object, Configuration configuration, Consumer<Fault> report) {
        Consumer<Objection> asFault = reporting(configuration, report);
        Capacity.check(configuration, asFault);
        Tls tls = object.spec().secure().tls();
        boolean hasGeneratedPeers = object.spec().size() > 1 && isGenerated(PEER, "peer-cert-file", tls, configuration);
        if (hasGeneratedPeers) {
            Handshakes.checkPeers(configuration, new Handshakes.Certificate(COMMON_NAME, hostsOf(object)), asFault);
        }
        if (tls.has(SERVER) && tls.generates(CLIENT)) {
            Handshakes.checkClient(configuration, new Handshakes.Certificate(COMMON_NAME, List.of()), asFault);
        }
        if (hasGeneratedPeers || isGenerated(SERVER, "cert-file", tls, configuration)) {
            Handshakes.checkSuites(configuration, asFault);
        }
    }

    /** False when the user points the flag at another file. */
    private static boolean isGenerated(CertificateRole role, String flag, Tls tls, Configuration configuration) {
        return tls.generates(role) && configuration.text(flag, "").orElse("").startsWith(role.folder() + "/");
    }

    private static List<String> hostsOf(ClusterDocument cluster) {
        String service = cluster.text(Fields.NAME) + "-etcd";
        String domain = "." + cluster.namespace() + ".svc." + cluster.clusterDomain();
        return List.of(service + domain, service + "-headless" + domain, "*." + service + "-headless" + domain);
    }

    private static void ineffective(Configuration configuration, Consumer<Fault> report) {
        Ineffective.find(configuration, reporting(configuration, report));
        // In a value of any other type, flag-value finds the reference.
        for (Setting setting : configuration.written()) {
            FlagFaults.undefinedIn(setting)
                    .filter(name -> configuration
                            .table()
                            .setBy(setting)
                            .filter(flag -> flag.type() == FlagType.STRING)
                            .isPresent())
                    .ifPresent(name -> report.accept(at(
                            setting,
                            setting.name() + " keeps $(" + name + ") as written, because " + name + " is not defined",
                            FlagFaults.adviceToDefine(name, setting))));
        }
    }
}
