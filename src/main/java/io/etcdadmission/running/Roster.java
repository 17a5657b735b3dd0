package io.etcdadmission.running;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The pods of one cluster's voters. */
public record Roster(List<MemberPod> members) {
    public int size() {
        return members.size();
    }

    public int majority() {
        return size() / 2 + 1;
    }

    /** A turn or a deleted claim must not count against this, or the guard would unlock itself. */
    public boolean hasMajorityUp() {
        return namesOf(MemberPod::isUp).size() >= majority();
    }

    public List<String> namesOf(Predicate<MemberPod> wanted) {
        return members.stream().filter(wanted).map(MemberPod::name).toList();
    }

    /** The node that every member is on, if there is one. */
    public Optional<String> sharedNode() {
        List<String> nodes = members.stream().map(MemberPod::node).distinct().toList();
        return nodes.size() == 1 ? Optional.of(nodes.get(0)).filter(node -> !node.isEmpty()) : Optional.empty();
    }
}
