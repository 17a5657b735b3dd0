package io.etcdadmission.upgrade;

import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.etcd.plan.Rollout;
import io.etcdadmission.etcd.plan.UnseenSettings;
import io.etcdadmission.policy.Context;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.UnknownSettings;
import io.etcdadmission.policy.Write;
import io.etcdadmission.repair.Patch;
import io.etcdadmission.repair.Spellings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One cluster's way to a release. */
public final class UpgradePath {
    public static final String UNREAD = "unread settings";
    private static final String NO_CLAIM = "no claim";
    private static final Release OLDEST =
            new Release(Release.NEWEST_KNOWN.get(0).minor(), 0, false);

    private final Form form;
    private final ClusterDocument document;
    private final Collection<Plan> plans;
    private final VersionChange versions;
    private final Optional<Release> from;
    private final List<UpgradeStep> steps = new ArrayList<>();

    public UpgradePath(
            Policy policy, Form form, ClusterDocument document, Release target, Spellings spellings, Context context) {
        this.form = form;
        this.document = document;
        plans = form.plans(
                        policy.mutate(Write.create(form, document)).defaulted().document())
                .values();
        versions = new VersionChange(form, document, plans);
        List<Optional<Release>> running = plans.stream()
                .map(plan -> plan.observed().release().or(plan.image()::tagged))
                .toList();
        from = running.contains(Optional.<Release>empty())
                ? Optional.empty()
                : running.stream().flatMap(Optional::stream).min(Release.OLDEST_FIRST);
        if (whyUnplanned().isEmpty()) {
            Hop.between(from.orElseThrow(), target)
                    .forEach(hop -> steps.add(new UpgradeStep(
                            hop,
                            policy,
                            writeOf(hop).in(steps.isEmpty() ? context : Context.NONE),
                            spellings,
                            steps.isEmpty())));
        }
    }

    /** The release that the members run: the lowest that one reports, or else the one that the document names. */
    public Optional<Release> from() {
        return from;
    }

    /** Empty when the cluster is on the target or past it. */
    public List<UpgradeStep> steps() {
        return Collections.unmodifiableList(steps);
    }

    public Optional<String> whyUnplanned() {
        if (from.isEmpty()) {
            return Optional.of("the release that it runs is not known; name it with --etcd-version"
                    + (form.kind().isInClusters() ? " or the annotation " + Fields.ETCD_VERSION.leaf() : ""));
        }
        return from.filter(release -> release.isBefore(OLDEST))
                .map(release -> "it runs " + release + ", and the flags of releases before 3." + OLDEST.minor()
                        + " are not known; follow etcd's guides that far");
    }

    /** What keeps the cluster from its next hop: the names of settings and of rules. */
    public Set<String> blockers() {
        Set<String> blockers = new LinkedHashSet<>();
        steps.stream().limit(1).forEach(step -> {
            step.findings().stream().filter(step::blocks).map(step::subjectOf).forEach(blockers::add);
            if (losesDataWithTheImage()) {
                blockers.add(NO_CLAIM);
            }
            if (hasUnreadSettings(step)) {
                blockers.add(UNREAD);
            }
        });
        return blockers;
    }

    private boolean losesDataWithTheImage() {
        return plans.stream()
                .anyMatch(plan -> plan.rollout().image() != Rollout.When.AT_ONCE
                        && plan.volume().isAbsent());
    }

    private boolean hasUnreadSettings(UpgradeStep step) {
        return UnknownSettings.whyUnread(form, document).isPresent()
                || (step.hop().changesMinor() && !seesAllSettings());
    }

    /** False if a script, a file or envFrom may hold settings that the new release refuses. */
    private boolean seesAllSettings() {
        return plans.stream()
                .allMatch(plan -> plan.invocation().unseen().isEmpty()
                        || plan.invocation().on(plan.image().likeliest()).isComplete());
    }

    /** The patch that makes the document name the next hop's release. */
    public Patch versionPatch() {
        return versions.patchFor(steps.get(0).hop().to());
    }

    public FieldPath versionField() {
        return versions.fieldFor(steps.get(0).hop().to());
    }

    /** Why {@link #versionPatch} must not be made, in words that follow "as". */
    public Optional<String> obstacleToVersion() {
        if (hasUnreadSettings(steps.get(0))) {
            return Optional.of(
                    "the new release may refuse settings that were not read; check those yourself, and then set the version by hand");
        }
        return losesDataWithTheImage()
                ? Optional.of("the members have no claim, and would lose their data with their image")
                : versions.obstacleTo(steps.get(0).hop().to());
    }

    /** What to know about this cluster's upgrade besides the findings. */
    public List<String> notes() {
        if (steps.isEmpty()) {
            return List.of();
        }
        Release target = steps.get(steps.size() - 1).hop().to();
        return Stream.of(
                        Stream.of(form.whyNeverDenied(document))
                                .filter(reason -> !reason.isEmpty())
                                .map("make the changes at their source, as "::concat),
                        plans.stream()
                                .flatMap(plan -> plan.invocation().unseen().stream())
                                .map(UnseenSettings::toString),
                        Stream.of(target)
                                .filter(release -> !release.isKnown())
                                .map(release -> "the flags of " + release + " are not known, so it is judged like "
                                        + release.nearestKnown()))
                .flatMap(notes -> notes)
                .distinct()
                .toList();
    }

    /** How a new release reaches the members in this form. Empty where a change of the document is enough. */
    public Optional<String> howTheImageArrives() {
        if (steps.isEmpty()) {
            return Optional.empty();
        }
        return versions.namesARelease() || form.howTheImageArrives().isPresent()
                ? form.howTheImageArrives()
                : Optional.of(
                        "Where a file names no release, install each release yourself, together with its settings.");
    }

    /** A patch release that is newer than any known one is judged like the newest known one. */
    private Write writeOf(Hop hop) {
        return Write.update(
                form, running(hop.to().nearestKnown(), hop), running(hop.from().nearestKnown(), hop));
    }

    private ClusterDocument running(Release stated, Hop hop) {
        ClusterDocument supposed = versions.supposing(stated);
        boolean hasStatus = plans.stream().anyMatch(plan -> plan.observed().hasRun());
        return hasStatus && !steps.isEmpty()
                ? form.asIfRunning(supposed, hop.from().number())
                : supposed;
    }
}
