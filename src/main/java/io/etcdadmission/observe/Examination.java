package io.etcdadmission.observe;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.etcdadmission.running.ClusterState;
import io.etcdadmission.running.Member;
import io.etcdadmission.text.UserText;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What has been found out about one etcd.
 *
 * @param notes what could not be found out, and what is no fault
 */
public record Examination(Optional<ClusterState> state, List<String> notes) {
    public static final Examination NONE = new Examination(Optional.empty(), List.of());

    static Examination of(ClusterState state, Collection<String> ofKubernetes) {
        List<String> notes = new ArrayList<>(ofKubernetes);
        noteOnSilence(state).ifPresent(notes::add);
        if (state.extent() != ClusterState.Extent.SEPARATE) {
            state.members().stream()
                    .filter(member -> !member.node().isEmpty())
                    .collect(groupingBy(Member::node, TreeMap::new, toList()))
                    .forEach((node, members) -> {
                        if (members.size() > 1) {
                            notes.add(namesOf(members) + " share the node " + UserText.plain(node)
                                    + ", so they fail together");
                        }
                    });
        }
        return new Examination(Optional.of(state), notes);
    }

    private static Optional<String> noteOnSilence(ClusterState state) {
        List<Member> hindered = state.members().stream()
                .filter(member -> !member.answer().obstacle().isEmpty())
                .toList();
        List<Member> silent = hindered.stream()
                .filter(member -> member.answer().status().isEmpty())
                .toList();
        if (!silent.isEmpty()) {
            boolean areAll = state.answers().allMatch(answer -> answer.status().isEmpty());
            return Optional.of((areAll ? "etcd" : namesOf(silent)) + " could not be asked, as "
                    + silent.get(0).answer().obstacle());
        }
        return hindered.stream()
                .findFirst()
                .filter(any -> state.answers().allMatch(answer -> answer.list().isEmpty()))
                .map(member -> "etcd's member list could not be read, as "
                        + member.answer().obstacle());
    }

    private static String namesOf(List<Member> members) {
        return UserText.listed(
                members.stream().map(member -> UserText.plain(member.name())).toList());
    }
}
