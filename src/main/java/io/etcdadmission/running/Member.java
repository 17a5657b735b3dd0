package io.etcdadmission.running;

import io.etcdadmission.etcd.Url;
import java.util.List;

/**
 * A pod or an endpoint that was looked at.
 *
 * @param trouble why it seems down without etcd's own word, as in "is not ready"; or empty
 * @param aliases the other names and addresses by which etcd's member list may know it
 * @param isStarting whether it is young, and has neither failed nor stopped being ready
 */
public record Member(
        String name,
        String trouble,
        List<String> aliases,
        boolean isLearner,
        boolean isStarting,
        String node,
        List<String> deletedClaims,
        Answer answer) {
    public static Member at(String url, List<String> aliases, String trouble, Answer answer) {
        return new Member(url, trouble, aliases, false, false, "", List.of(), answer);
    }

    public Member with(Answer other) {
        return new Member(name, trouble, aliases, isLearner, isStarting, node, deletedClaims, other);
    }

    /** etcd's own word counts first. A pod may be unready for an alarm, and ready without a leader. */
    String whyDown() {
        return answer.status().isEmpty() ? trouble : answer.hasLeader() ? "" : "has no leader";
    }

    boolean is(Answer.Listed listed) {
        if (answer.status().isPresent()) {
            return answer.status().get().id().equals(listed.id());
        }
        return name.equals(listed.name())
                || aliases.contains(listed.id())
                || listed.peerUrls().stream()
                        .flatMap(Url::parseAll)
                        .anyMatch(url -> url.host().startsWith(name + ".") || aliases.contains(url.host()));
    }
}
