package io.etcdadmission.guard;

import static io.etcdadmission.observe.ObjectsByKind.STATEFUL_SET;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.document.ClusterReader;
import io.etcdadmission.document.Fields;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.observe.ObjectsByKind;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Kind;
import io.etcdadmission.policy.Reference;
import io.etcdadmission.running.PodLayout;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** Finds the etcds that a request concerns. It leaves out those that are being deleted, and those whose guard is off. */
record EtcdFinder(ObjectsByKind objects, List<Form> forms, ClusterReader reader, String namespace) {
    private static final int MOST_NAMES_TRIED = 16;

    Optional<Etcd> statefulSet(String name) {
        return findGuarded(STATEFUL_SET, name).flatMap(this::etcdOf);
    }

    /** An operator's own object if there is one, as that has the size that counts. */
    Optional<Etcd> ownerOf(JsonNode pod) {
        return operatorOf(pod)
                .orElseGet(() -> Fields.OWNERS
                        .in(pod)
                        .valueStream()
                        .filter(owner -> STATEFUL_SET.is(
                                owner.path("apiVersion").asText(),
                                owner.path("kind").asText()))
                        .findFirst()
                        .flatMap(owner -> findGuarded(
                                        STATEFUL_SET, owner.path("name").asText())
                                .filter(found -> ObjectsByKind.uidOf(found)
                                        .equals(owner.path("uid").asText())))
                        .flatMap(workload -> operatorOf(workload).orElseGet(() -> etcdOf(workload))));
    }

    /** Empty if no operator owns the object, and an empty answer if its cluster is not guarded. */
    private Optional<Optional<Etcd>> operatorOf(JsonNode object) {
        return Fields.OWNERS
                .in(object)
                .valueStream()
                .flatMap(owner -> forms.stream()
                        .filter(form -> form.manages(owner))
                        .map(form -> findGuarded(form.kind(), form.clusterNameOf(owner))
                                .map(cluster -> read(form, cluster))))
                .findFirst();
    }

    /** A claim is named TEMPLATE-STATEFULSET-NUMBER, and both names may have dashes. */
    Optional<Etcd> holderOf(String claim) {
        String stem = StringUtils.substringBeforeLast(claim, "-");
        return IntStream.range(0, stem.length())
                .filter(at -> stem.charAt(at) == '-')
                .limit(MOST_NAMES_TRIED)
                .mapToObj(at -> stem.substring(at + 1))
                .flatMap(name -> statefulSet(name).stream())
                .filter(etcd -> etcd.layout()
                        .filter(layout -> layout.isDataClaimOf(podOf(claim, layout), claim))
                        .isPresent())
                .findFirst();
    }

    static String podOf(String claim, PodLayout layout) {
        return layout.prefix() + "-" + StringUtils.substringAfterLast(claim, "-");
    }

    List<Etcd> protectedOnes(Predicate<Kind> wanted) {
        return all(wanted, Fields.PROTECTED.leaf() + "=true", (form, json) -> true);
    }

    /** Pods and ReplicaSets are left out, as listing them is costly and most have an owner. */
    List<Etcd> readersOf(String configMap) {
        return all(
                kind -> List.of("StatefulSet", "Deployment", "DaemonSet").contains(kind.name()),
                "",
                (form, json) -> Reference.allIn(form, json, namespace).stream()
                        .anyMatch(reference -> reference.kind().equals(Reference.CONFIG_MAP)
                                && reference.name().equals(configMap)));
    }

    private List<Etcd> all(Predicate<Kind> wanted, String labelSelector, BiPredicate<Form, JsonNode> fits) {
        Set<String> listed = new HashSet<>();
        List<Etcd> all = new ArrayList<>();
        for (Form form : forms) {
            // A resource may be served in several versions.
            if (wanted.test(form.kind()) && !listed.contains(form.kind().qualifiedResource())) {
                for (ObjectNode json : objects.list(
                        form.kind(),
                        namespace,
                        labelSelector,
                        json -> isGuarded(json)
                                && form.describesEtcd(json)
                                && !form.isCoveredByOwner(json)
                                && fits.test(form, json))) {
                    listed.add(form.kind().qualifiedResource());
                    all.add(read(form, json));
                }
            }
        }
        return all;
    }

    private Optional<ObjectNode> findGuarded(Kind kind, String name) {
        return objects.find(kind, namespace, name).filter(EtcdFinder::isGuarded);
    }

    private static boolean isGuarded(JsonNode object) {
        return !ObjectsByKind.isTerminating(object) && !Etcd.isGuardOffFor(object);
    }

    private Optional<Etcd> etcdOf(ObjectNode workload) {
        return Forms.find(forms, STATEFUL_SET.apiVersion(), STATEFUL_SET.name(), workload, "")
                .map(form -> read(form, workload));
    }

    private Etcd read(Form form, ObjectNode json) {
        json.withObjectProperty("metadata").remove("managedFields");
        return new Etcd(
                form, form.read(reader, new RelatedReader(objects, form, namespace).completed(json), namespace));
    }
}
