package io.etcdadmission.observe;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Iterables;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.InitialCluster;
import io.etcdadmission.kubeclient.ApiFailure;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Write;
import io.etcdadmission.running.Answer;
import io.etcdadmission.running.ClusterState;
import io.etcdadmission.running.Member;
import io.etcdadmission.running.PodLayout;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads the pods and claims of one stored etcd. */
final class StoredEtcd {
    private static final int MOST_PODS = 31;

    private final ObjectsByKind objects;
    private final String kind;
    private final ClusterDocument document;
    private final JsonNode json;
    private final Optional<PodLayout> layout;
    private final String container;
    private final Instant now = Instant.now();
    private final Set<String> running = new HashSet<>();
    final Configuration configuration;
    final Set<String> notes = new LinkedHashSet<>();

    StoredEtcd(ObjectsByKind objects, Form form, ClusterDocument document) {
        this.objects = objects;
        this.document = document;
        kind = form.kind().name();
        json = document.written(FieldPath.ROOT);
        layout = form.layout(document);
        container = layout.map(PodLayout::container)
                .orElseGet(() -> Iterables.getFirst(form.plans(document).keySet(), ""));
        configuration = Write.audit(form, document).planned().configuration();
    }

    /** What Kubernetes alone says. Empty if the object has no pods in this cluster, or too many to be one etcd. */
    Optional<ClusterState> read() {
        if (ObjectsByKind.isTerminating(json)
                || layout.filter(known -> known.size() < 0 || known.size() > MOST_PODS)
                        .isPresent()) {
            return Optional.empty();
        }
        Optional<List<Member>> members = layout.map(this::numbered).or(this::unnumbered);
        return members.map(all -> new ClusterState(all, extentOf(all), isRollingOut(), now));
    }

    boolean mayAnswer(Member member) {
        return running.contains(member.name());
    }

    private List<Member> numbered(PodLayout layout) {
        Map<String, Optional<ObjectNode>> pods = new LinkedHashMap<>();
        layout.pods().forEach(name -> pods.put(name, objects.find(ObjectsByKind.POD, document.namespace(), name)));
        boolean isStarting =
                PodStatus.isYoung(json, now) || pods.values().stream().anyMatch(Optional::isPresent);
        return pods.entrySet().stream()
                .map(entry -> {
                    boolean isLearner = !layout.voters().contains(entry.getKey());
                    return entry.getValue()
                            .map(pod -> memberOf(pod, isLearner))
                            .orElseGet(() -> missing(entry.getKey(), isLearner, isStarting));
                })
                .toList();
    }

    private Optional<List<Member>> unnumbered() {
        if (kind.equals("Pod")) {
            return Optional.of(List.of(memberOf(json, false)))
                    .filter(any -> !json.at("/status/phase").asText().equals("Succeeded"));
        }
        JsonNode selector = json.at("/spec/selector");
        if (!selector.isObject()) {
            return Optional.empty();
        }
        String name = ObjectsByKind.nameOf(json);
        // A Deployment's pods belong to ReplicaSets that have its name, a dash and a hash.
        Pattern owner = Pattern.compile(Pattern.quote(name) + (kind.equals("Deployment") ? "-[^-]+" : ""));
        List<Member> members = objects
                .list(
                        ObjectsByKind.POD,
                        document.namespace(),
                        (kind.equals("ReplicationController") ? selector : selector.path("matchLabels"))
                                .propertyStream()
                                .map(label ->
                                        label.getKey() + "=" + label.getValue().asText())
                                .collect(joining(",")),
                        pod -> !ObjectsByKind.isTerminating(pod)
                                && !new PodStatus(pod, container).hasEnded()
                                && Fields.OWNERS.in(pod).findValuesAsText("name").stream()
                                        .anyMatch(owner.asMatchPredicate()))
                .stream()
                .limit(MOST_PODS)
                .map(pod -> memberOf(pod, false))
                .toList();
        int wanted = json.at("/spec/replicas")
                .asInt(json.at("/status/desiredNumberScheduled").asInt());
        return Optional.of(
                members.isEmpty() && wanted > 0
                        ? List.of(missing(name, false, PodStatus.isYoung(json, now)))
                        : members);
    }

    private static Member missing(String name, boolean isLearner, boolean isStarting) {
        return new Member(name, "has no pod", List.of(), isLearner, isStarting, "", List.of(), Answer.NONE);
    }

    private Member memberOf(JsonNode pod, boolean isLearner) {
        String name = ObjectsByKind.nameOf(pod);
        PodStatus status = new PodStatus(pod, container);
        if (status.mayAnswer()) {
            running.add(name);
        }
        List<ObjectNode> claims = claimsOf(pod);
        String trouble = claims.stream()
                .filter(claim ->
                        !status.isUp() && !claim.at("/status/phase").asText().equals("Bound"))
                .findFirst()
                .map(claim -> "waits for its claim " + ObjectsByKind.nameOf(claim) + ", which is not bound")
                .orElse(status.trouble(json.at("/spec/template/spec")));
        return new Member(
                name,
                trouble,
                List.of(pod.at("/status/podIP").asText()),
                isLearner,
                status.isStarting(now),
                pod.at("/spec/nodeName").asText(),
                claims.stream()
                        .filter(ObjectsByKind::isTerminating)
                        .map(ObjectsByKind::nameOf)
                        .toList(),
                Answer.NONE);
    }

    private List<ObjectNode> claimsOf(JsonNode pod) {
        try {
            return layout.map(known -> new MemberReader(objects, document.namespace(), known).claimsOf(pod))
                    .orElseGet(() -> pod.at("/spec/volumes").findValuesAsText("claimName").stream()
                            .flatMap(claim -> objects.find(ObjectsByKind.CLAIM, document.namespace(), claim).stream())
                            .toList());
        } catch (ApiFailure e) {
            if (!e.isForbidden()) {
                throw e;
            }
            notes.add("its claims are not checked, as you may not get persistentvolumeclaims; ask for that permission");
            return List.of();
        }
    }

    private ClusterState.Extent extentOf(List<Member> members) {
        if (layout.isPresent()) {
            return layout.get().areSeparate() && members.size() > 1
                    ? ClusterState.Extent.SEPARATE
                    : layout.get().listed() > members.size() ? ClusterState.Extent.PART : ClusterState.Extent.WHOLE;
        }
        // The first static Pod of kubeadm lists only itself, however many have joined it.
        boolean isAlone = !(kind.equals("Pod") && !Fields.OWNERS.in(json).isEmpty())
                && (InitialCluster.isAbsentFrom(configuration)
                        || InitialCluster.in(configuration)
                                .filter(list -> list.size() == 1)
                                .isPresent());
        return !isAlone
                ? ClusterState.Extent.PART
                : members.size() > 1 ? ClusterState.Extent.SEPARATE : ClusterState.Extent.WHOLE;
    }

    private boolean isRollingOut() {
        JsonNode status = json.path("status");
        JsonNode strategy = json.at("/spec/updateStrategy");
        return List.of("StatefulSet", "Deployment", "DaemonSet").contains(kind)
                && !strategy.path("type").asText().equals("OnDelete")
                && status.path("updatedReplicas")
                                        .asInt(status.path("updatedNumberScheduled")
                                                .asInt())
                                + strategy.at("/rollingUpdate/partition").asInt()
                        < status.path("replicas")
                                .asInt(status.path("currentNumberScheduled").asInt());
    }
}
