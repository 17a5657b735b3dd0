package io.etcdadmission.etcd.plan;

import static java.util.stream.Collectors.joining;

import java.util.List;

/**
 * Settings that etcd gets from a place that is out of sight. Both texts are safe to print.
 *
 * @param fix how to bring them into sight
 */
public record UnseenSettings(String problem, String fix) {
    /** Makes one of several, for a single finding. */
    static UnseenSettings of(List<UnseenSettings> all) {
        return new UnseenSettings(
                all.stream().map(UnseenSettings::problem).collect(joining(", and ")),
                all.stream().map(UnseenSettings::fix).collect(joining(", and ")));
    }

    @Override
    public String toString() {
        return problem + "; " + fix;
    }
}
