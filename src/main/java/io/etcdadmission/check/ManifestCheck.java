package io.etcdadmission.check;

import static io.etcdadmission.text.UserText.quoted;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.document.Notice;
import io.etcdadmission.etcd.plan.UnseenSettings;
import io.etcdadmission.policy.Finding;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.MissingStatus;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.UnknownSettings;
import io.etcdadmission.policy.Verdict;
import io.etcdadmission.policy.Write;
import io.etcdadmission.repair.Repairs;
import io.etcdadmission.report.Place;
import io.etcdadmission.report.Reading;
import io.etcdadmission.report.Remark;
import io.etcdadmission.report.Result;
import io.etcdadmission.source.Manifest;
import io.etcdadmission.source.ManifestSink;
import io.etcdadmission.source.Manifests;
import io.etcdadmission.source.UnreadEtcd;
import io.etcdadmission.source.rewrite.ManifestEdit;
import io.etcdadmission.text.UserText;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Judges each manifest as the create or update that applying it would cause, and a removed one as a delete. */
final class ManifestCheck implements ManifestSink, AutoCloseable {
    /** The policy is the one for the manifest's file. */
    private record Change(Write write, Optional<OldObjects.Old> old, Policy policy) {}

    /** All that can be worked out for a write without the state of the run, and so on any thread. */
    private record Judged(
            Verdict verdict, IdentityHashMap<Finding, Repairs.Attempt> attempts, Optional<Notice> unjudged) {}

    private final OrderedExecutor results = new OrderedExecutor();
    private final CheckRun run;
    private final CheckedFiles files;
    private final OldObjects oldObjects;
    private final FixOffers offers;
    private final UnreadCheck unread;
    private final Map<String, Integer> skippedByForm = new LinkedHashMap<>();
    private boolean hasNotedMissingStatus;

    ManifestCheck(CheckRun run, CheckedFiles files, OldObjects oldObjects, FixOffers offers, UnreadCheck unread) {
        this.unread = unread;
        this.run = run;
        this.files = files;
        this.offers = offers;
        this.oldObjects = oldObjects;
    }

    @Override
    public void cluster(Manifest manifest) {
        oldObjects.see(manifest);
        Function<FieldPath, Place> places = manifest::placeOf;
        Place place = places.apply(FieldPath.ROOT);
        changeOf(manifest, problem -> fail(place, problem)).ifPresent(change -> {
            Repairs repairs = repairsOf(change, new ManifestEdit(manifest));
            Supplier<Runnable> work = () -> {
                Judged judged = judge(change, repairs);
                return () -> add(change, judged, manifest, places);
            };
            if (manifest.isLight() && !offers.areMade()) {
                results.add(work);
            } else {
                results.finish();
                work.get().run();
            }
        });
    }

    private static Judged judge(Change change, Repairs repairs) {
        Write write = change.write;
        Verdict verdict = change.policy.preview(write);
        IdentityHashMap<Finding, Repairs.Attempt> attempts = new IdentityHashMap<>();
        verdict.findings().forEach(finding -> attempts.put(finding, repairs.attempt(finding)));
        return new Judged(verdict, attempts, UnknownSettings.noteOn(write.form(), write.object()));
    }

    private void add(Change change, Judged judged, Manifest manifest, Function<FieldPath, Place> places) {
        Write write = change.write;
        List<Remark> remarks = remarksOn(change, judged, manifest, places);
        change.old
                .filter(old -> files.areOfGit && !old.file().equals(manifest.file()))
                .ifPresent(old -> remarks.add(note(
                        FieldPath.ROOT,
                        places,
                        "judged as a change to the object that was in " + UserText.oneLine(old.file()))));
        Result result = Result.of(places.apply(FieldPath.ROOT), write.form(), write.object(), null, remarks)
                .builtFrom(files.now.overlayOf(manifest.file()));
        run.report()
                .add(result.withReading(
                                run.input().lists()
                                        ? Reading.of(
                                                write.form(),
                                                write.object(),
                                                manifest.files().toList())
                                        : Reading.NONE)
                        .withUnread(unread.of(result, write, change.policy)));
    }

    @Override
    public void unread(UnreadEtcd etcd) {
        results.finish();
        if (etcd.name().isEmpty()) {
            files.broken.add(etcd.file());
        }
        run.report().add(unread.of(etcd));
    }

    @Override
    public void other(Manifest document, Optional<UnreadEtcd> etcd) {
        oldObjects.see(document);
        ManifestSink.super.other(document, etcd);
    }

    @Override
    public void rendered(Manifest release) {
        results.finish();
        unread.ofRendered(release).ifPresent(run.report()::add);
    }

    @Override
    public void unrendered(Manifest release, UnseenSettings reason, Optional<UnreadEtcd> etcd) {
        // The objects that it had before may well be there still.
        files.broken.add(release.file());
        etcd.ifPresentOrElse(
                this::unread,
                () -> run.report()
                        .add(Remark.onTheRun(
                                Remark.Level.NOTE,
                                release.placeOf(FieldPath.ROOT),
                                "this chart is not checked for an etcd, as " + reason)));
    }

    private void fail(Place place, String message) {
        results.finish();
        run.report().fail(place, message);
    }

    /** Reports the manifests that are still being judged. */
    @Override
    public void close() {
        results.close();
    }

    void removal(OldObjects.Old old) {
        results.finish();
        Write delete = Write.delete(old.form(), old.form().read(run.reader(), old.json(), run.defaultNamespace()));
        List<Remark> remarks =
                Remark.of(run.policy().inFile(Manifests.absolute(old.file())).preview(delete), field -> old.place());
        run.report()
                .add(Result.of(old.place(), old.form(), delete.object(), null, remarks)
                        .builtFrom(files.before.overlayOf(old.file())));
    }

    /** Empty for a manifest that cannot be judged. */
    Optional<Repairs> repairsOf(ManifestEdit edited) {
        return changeOf(edited.manifest(), problem -> {}).map(change -> repairsOf(change, edited));
    }

    /** Unless the old objects show that a cluster is new, it may run with just these settings. */
    private Repairs repairsOf(Change change, ManifestEdit edited) {
        Write write = change.write;
        boolean isNew = write.operation() == Write.Operation.CREATE
                && write.form().kind().isInClusters()
                && oldObjects
                        .whyNew(
                                write.form(),
                                write.object().namespace(),
                                write.object().text(Fields.NAME))
                        .isPresent();
        return new Repairs(change.policy, write, !isNew, edited);
    }

    private Optional<Change> changeOf(Manifest manifest, Consumer<String> failures) {
        Form form = manifest.form();
        ClusterDocument object = form.read(
                run.reader(),
                oldObjects.completed(form, manifest.whole(), run.defaultNamespace()),
                run.defaultNamespace());
        List<OldObjects.Old> olds =
                oldObjects.find(form, object.namespace(), object.text(Fields.NAME), manifest.file());
        if (olds.size() > 1) {
            failures.accept("the old object could be that of " + olds.get(0).place() + " or "
                    + olds.get(1).place()
                    + (files.areOfGit
                            ? "; move them in separate changes, or keep their folders' names"
                            : "; give --old one of them"));
            return Optional.empty();
        }
        Write write = olds.isEmpty()
                ? Write.create(form, object)
                : Write.update(
                        form,
                        object,
                        olds.get(0).form().read(run.reader(), olds.get(0).json(), run.defaultNamespace()));
        write.whyTooLarge().ifPresent(failures);
        Policy local = run.policy().inFile(Manifests.absolute(manifest.file()));
        return write.whyTooLarge().isPresent()
                ? Optional.empty()
                : Optional.of(new Change(
                        write.in(oldObjects.contextOf(write)), olds.stream().findFirst(), local));
    }

    @Override
    public void skipped() {
        run.report().skip();
    }

    @Override
    public void skipped(Form form) {
        skipped();
        skippedByForm.merge(form.name() + (form.isShared() ? "" : " (" + form.kind() + ")"), 1, Integer::sum);
    }

    /** Tells the user of clusters that were skipped only because their form is off. */
    Optional<String> hintOnSkipped() {
        return skippedByForm.isEmpty()
                ? Optional.empty()
                : Optional.of(skippedByForm.entrySet().stream()
                        .map(skipped -> skipped.getValue() + (skipped.getValue() == 1 ? " object" : " objects")
                                + " of the form " + skipped.getKey())
                        .collect(joining(" and ", "skipped ", "; pass --forms all to check every form")));
    }

    @Override
    public void stray(String file, int line, String message) {
        if (oldObjects.wereIn(file)) {
            unreadable(file, line, message);
        } else {
            skipped();
        }
    }

    @Override
    public void unreadable(String file, int line, String message) {
        files.broken.add(file);
        fail(files.now.placeOfError(file, line), message);
    }

    private List<Remark> remarksOn(Change change, Judged judged, Manifest manifest, Function<FieldPath, Place> places) {
        Write write = change.write;
        Verdict verdict = judged.verdict;
        List<Remark> left = new ArrayList<>();
        List<Remark> remarks = Remark.of(
                verdict,
                places,
                finding -> offers.on(
                        finding,
                        requireNonNull(judged.attempts.get(finding)),
                        manifest,
                        reason -> left.add(note(finding.field(), places, "not fixed, as " + reason))));
        remarks.addAll(left);
        if (write.operation() == Write.Operation.UPDATE && !hasNotedMissingStatus) {
            noteOnStatus(MissingStatus.doubts(change.policy, write, verdict), places)
                    .ifPresent(remarks::add);
        }
        if (write.operation() == Write.Operation.CREATE) {
            oldObjects
                    .whyNew(
                            write.form(),
                            write.object().namespace(),
                            write.object().text(Fields.NAME))
                    .ifPresent(reason -> remarks.add(note(
                            write.form().kind().isInClusters() ? Fields.NAME : FieldPath.ROOT,
                            places,
                            "judged as a new object, as " + reason)));
        }
        judged.unjudged.ifPresent(notice -> remarks.add(note(notice.field(), places, notice.message())));
        if (restsOnAssumedNamespace(write, verdict)) {
            remarks.add(note(
                    Fields.NAMESPACE,
                    places,
                    "is not written, so " + quoted(run.defaultNamespace()) + " is assumed; pass -n for another"));
        }
        return remarks;
    }

    /** No manifest has a status, so this is said once in a run. */
    private Optional<Remark> noteOnStatus(Set<MissingStatus.Doubt> doubts, Function<FieldPath, Place> places) {
        hasNotedMissingStatus = !doubts.isEmpty();
        return doubts.stream().findFirst().map(first -> {
            String others = doubts.stream()
                    .map(MissingStatus.Doubt::rule)
                    .distinct()
                    .skip(1)
                    .map(rule -> rule + ", ")
                    .collect(joining());
            String fix = "that may hold for " + others + "other fields and later objects too, so to be sure use --live"
                    + (files.areOfGit ? "" : ", or give --old the output of kubectl get -o yaml");
            return new Remark(
                    Remark.Level.NOTE, first.rule(), first.field(), places.apply(first.field()), first.message(fix));
        });
    }

    private static Remark note(FieldPath field, Function<FieldPath, Place> places, String message) {
        return new Remark(Remark.Level.NOTE, "", field, places.apply(field), message);
    }

    /** Rendered manifests often leave the namespace to kubectl. */
    private static boolean restsOnAssumedNamespace(Write write, Verdict verdict) {
        return write.object().text(Fields.NAMESPACE).isEmpty()
                && verdict.findings().stream().anyMatch(finding -> write.form().dependsOnNamespace(finding.field()));
    }
}
