package io.etcdadmission.observe;

import static java.util.stream.Collectors.toSet;

import io.etcdadmission.running.Answer;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** The page {@code /metrics} of a member. */
record Metrics(List<String> lines) {
    private static final Pattern LABEL = Pattern.compile("=\"([^\"]*)\"");

    static Metrics of(String page) {
        return new Metrics(page.lines().filter(line -> line.startsWith("etcd_")).toList());
    }

    /** Empty if the page is not that of a member, as with a proxy's. */
    Optional<Answer.Status> status() {
        return labelsOf("etcd_server_id")
                .findFirst()
                .map(id -> new Answer.Status(
                        id,
                        labelsOf("etcd_server_version").findFirst().orElse(""),
                        number("etcd_server_has_leader") == 1,
                        number("etcd_server_is_leader") == 1,
                        false,
                        number("etcd_mvcc_db_total_size_in_bytes"),
                        number("etcd_mvcc_db_total_size_in_use_in_bytes"),
                        number("etcd_debugging_mvcc_current_revision")));
    }

    Optional<Answer.Gauges> gauges() {
        return status().map(status -> new Answer.Gauges(
                number("etcd_server_quota_backend_bytes"),
                Stream.concat(Stream.of(status.id()), labelsOf("etcd_network_active_peers"))
                        .collect(toSet()),
                number("etcd_debugging_mvcc_compact_revision"),
                number("etcd_debugging_mvcc_keys_total")));
    }

    private long number(String name) {
        return lines.stream()
                .filter(line -> line.startsWith(name + " "))
                .findFirst()
                .map(Metrics::valueOf)
                .orElse(0L);
    }

    /** The values of the labels, in the series that are above 0. */
    private Stream<String> labelsOf(String name) {
        return lines.stream()
                .filter(line -> line.startsWith(name + "{") && valueOf(line) > 0)
                .flatMap(line -> LABEL.matcher(line).results())
                .map(label -> label.group(1));
    }

    private static long valueOf(String line) {
        return (long) NumberUtils.toDouble(StringUtils.substringAfterLast(line, ' '));
    }
}
