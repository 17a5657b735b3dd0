package io.etcdadmission;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.running.Disruption;
import io.etcdadmission.running.MemberPod;
import io.etcdadmission.running.PodLayout;
import io.etcdadmission.running.Roster;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The key {@code disruption} of a rule's case. {@code way} names the request, and {@code leaving} numbers the members that it
 * takes away, which is the first unless it is given. {@code down}, {@code turns} and {@code deletedClaims} number members
 * too. {@code oneNode}, {@code unprobed}, {@code forced} and {@code crowded} are switches.
 */
final class DisruptionFixture {
    private DisruptionFixture() {}

    static Disruption read(JsonNode json, Optional<PodLayout> layout) {
        Disruption.Way way = Disruption.Way.valueOf(json.required("way").asText());
        if (!way.stopsPods() && way != Disruption.Way.CLAIM_DELETE) {
            return Disruption.of(way);
        }
        Function<String, List<String>> pods = key -> json.path(key)
                .valueStream()
                .map(number -> layout.orElseThrow().prefix() + "-" + number)
                .toList();
        Roster roster = new Roster(layout.orElseThrow().voters().stream()
                .map(pod -> new MemberPod(
                        pod,
                        List.of(),
                        !pods.apply("down").contains(pod),
                        !json.has("unprobed"),
                        json.has("oneNode") ? "node-a" : "of-" + pod,
                        pods.apply("deletedClaims").contains(pod),
                        pods.apply("turns").contains(pod)))
                .toList());
        return new Disruption(
                way,
                json.has("leaving")
                        ? pods.apply("leaving")
                        : List.of(layout.get().prefix() + "-0"),
                roster,
                layout.get().listed(),
                json.has("forced"),
                json.has("crowded"));
    }
}
