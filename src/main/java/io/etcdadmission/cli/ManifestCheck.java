package io.etcdadmission.cli;

import static io.etcdadmission.cluster.UserText.quoted;

import io.etcdadmission.cli.manifest.Manifest;
import io.etcdadmission.cli.manifest.ManifestSink;
import io.etcdadmission.cli.manifest.Manifests;
import io.etcdadmission.cli.report.Place;
import io.etcdadmission.cli.report.Remark;
import io.etcdadmission.cli.report.Report;
import io.etcdadmission.cli.report.Result;
import io.etcdadmission.cluster.ClusterDocument;
import io.etcdadmission.cluster.ClusterReader;
import io.etcdadmission.cluster.FieldPath;
import io.etcdadmission.cluster.Fields;
import io.etcdadmission.policy.MissingStatus;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Verdict;
import io.etcdadmission.policy.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Judges each manifest as the write that it would be. */
final class ManifestCheck implements ManifestSink {
    private final Policy policy;
    private final ClusterReader reader;
    private final String defaultNamespace;
    private final OldObjects oldObjects;
    private final Report report;

    ManifestCheck(Policy policy, ClusterReader reader, String defaultNamespace, OldObjects oldObjects, Report report) {
        this.policy = policy;
        this.reader = reader;
        this.defaultNamespace = defaultNamespace;
        this.oldObjects = oldObjects;
        this.report = report;
    }

    static Place place(String file, int line) {
        return new Place(file, line, !file.equals(Manifests.STDIN));
    }

    @Override
    public void cluster(Manifest manifest) {
        ClusterDocument object = reader.read(manifest.json(), defaultNamespace);
        Place place = place(manifest.file(), manifest.line());
        String name = object.text(Fields.NAME);
        String shownName = name.isEmpty() ? object.text(Fields.GENERATE_NAME) : name;
        List<OldObjects.Old> olds = oldObjects.find(object.namespace(), name);
        if (shownName.isEmpty() && object.isReadable(Fields.NAME)) {
            report.fail(place, "the EtcdCluster has no name; write metadata.name");
        } else if (olds.size() > 1) {
            report.fail(
                    place,
                    "the old object could be that of " + olds.get(0).origin() + " or "
                            + olds.get(1).origin() + "; give --old one of them");
        } else {
            Write write = olds.isEmpty()
                    ? Write.create(object)
                    : Write.update(object, reader.read(olds.get(0).json(), defaultNamespace));
            if (ModelLimit.admits(write, place, report)) {
                List<Remark> remarks = judge(write, field -> place(manifest.file(), manifest.lineOf(field)));
                report.add(new Result(place, object.namespace(), shownName, null, remarks));
            }
        }
    }

    @Override
    public void skipped() {
        report.skip();
    }

    @Override
    public void unreadable(String file, int line, String message) {
        report.fail(place(file, line), message);
    }

    private List<Remark> judge(Write write, Function<FieldPath, Place> places) {
        Verdict verdict = policy.preview(write);
        List<Remark> remarks = new ArrayList<>(Remark.of(verdict, places));
        if (write.operation() == Write.Operation.UPDATE && !oldObjects.areStored()) {
            for (MissingStatus.Doubt doubt : MissingStatus.doubts(policy, write, verdict)) {
                remarks.add(new Remark(
                        Remark.Level.NOTE,
                        doubt.rule(),
                        doubt.field(),
                        places.apply(doubt.field()),
                        "could not be judged for certain, as the old object has no status.members; use --live, or give --old"
                                + " the output of kubectl get -o yaml [" + doubt.rule() + "]"));
            }
        }
        namespaceHint(write, verdict)
                .ifPresent(hint -> remarks.add(
                        new Remark(Remark.Level.NOTE, "", Fields.NAMESPACE, places.apply(Fields.NAMESPACE), hint)));
        return remarks;
    }

    /** Rendered manifests often leave the namespace to kubectl, and a wrong guess changes the verdict. */
    private Optional<String> namespaceHint(Write write, Verdict verdict) {
        ClusterDocument object = write.object();
        Optional<String> elsewhere = write.operation() == Write.Operation.CREATE
                ? oldObjects.namespaceWith(object.text(Fields.NAME))
                : Optional.empty();
        if (elsewhere.isPresent()) {
            return Optional.of("judged as a new object, but --old has this name in " + quoted(elsewhere.get())
                    + "; if that is the same cluster, pass its namespace with -n");
        }
        boolean decides = object.text(Fields.NAMESPACE).isEmpty()
                && verdict.findings().stream()
                        .anyMatch(finding -> finding.field().equals(Fields.CREDENTIAL_NAMESPACE));
        return decides
                ? Optional.of("is not written, so " + quoted(defaultNamespace) + " is assumed; pass -n for another")
                : Optional.empty();
    }
}
