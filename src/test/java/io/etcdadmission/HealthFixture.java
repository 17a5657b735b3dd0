package io.etcdadmission;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Write;
import io.etcdadmission.running.Answer;
import io.etcdadmission.running.ClusterState;
import io.etcdadmission.running.Member;
import io.etcdadmission.running.PodLayout;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The key {@code health} of a rule's case. {@code all} says how every member differs from a healthy one, and a member's number
 * says that of one. {@code listed} is the size of the member list, and {@code rollingOut} a switch.
 */
final class HealthFixture {
    private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");

    private HealthFixture() {}

    static ClusterState read(JsonNode json, Form form, ClusterDocument stored) {
        PodLayout layout = form.layout(stored).orElseThrow();
        List<Answer.Listed> listed = IntStream.range(0, json.path("listed").asInt(layout.size()))
                .mapToObj(i -> new Answer.Listed(
                        "" + i,
                        i < layout.size() ? layout.prefix() + "-" + i : "",
                        List.of("http://%s-%d.%1$s:2380".formatted(layout.prefix(), i)),
                        List.of(),
                        false))
                .toList();
        String version =
                Write.audit(form, stored).planned().configuration().release().number();
        return new ClusterState(
                IntStream.range(0, layout.size())
                        .mapToObj(i -> {
                            ObjectNode own = Fixtures.merged(
                                    json.has("all") ? json.get("all") : Fixtures.yaml("{}"),
                                    json.has("" + i) ? json.get("" + i) : Fixtures.yaml("{}"));
                            return new Member(
                                    layout.prefix() + "-" + i,
                                    own.path("trouble").asText(),
                                    List.of(),
                                    false,
                                    own.has("starting"),
                                    "node-" + i,
                                    own.has("deletedClaim") ? List.of("data-" + layout.prefix() + "-" + i) : List.of(),
                                    own.has("trouble") || own.has("unasked")
                                            ? Answer.NONE
                                            : answer(i, own, listed, layout.size(), version));
                        })
                        .toList(),
                ClusterState.Extent.WHOLE,
                json.has("rollingOut"),
                NOW);
    }

    private static Answer answer(int index, JsonNode own, List<Answer.Listed> listed, int started, String version) {
        long size = own.path("mib").asLong(1) << 20;
        boolean hasLeader = own.path("leader").asBoolean(true);
        return new Answer(
                Optional.of(new Answer.Status(
                        "" + index,
                        own.path("version").asText(version),
                        hasLeader,
                        hasLeader && index == 0,
                        true,
                        size,
                        own.has("mibInUse") ? own.get("mibInUse").asLong() << 20 : size,
                        500)),
                Optional.of(new Answer.Gauges(
                        own.path("quota").asLong(2L << 30),
                        IntStream.range(0, started).mapToObj(Integer::toString).collect(toSet()),
                        0,
                        own.path("keys").asLong(10))),
                Optional.of(new Answer.MemberList(own.path("cluster").asText("cdf818194e3a8c32"), listed)),
                own.has("alarm") ? Set.of(own.get("alarm").asText()) : Set.of(),
                own.has("daysLeft")
                        ? List.of(new Answer.Certificate(
                                2379,
                                NOW.plus(Duration.ofDays(own.get("daysLeft").asInt()))))
                        : List.of(),
                "");
    }
}
