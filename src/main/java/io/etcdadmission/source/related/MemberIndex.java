package io.etcdadmission.source.related;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.ClusterReader;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.document.Related;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.forms.shared.ClusterMember;
import io.etcdadmission.policy.Form;
import io.etcdadmission.source.Manifest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds the other members of a member's cluster among the documents of a run. */
final class MemberIndex {
    /** A plan that is one member. Only those of one kind and namespace can form a cluster. */
    private record Entry(String file, int line, String key, String realm, ClusterMember member) {}

    private final ClusterReader reader;
    private final Map<String, List<Entry>> byFile = new LinkedHashMap<>();

    MemberIndex(ClusterReader reader) {
        this.reader = reader;
    }

    void add(Manifest manifest) {
        byFile.computeIfAbsent(manifest.file(), any -> new ArrayList<>()).addAll(entriesOf(manifest));
    }

    void forget(String file) {
        byFile.remove(file);
    }

    private List<Entry> entriesOf(Manifest manifest) {
        Form form = manifest.form();
        ClusterDocument document = form.read(reader, manifest.whole(), "");
        if (document.isTooLarge()) {
            return List.of();
        }
        Map<String, Plan> plans = form.plans(document);
        String label =
                form.kind().isInClusters() ? form.kind().name() + " " + manifest.text(Fields.NAME) : manifest.file();
        return plans.entrySet().stream()
                .flatMap(plan -> ClusterMember.of(
                        form.kind().isInClusters() || plan.getKey().isEmpty() ? label : "the service " + plan.getKey(),
                        plan.getValue())
                        .map(member -> new Entry(
                                manifest.file(),
                                manifest.line(),
                                plan.getKey(),
                                form.kind().name() + "/" + document.namespace(),
                                member))
                        .stream())
                .toList();
    }

    /** Whether a plan of the manifest lists several members. */
    boolean isMember(Manifest manifest) {
        return !entriesOf(manifest).isEmpty();
    }

    /** The other members for each of the manifest's plans, by the field that they get. */
    Map<FieldPath, JsonNode> othersOf(Manifest manifest) {
        Map<FieldPath, JsonNode> all = new LinkedHashMap<>();
        for (Entry own : entriesOf(manifest)) {
            List<Entry> others = clusterOf(own);
            if (!others.isEmpty()) {
                all.put(
                        Related.MEMBERS.key(own.key),
                        JsonNodeFactory.instance
                                .arrayNode()
                                .addAll(others.stream()
                                        .map(other -> other.member.toJson())
                                        .toList()));
            }
        }
        return all;
    }

    /** Widens the search folder by folder, as several environments may list the very same members. */
    private List<Entry> clusterOf(Entry own) {
        SortedMap<Integer, List<Entry>> byNearness = new TreeMap<>(Comparator.reverseOrder());
        byFile.values().stream()
                .flatMap(List::stream)
                .filter(other -> other.realm.equals(own.realm)
                        && other.member.knows(own.member)
                        && !(other.file.equals(own.file) && other.line == own.line && other.key.equals(own.key)))
                .forEach(other -> byNearness
                        .computeIfAbsent(Nearness.of(other.file, own.file), any -> new ArrayList<>())
                        .add(other));
        List<Entry> found = new ArrayList<>();
        for (List<Entry> next : byNearness.values()) {
            long size = Stream.concat(Stream.of(own), next.stream())
                    .mapToLong(entry -> entry.member.clusterSize())
                    .max()
                    .orElseThrow();
            if (found.size() + 1 >= own.member.clusterSize()
                    || (!found.isEmpty() && found.size() + next.size() + 1 > size)) {
                break;
            }
            found.addAll(next);
        }
        return found;
    }
}
