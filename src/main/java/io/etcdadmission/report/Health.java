package io.etcdadmission.report;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.etcd.ResourceNeeds;
import io.etcdadmission.policy.Write;
import io.etcdadmission.running.Answer;
import io.etcdadmission.running.ClusterState;
import io.etcdadmission.running.Member;
import io.etcdadmission.text.Sizes;
import io.etcdadmission.text.UserText;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The figures of a stored etcd, for its line in an audit. Each is null if it is not known.
 *
 * @param phase "starting" or "stopped" if that is why no member is up, and else empty
 * @param quota also null if it has none
 */
public record Health(
        List<String> releases,
        @Nullable Integer up,
        @Nullable Integer voters,
        @Nullable Long size,
        @Nullable Long quota,
        String phase) {
    /** What etcd says of itself comes before what its manifest says. */
    public static Health of(Write audit) {
        Optional<ClusterState> state = audit.context().observed().state().get();
        List<String> running = state.stream()
                .flatMap(ClusterState::answers)
                .flatMap(answer -> answer.status().stream())
                .map(status -> UserText.plain(status.version()))
                .distinct()
                .sorted()
                .toList();
        Optional<Answer> fullest = state.flatMap(ClusterState::fullest).map(Member::answer);
        return new Health(
                running.isEmpty()
                        ? audit.planned().runningRelease().map(Release::number).stream()
                                .toList()
                        : running,
                state.map(known -> known.voters().size() - known.down().size()).orElse(null),
                state.map(known -> known.voters().size()).orElse(null),
                fullest.flatMap(Answer::status).map(Answer.Status::size).orElse(null),
                fullest.flatMap(Answer::quota)
                        .or(() -> ResourceNeeds.of(audit.planned().configuration())
                                .map(ResourceNeeds::quota))
                        .filter(quota -> quota != ResourceNeeds.UNLIMITED)
                        .orElse(null),
                state.map(known -> known.members().isEmpty() ? "stopped" : known.isStarting() ? "starting" : "")
                        .orElse(""));
    }

    List<String> rowOf(Result result) {
        return List.of(
                result.fullName(),
                result.form().name(),
                releases.isEmpty() ? "-" : String.join(",", releases),
                up == null ? "-" : up + "/" + voters,
                size == null
                        ? "-"
                        : Sizes.shown(Math.max(size, 1 << 20)) + (quota == null ? "" : " of " + Sizes.shown(quota)),
                verdictOn(result));
    }

    private String verdictOn(Result result) {
        if (result.has(Remark.Level.DENY)) {
            return "denied";
        }
        if (result.unread().isPresent()) {
            return "unread";
        }
        return !phase.isEmpty() ? phase : result.has(Remark.Level.WARN) ? "warned" : "ok";
    }

    void addTo(ObjectNode json, Result result) {
        ObjectNode state = json.putObject("state")
                .put("verdict", verdictOn(result))
                .put("up", up)
                .put("voters", voters)
                .put("databaseBytes", size)
                .put("quotaBytes", quota);
        releases.forEach(state.putArray("releases")::add);
    }
}
