package io.etcdadmission.guard;

import static io.etcdadmission.text.UserText.quoted;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.Fields;
import io.etcdadmission.document.Related;
import io.etcdadmission.observe.MemberReader;
import io.etcdadmission.observe.ObjectsByKind;
import io.etcdadmission.policy.Action;
import io.etcdadmission.policy.Context;
import io.etcdadmission.policy.Finding;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Reference;
import io.etcdadmission.policy.Standing;
import io.etcdadmission.policy.Verdict;
import io.etcdadmission.policy.Write;
import io.etcdadmission.running.Disruption;
import io.etcdadmission.running.Disruption.Way;
import io.etcdadmission.running.PodLayout;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads what one request concerns, and has it judged. What must always pass never reaches the rules. */
record Inquiry(Arbiter arbiter, EtcdFinder finder, ObjectsByKind objects, Policy policy, String namespace) {
    private static final Set<String> KARPENTERS_TAINTS = Set.of("karpenter.sh/disrupted", "karpenter.sh/disruption");

    Ruling of(GuardRequest request) {
        if (request.isCleanUp() || ObjectsByKind.isTerminating(request.stored())) {
            return Ruling.NONE;
        }
        return switch (request.target()) {
            case EVICTION ->
                objects.find(ObjectsByKind.POD, namespace, request.name())
                        .filter(pod -> !ObjectsByKind.isTerminating(pod))
                        .map(pod -> ofPod(pod, Way.EVICTION))
                        .orElse(Ruling.NONE);
            // A refused preemption is retried many times a second.
            case POD ->
                MemberReader.hasCondition(request.stored(), "DisruptionTarget", "True")
                        ? Ruling.NONE
                        : ofPod(request.stored(), request.isRollout() ? Way.ROLLOUT : Way.POD_DELETE);
            case CLAIM -> ofClaim(request.stored());
            case SCALE ->
                finder.statefulSet(request.name())
                        .map(etcd -> ofScale(
                                etcd, request.object().at("/spec/replicas").asInt()))
                        .orElse(Ruling.NONE);
            case SERVICE ->
                ofDependency(
                        Way.SERVICE_DELETE,
                        finder.protectedOnes(ObjectsByKind.STATEFUL_SET::equals).stream()
                                .filter(etcd -> etcd.layout()
                                        .filter(layout -> layout.peerService().equals(request.name()))
                                        .isPresent()));
            case NAMESPACE -> ofDependency(Way.NAMESPACE_DELETE, finder.protectedOnes(kind -> true).stream());
            case CONFIG_MAP ->
                finder.readersOf(request.name()).stream()
                        .map(etcd -> ofConfigMap(etcd, request))
                        .reduce(Ruling.NONE, Ruling::and);
        };
    }

    private Ruling ofPod(JsonNode pod, Way way) {
        String name = ObjectsByKind.nameOf(pod);
        Etcd etcd = Etcd.isGuardOffFor(pod) ? null : finder.ownerOf(pod).orElse(null);
        PodLayout layout = etcd == null ? null : etcd.layout().orElse(null);
        if (etcd == null
                || layout == null
                || !layout.voters().contains(name)
                || new MemberReader(objects, namespace, layout)
                        .claimsOf(pod).stream().anyMatch(Etcd::isGuardOffFor)) {
            return Ruling.NONE;
        }
        Arbiter.Loss loss = new Arbiter.Loss(
                way,
                List.of(name),
                Optional.empty(),
                way == Way.POD_DELETE && isBeingEmptied(pod.at("/spec/nodeName").asText()));
        return Ruling.of(arbiter.decide(etcd, layout, loss), ObjectsByKind.POD, namespace, name);
    }

    private boolean isBeingEmptied(String node) {
        return objects.find(ObjectsByKind.NODE, "", node)
                .filter(found -> found.at("/spec/unschedulable").booleanValue()
                        || found.at("/spec/taints").findValuesAsText("key").stream()
                                .anyMatch(KARPENTERS_TAINTS::contains))
                .isPresent();
    }

    private Ruling ofClaim(JsonNode claim) {
        String name = ObjectsByKind.nameOf(claim);
        Etcd etcd =
                Etcd.isGuardOffFor(claim) || !claim.at("/status/phase").asText().equals("Bound")
                        ? null
                        : finder.holderOf(name).orElse(null);
        if (etcd == null) {
            return Ruling.NONE;
        }
        PodLayout layout = etcd.layout().orElseThrow();
        String pod = EtcdFinder.podOf(name, layout);
        boolean isSurplus = layout.size() > 0 && !layout.voters().contains(pod);
        if (isSurplus
                || objects.find(ObjectsByKind.POD, namespace, pod)
                        .filter(Etcd::isGuardOffFor)
                        .isPresent()) {
            return Ruling.NONE;
        }
        Arbiter.Loss loss =
                new Arbiter.Loss(Way.CLAIM_DELETE, List.of(pod), Optional.of(ObjectsByKind.uidOf(claim)), false);
        return Ruling.of(arbiter.decide(etcd, layout, loss), ObjectsByKind.CLAIM, namespace, name);
    }

    private Ruling ofScale(Etcd etcd, int replicas) {
        ClusterDocument scaled = etcd.document().with(Fields.SPEC.field("replicas"), replicas);
        Write write = Write.update(etcd.form(), scaled, etcd.document())
                .in(Context.ofRequest(arbiter.requester(), Context.Observations.STATUS));
        Ruling ofManifest = etcd.ruling(policy.validate(write));
        return ofManifest.verdict().allowed() ? ofManifest.and(ofFewerPods(write)) : ofManifest;
    }

    /** Scaling to 0 only pauses a cluster. */
    Ruling ofFewerPods(Write update) {
        Etcd etcd = new Etcd(update.form(), update.object());
        PodLayout before = new Etcd(update.form(), update.stored()).layout().orElse(null);
        List<String> kept = etcd.layout().map(PodLayout::voters).orElse(List.of());
        List<String> removed = before == null
                ? List.of()
                : before.voters().stream().filter(pod -> !kept.contains(pod)).toList();
        return before == null
                        || before.areSeparate()
                        || kept.isEmpty()
                        || removed.isEmpty()
                        || Etcd.isGuardOffFor(etcd.json())
                        || ObjectsByKind.isTerminating(etcd.json())
                ? Ruling.NONE
                : etcd.ruling(
                        arbiter.decide(etcd, before, new Arbiter.Loss(Way.SCALE, removed, Optional.empty(), false)));
    }

    private Ruling ofDependency(Way way, Stream<Etcd> etcds) {
        return etcds.map(etcd -> etcd.ruling(etcd.verdictOn(Disruption.of(way), arbiter.requester(), policy)))
                .reduce(Ruling.NONE, Ruling::and);
    }

    private Ruling ofConfigMap(Etcd etcd, GuardRequest request) {
        Function<JsonNode, ClusterDocument> with = configMap -> etcd.document()
                .with(Related.with(
                        etcd.json(),
                        Map.of(
                                Related.CONFIG_MAPS.key(request.name()),
                                Related.partOf(configMap, Reference.CONFIG_MAP.name()))));
        Write write = Write.update(etcd.form(), with.apply(request.object()), with.apply(request.stored()))
                .in(Context.ofRequest(arbiter.requester(), Context.Observations.STATUS));
        String reason = "the " + etcd.form().kind().name() + " " + quoted(etcd.name())
                + " reads this only when it restarts, and may be changed too";
        return write.whyTooLarge().isPresent()
                ? Ruling.NONE
                : Ruling.of(new Verdict(
                        policy.validate(write).findings().stream()
                                .filter(finding -> finding.standing() != Standing.STORED)
                                .map(finding -> finding.action() == Action.DENY
                                        ? new Finding(
                                                finding.rule(),
                                                Action.WARN,
                                                finding.field(),
                                                finding.problem(),
                                                finding.advice(),
                                                Standing.DOUBTED,
                                                reason)
                                        : finding)
                                .toList(),
                        List.of()));
    }

    /** Whatever is refused there keeps the namespace from ever going. */
    boolean isNamespaceGoing() {
        return objects.find(ObjectsByKind.NAMESPACE, "", namespace)
                .filter(ObjectsByKind::isTerminating)
                .isPresent();
    }
}
