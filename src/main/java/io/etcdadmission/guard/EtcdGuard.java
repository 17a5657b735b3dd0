package io.etcdadmission.guard;

import io.etcdadmission.document.ClusterReader;
import io.etcdadmission.document.Fields;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.kubeclient.ApiFailure;
import io.etcdadmission.kubeclient.Calls;
import io.etcdadmission.policy.Context;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Write;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.util.List;

/** Judges requests with what it reads from the cluster when they arrive. If it cannot read, it admits them. Thread-safe. */
public final class EtcdGuard {
    private final Calls calls;
    private final String home;
    private final Policy policy;
    private final List<Form> forms;
    private final ClusterReader reader;
    private final Clock clock;
    private final GuardMonitor monitor;

    /** The guard keeps its Leases in the namespace {@code home}. */
    EtcdGuard(Calls calls, String home, Policy policy, ClusterReader reader, MeterRegistry registry, Clock clock) {
        this.calls = calls;
        this.home = home;
        this.policy = policy;
        this.reader = reader;
        this.clock = clock;
        forms = Forms.inClusters(policy.settings().forms());
        monitor = new GuardMonitor(registry, clock);
    }

    public Ruling judge(GuardRequest request) {
        Inquiry inquiry = inquiry(request.namespace(), request.requester(), request.isDryRun());
        try {
            return monitor.record(request, sparingAGoingNamespace(inquiry.of(request), inquiry), true);
        } catch (ApiFailure e) {
            return monitor.record(request, monitor.failed(e), false);
        }
    }

    /** Judges a write of an etcd's own object as the policy alone would, but with the objects around it. */
    public Ruling validate(Write write, boolean isDryRun) {
        String namespace = write.object().namespace();
        Inquiry inquiry = inquiry(namespace, write.context().requester().orElseThrow(), isDryRun);
        boolean isUpdate = write.operation() == Write.Operation.UPDATE;
        if (write.operation() == Write.Operation.DELETE) {
            return sparingAGoingNamespace(Ruling.of(policy.validate(write)), inquiry);
        }
        if (!write.form().usesConfigMaps()
                || (isUpdate
                        && write.object()
                                .written(Fields.SPEC)
                                .equals(write.stored().written(Fields.SPEC)))) {
            return Ruling.of(policy.validate(write));
        }
        Ruling ruling = null;
        try {
            Write whole =
                    new RelatedReader(inquiry.objects(), write.form(), namespace).completed(write, clock.instant());
            ruling = Ruling.of(policy.validate(whole));
            return isUpdate && ruling.verdict().allowed()
                    ? ruling.and(sparingAGoingNamespace(inquiry.ofFewerPods(whole), inquiry))
                    : ruling;
        } catch (ApiFailure e) {
            return (ruling == null ? Ruling.of(policy.validate(write)) : ruling).and(monitor.failed(e));
        }
    }

    private static Ruling sparingAGoingNamespace(Ruling ruling, Inquiry inquiry) {
        try {
            return !ruling.verdict().allowed() && inquiry.isNamespaceGoing() ? Ruling.NONE : ruling;
        } catch (ApiFailure e) {
            return ruling;
        }
    }

    /** Deletes old Leases. It also notices a guard that cannot read, before a request does. */
    void sweep() {
        try {
            Turns.sweep(TimedCalls.startingNow(calls, clock), home);
        } catch (ApiFailure e) {
            monitor.failed(e);
        }
    }

    private Inquiry inquiry(String namespace, Context.Requester requester, boolean isDryRun) {
        TimedCalls timed = TimedCalls.startingNow(calls, clock);
        return new Inquiry(
                new Arbiter(timed, home, policy, requester, isDryRun),
                new EtcdFinder(timed.objects(), forms, reader, namespace),
                timed.objects(),
                policy,
                namespace);
    }
}
