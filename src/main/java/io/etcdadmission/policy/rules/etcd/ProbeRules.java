package io.etcdadmission.policy.rules.etcd;

import static io.etcdadmission.policy.Check.onPlan;
import static io.etcdadmission.policy.Scope.STATE;
import static io.etcdadmission.policy.Severity.ADVISORY;
import static io.etcdadmission.policy.Severity.HARMFUL;
import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.etcd.Advice;
import io.etcdadmission.etcd.Change;
import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.Endpoint;
import io.etcdadmission.etcd.InitialCluster;
import io.etcdadmission.etcd.Listeners;
import io.etcdadmission.etcd.Origin;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.etcd.Url;
import io.etcdadmission.etcd.plan.Probe;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.PlanPart;
import io.etcdadmission.policy.PlannedWrite;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.text.UserText;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;

/** Rules on whether a member can pass its probes. */
public final class ProbeRules {
    public static final Rule PROBE_FAILS =
            new Rule("probe-fails", HARMFUL, STATE, UnknownRelease.toDeny(ProbeRules::fails, PlanPart.PROBES));
    public static final Rule PROBE_NEEDS_QUORUM = new Rule(
            "probe-needs-quorum",
            ADVISORY,
            STATE,
            onPlan(ProbeRules::needsQuorum, PlanPart.PROBES, PlanPart.SETTINGS, PlanPart.MEMBERS));

    private static final String USE_METRICS =
            "probe a plain port for metrics, such as one that " + Listeners.METRICS + "=http://0.0.0.0:2381 opens";

    /** Why a call fails, in words that follow "the probe". */
    private record Failure(String cause, Advice advice, String doubt) {
        Failure(String cause, String fix) {
            this(cause, Advice.of(fix), "");
        }
    }

    private ProbeRules() {}

    private static void fails(PlannedWrite write, Consumer<Fault> report) {
        for (Probe probe : write.plan().probes()) {
            Configuration configuration = write.configuration();
            failureOf(probe.call(), configuration).ifPresent(failure -> {
                boolean isOwn = probe.field().equals(Origin.NONE);
                Origin field = isOwn
                        ? configuration
                                .setting(Listeners.METRICS)
                                .map(Setting::origin)
                                .orElse(Origin.NONE)
                        : probe.field();
                String subject = isOwn ? write.plan().invocation().launcher() + "'s liveness probe " : "the probe ";
                String outcome = probe.role() == Probe.Role.READINESS
                        ? ", so the member would never be ready"
                        : ", so the member would be killed again and again";
                Advice advice =
                        isOwn ? Advice.of("put http://127.0.0.1:2381 first in " + Listeners.METRICS) : failure.advice;
                report.accept(
                        Fault.advised(field, subject + failure.cause + outcome, () -> advice, List.of(failure.cause))
                                .doubting(probe.doubt())
                                .doubting(failure.doubt));
            });
        }
    }

    private static Optional<Failure> failureOf(Probe.Call call, Configuration configuration) {
        if (call instanceof Probe.Missing missing) {
            return Optional.of(new Failure(
                    "runs " + quoted(missing.program()) + ", which this image does not have",
                    "run etcdctl without a shell, or use a probe over HTTP"));
        }
        if (call instanceof Probe.Http http) {
            return at(http.target(), configuration, endpoint -> ofHttp(http, endpoint));
        }
        if (call instanceof Probe.Grpc grpc) {
            return at(
                    grpc.target(),
                    configuration,
                    endpoint -> endpoint.isTls()
                            ? Optional.of(new Failure("speaks gRPC without TLS to a port that needs it", USE_METRICS))
                            : withoutGrpc(endpoint));
        }
        if (call instanceof Probe.Etcdctl etcdctl) {
            return etcdctl.target()
                    .flatMap(target -> at(
                            target,
                            configuration,
                            endpoint -> withoutGrpc(endpoint).or(() -> ofEtcdctl(etcdctl, target, endpoint))));
        }
        return at(((Probe.Tcp) call).target(), configuration, endpoint -> Optional.empty());
    }

    /** One port may serve both schemes, so a call fails only if it does at every socket that it may reach. */
    private static Optional<Failure> at(
            Url target, Configuration configuration, Function<Endpoint, Optional<Failure>> call) {
        List<Endpoint> all = Endpoint.allIn(configuration);
        List<Endpoint> reached = all.stream()
                .filter(endpoint -> endpoint.takesCallsTo(target))
                .sorted(Comparator.comparing(endpoint -> endpoint.isTls() != target.isTls()))
                .toList();
        if (!reached.isEmpty()) {
            return reached.stream().map(call).allMatch(Optional::isPresent)
                    ? call.apply(reached.get(0))
                    : Optional.empty();
        }
        if (!Endpoint.areAllKnownIn(configuration)) {
            return Optional.empty();
        }
        String address = target.isLoopback() ? "loopback" : "the pod's address";
        return Optional.of(all.stream()
                .filter(endpoint -> endpoint.url().portNumber() == target.portNumber())
                .findFirst()
                .map(other -> new Failure(
                        "calls port " + target.portNumber() + " on " + address + ", but " + other.flag()
                                + " opens it only on "
                                + UserText.plain(other.url().host()),
                        "use 0.0.0.0 in " + other.flag()))
                .orElseGet(() -> new Failure(
                        "calls port " + target.portNumber() + ", on which etcd does not listen",
                        all.stream()
                                .filter(endpoint -> !endpoint.flag().equals(Listeners.PEER))
                                .findFirst()
                                .map(other -> "use a port that etcd opens, such as "
                                        + other.url().portNumber())
                                .orElse(USE_METRICS))));
    }

    private static Optional<Failure> ofHttp(Probe.Http http, Endpoint endpoint) {
        String port = "port " + endpoint.url().portNumber();
        String path = StringUtils.substringBefore(http.path(), '?');
        if (endpoint.needsClientCertificate()) {
            return Optional.of(new Failure("has no client certificate, which etcd demands on " + port, USE_METRICS));
        }
        if (endpoint.isTls() != http.target().isTls()) {
            String scheme = endpoint.isTls() ? "HTTPS" : "HTTP";
            return Optional.of(new Failure(
                    "speaks " + (endpoint.isTls() ? "HTTP" : "HTTPS") + " to " + port + ", where etcd speaks " + scheme,
                    Advice.safe("give it the scheme " + scheme, new Change.FieldValue(http.schemeField(), scheme)),
                    ""));
        }
        if (!endpoint.lacks(path)) {
            return Optional.empty();
        }
        Release release = endpoint.configuration().release();
        String other = path.startsWith("/livez") && Endpoint.hasSerializableHealth(release)
                ? "/health?serializable=true"
                : "/health";
        return Optional.of(
                endpoint.lacks("/health")
                        ? new Failure(
                                "asks " + port + " for " + quoted(path) + ", which " + endpoint.flag()
                                        + " does not serve",
                                USE_METRICS)
                        : new Failure(
                                "asks for " + quoted(path) + ", which etcd " + release + " does not serve",
                                Advice.guess("use the path " + other, new Change.FieldValue(http.pathField(), other)),
                                ""));
    }

    private static Optional<Failure> withoutGrpc(Endpoint endpoint) {
        return endpoint.servesGrpc()
                ? Optional.empty()
                : Optional.of(new Failure(
                        "calls port " + endpoint.url().portNumber() + ", which takes no clients",
                        "use a port of " + Listeners.CLIENT));
    }

    private static Optional<Failure> ofEtcdctl(Probe.Etcdctl etcdctl, Url target, Endpoint endpoint) {
        String flags = endpoint.needsClientCertificate() ? "--cacert, --cert and --key" : "--cacert";
        if (endpoint.isTls() != target.isTls()) {
            return Optional.of(
                    endpoint.isTls()
                            ? new Failure(
                                    "runs etcdctl without TLS, which etcd demands",
                                    "give it an https endpoint and " + flags)
                            : new Failure(
                                    "runs etcdctl with TLS, which etcd does not serve there",
                                    "give it an http endpoint"));
        }
        if (endpoint.needsClientCertificate() && !etcdctl.hasCertificate()) {
            return Optional.of(
                    new Failure("runs etcdctl without the client certificate that etcd demands", "give it " + flags));
        }
        return endpoint.isTls() && !etcdctl.trustsServer()
                ? Optional.of(new Failure(
                        "runs etcdctl without a CA to check etcd's certificate with",
                        Advice.of("give it " + flags),
                        "the image may trust that CA"))
                : Optional.empty();
    }

    private static void needsQuorum(PlannedWrite write, Consumer<Fault> report) {
        for (Probe probe : write.plan().probes()) {
            Release release = write.configuration().release();
            if (probe.role() == Probe.Role.LIVENESS
                    && !probe.field().equals(Origin.NONE)
                    && probe.needsQuorum(release)
                    && hasPeers(write)) {
                String path = Endpoint.hasLivez(release) && write.release().isPresent()
                        ? "/livez"
                        : "/health?serializable=true";
                report.accept(Fault.advised(
                        probe.field(),
                        "this probe fails without a quorum, so an outage of the others would get this member killed too",
                        () -> !Endpoint.hasSerializableHealth(release)
                                ? Advice.of("use tcpSocket")
                                : probe.call() instanceof Probe.Http http
                                        ? Advice.guess(
                                                "use the path " + path, new Change.FieldValue(http.pathField(), path))
                                        : Advice.of("ask for " + path + " over HTTP"),
                        List.of()));
            }
        }
    }

    private static boolean hasPeers(PlannedWrite write) {
        return InitialCluster.in(write.configuration())
                .map(cluster -> cluster.size() > 1)
                .orElse(write.plan().members().count() > 1 && !InitialCluster.isAbsentFrom(write.configuration()));
    }
}
