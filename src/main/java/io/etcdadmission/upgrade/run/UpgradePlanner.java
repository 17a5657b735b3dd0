package io.etcdadmission.upgrade.run;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.audit.EtcdLister;
import io.etcdadmission.audit.LiveReferences;
import io.etcdadmission.audit.LiveStates;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.ClusterReader;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.etcd.Advice;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.kubeclient.Api;
import io.etcdadmission.observe.Examination;
import io.etcdadmission.policy.Context;
import io.etcdadmission.policy.Finding;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.UnknownSettings;
import io.etcdadmission.policy.Write;
import io.etcdadmission.repair.Patch;
import io.etcdadmission.repair.Repair;
import io.etcdadmission.repair.RepairLoop;
import io.etcdadmission.repair.Spellings;
import io.etcdadmission.report.Place;
import io.etcdadmission.report.PlanReport;
import io.etcdadmission.report.PlannedCluster;
import io.etcdadmission.report.Remark;
import io.etcdadmission.report.Result;
import io.etcdadmission.restmapper.ApiResource;
import io.etcdadmission.restmapper.RestMapper;
import io.etcdadmission.source.ForwardingSink;
import io.etcdadmission.source.Listing;
import io.etcdadmission.source.Manifest;
import io.etcdadmission.source.ManifestFile;
import io.etcdadmission.source.ManifestSink;
import io.etcdadmission.source.Manifests;
import io.etcdadmission.source.UnreadEtcd;
import io.etcdadmission.source.UnreadPolicy;
import io.etcdadmission.source.related.Linking;
import io.etcdadmission.source.repository.FileTree;
import io.etcdadmission.source.repository.Inputs;
import io.etcdadmission.source.rewrite.FileRewriter;
import io.etcdadmission.source.rewrite.ManifestEdit;
import io.etcdadmission.source.rewrite.Rewrites;
import io.etcdadmission.upgrade.UpgradePath;
import io.etcdadmission.upgrade.UpgradeStep;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans the upgrade of each cluster that it is given, and can make the next hop in a manifest. */
public final class UpgradePlanner implements ManifestSink {
    private final Policy policy;
    private final ClusterReader reader;
    private final String defaultNamespace;
    private final Release target;
    private final UnreadPolicy unread;
    private final PlanReport report;
    private final Deque<String> outcomes = new ArrayDeque<>();
    private boolean isAnyLeft;

    public UpgradePlanner(
            Policy policy,
            ClusterReader reader,
            String defaultNamespace,
            Release target,
            UnreadPolicy unread,
            PlanReport report) {
        this.unread = unread;
        this.policy = policy;
        this.reader = reader;
        this.defaultNamespace = defaultNamespace;
        this.target = target;
        this.report = report;
    }

    @Override
    public void cluster(Manifest manifest) {
        Function<FieldPath, @Nullable Place> places = manifest::placeOf;
        plan(
                policy.inFile(Manifests.absolute(manifest.file())),
                manifest.form(),
                manifest.form().read(reader, manifest.whole(), defaultNamespace),
                places,
                new ManifestEdit(manifest),
                requireNonNullElse(outcomes.poll(), ""),
                Examination.NONE);
    }

    /** Plans for the etcds in some files, and with {@code rewrites} also makes the next hop in each. */
    public void planFiles(List<String> paths, BiPredicate<Path, Path> excludes, @Nullable Rewrites rewrites) {
        Inputs files = new Inputs(
                Listing.of(Listing.Root.of(paths), policy.settings().forms(), excludes, this), Optional.empty(), this);
        files.linkBy(new Linking(files, FileTree.ON_DISK, reader, Optional.empty()));
        files.notes().forEach(note -> report.note(note.place() + ": " + note.message()));
        if (rewrites == null) {
            files.read(this);
        } else {
            rewrites.overlays().searchAmong(files);
            files.visit(this, file -> write(file, rewrites));
        }
        files.unreadCharts().forEach(this::unread);
    }

    /** Plans for the etcds in a namespace or, if that is empty, in all. */
    public void planCluster(LiveStates states, String namespace) {
        Api api = states.api();
        EtcdLister lister = new EtcdLister(api, report::note);
        Map<Form, ApiResource> resources = lister.resourcesOf(policy.settings().forms(), new RestMapper(api));
        try (LiveReferences lookups = new LiveReferences(api)) {
            lister.forEachPage(resources, namespace, "", (form, page) -> {
                List<ObjectNode> etcds = page.objects().stream()
                        .filter(object -> form.describesEtcd(object)
                                && !form.isCoveredByOwner(object)
                                && !LiveStates.isOfAnOperator(form, object, resources.keySet()))
                        .toList();
                List<ClusterDocument> stored =
                        lookups.withSettings(form, etcds, defaultNamespace, report::note).stream()
                                .map(object -> form.read(reader, object, defaultNamespace))
                                .toList();
                List<Supplier<Examination>> started =
                        stored.stream().map(etcd -> states.of(form, etcd)).toList();
                for (int i = 0; i < stored.size(); i++) {
                    plan(
                            policy,
                            form,
                            stored.get(i),
                            field -> null,
                            Spellings.UNKNOWN,
                            "",
                            started.get(i).get());
                }
            });
        }
    }

    @Override
    public void unread(UnreadEtcd etcd) {
        report.add(unread.of(etcd, Manifests.placeOf(etcd.file(), etcd.line()), policy, defaultNamespace));
    }

    @Override
    public void unreadable(String file, int line, String message) {
        report.fail(Manifests.placeOf(file, line), message);
    }

    /** Makes the next hop in each manifest of the file, and then reports the plans that the file had before. */
    private void write(ManifestFile file, Rewrites rewrites) throws IOException {
        outcomes.clear();
        List<Manifest> before = new ArrayList<>();
        FileRewriter.Outcome outcome = rewrites.rewrite(
                file,
                edited -> {
                    before.add(edited.manifest());
                    outcomes.add(makeHop(edited, rewrites));
                },
                this);
        // The files that it takes settings from may have been rewritten too.
        Iterator<Manifest> originals = before.iterator();
        file.read(outcome.original(), new ForwardingSink(this) {
            @Override
            public void cluster(Manifest manifest) {
                next.cluster(originals.next());
            }
        });
    }

    /** Whether a next hop could not be written. */
    public boolean isAnyLeft() {
        return isAnyLeft;
    }

    private void plan(
            Policy local,
            Form form,
            ClusterDocument document,
            Function<FieldPath, @Nullable Place> places,
            Spellings spellings,
            String whyLeft,
            Examination found) {
        Place place = places.apply(FieldPath.ROOT);
        if (document.isTooLarge()) {
            report.fail(place, Write.create(form, document).whyTooLarge().orElseThrow());
            return;
        }
        UpgradePath path = new UpgradePath(local, form, document, target, spellings, Context.NONE.seeing(found::state));
        List<Remark> notes = Stream.concat(
                        Stream.concat(path.notes().stream(), found.notes().stream()),
                        Stream.of(whyLeft)
                                .filter(reason -> !reason.isEmpty())
                                .map("the next step is not written, as "::concat))
                .map(note -> new Remark(Remark.Level.NOTE, "", FieldPath.ROOT, place, note))
                .toList();
        Result named = Result.of(place, form, document, null, notes);
        Result about = named.withUnread(unread.of(named, document, local));
        path.whyUnplanned()
                .ifPresent(reason -> report.fail(
                        place,
                        (about.fullName().isEmpty() ? "this etcd" : about.fullName()) + " has no plan, as " + reason));
        report.add(PlannedCluster.of(path, about, places));
    }

    /** Makes all of the hop or none of it. Returns why it has made none, or else an empty text. */
    private String makeHop(ManifestEdit edited, Rewrites rewrites) {
        Manifest manifest = edited.manifest();
        ClusterDocument document = manifest.form().read(reader, manifest.whole(), defaultNamespace);
        ManifestEdit trial = new ManifestEdit(manifest);
        Policy local = policy.inFile(Manifests.absolute(manifest.file()));
        UpgradePath path = document.isTooLarge()
                ? null
                : new UpgradePath(local, manifest.form(), document, target, trial, Context.NONE);
        if (path == null || path.steps().isEmpty()) {
            return "";
        }
        UpgradeStep step = path.steps().get(0);
        Patch version = path.versionPatch();
        List<String> obstacles = new ArrayList<>(path
                .obstacleToVersion()
                .or(() -> version.steps().isEmpty() ? Optional.empty() : rewrites.obstacleTo(version, trial))
                .stream()
                .toList());
        RepairLoop repairLoop = step.repairLoop(repair -> {
            rewrites.obstacleTo(repair.patch(), trial).ifPresent(obstacles::add);
            return trial.apply(repair.patch());
        });
        List<Repair> repairs = repairLoop.run();
        repairLoop.left().stream().filter(step::blocks).forEach(finding -> obstacles.add(whyLeft(finding, repairLoop)));
        if (!obstacles.isEmpty()) {
            isAnyLeft |= UnknownSettings.whyUnread(manifest.form(), document).isEmpty()
                    || unread.whyAllowed(local, document.namespace(), document.text(Fields.NAME))
                            .isEmpty();
            return obstacles.get(0);
        }
        if (!version.steps().isEmpty()) {
            rewrites.apply(
                    version,
                    path.versionField(),
                    "from " + step.hop().from() + " to " + step.hop().to() + "; see that your registry has that image",
                    edited);
        }
        repairs.forEach(repair -> rewrites.apply(repair, edited));
        return "";
    }

    private static String whyLeft(Finding finding, RepairLoop repairLoop) {
        String refusal = finding.advice().safety() == Advice.Safety.GUESS ? "" : repairLoop.refusalOf(finding);
        return refusal.isEmpty()
                ? "this needs your decision first: " + finding.denying().explanation()
                : refusal;
    }
}
