package io.etcdadmission.etcd.plan;

import io.etcdadmission.etcd.Release;
import java.util.List;
import java.util.Optional;

/**
 * What etcd would end up with. A form makes one from a document, and the rules about etcd read nothing else. Each part
 * has a way to say that it is not known, and a rule never denies on what is not known.
 */
public record Plan(
        Members members,
        Image image,
        Invocation invocation,
        DataVolume volume,
        PodLimits limits,
        Spread spread,
        PodFiles files,
        Rollout rollout,
        List<Probe> probes,
        Observed observed) {
    /** Makes the plan for a document that states only these three parts, and whose changes take effect at once. */
    public static Plan of(Members members, Image image, Invocation invocation) {
        return withLittleKnown(members, image, invocation, false);
    }

    /** Makes the plan for a file that configures one member, which is taken to run already if the file is changed. */
    public static Plan ofOneMember(Image image, Invocation invocation) {
        return withLittleKnown(Members.ONE_OF_SOME, image, invocation, true);
    }

    private static Plan withLittleKnown(Members members, Image image, Invocation invocation, boolean hasRun) {
        return new Plan(
                members,
                image,
                invocation,
                DataVolume.UNKNOWN,
                PodLimits.UNKNOWN,
                Spread.UNKNOWN,
                PodFiles.UNKNOWN,
                Rollout.AT_ONCE,
                List.of(),
                new Observed(hasRun, image.release()));
    }

    public Plan withSize(int size) {
        return new Plan(
                new Members(members.field(), size, size, members.most(), members.shareFlags(), Optional.of(size)),
                image,
                invocation,
                volume,
                limits,
                spread,
                files,
                rollout,
                probes,
                observed);
    }

    public Plan withVolume(DataVolume other) {
        return new Plan(members, image, invocation, other, limits, spread, files, rollout, probes, observed);
    }

    public Plan withRelease(Release release) {
        return new Plan(
                members,
                image.withRelease(release),
                invocation,
                volume,
                limits,
                spread,
                files,
                rollout,
                probes,
                observed);
    }

    public Plan withProbes(List<Probe> others) {
        return new Plan(members, image, invocation, volume, limits, spread, files, rollout, others, observed);
    }
}
