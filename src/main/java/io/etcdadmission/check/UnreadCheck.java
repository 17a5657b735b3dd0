package io.etcdadmission.check;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Suppliers;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.etcd.plan.UnseenSettings;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Write;
import io.etcdadmission.report.Place;
import io.etcdadmission.report.Remark;
import io.etcdadmission.report.Result;
import io.etcdadmission.report.Unread;
import io.etcdadmission.source.Manifest;
import io.etcdadmission.source.ManifestSink;
import io.etcdadmission.source.UnreadEtcd;
import io.etcdadmission.source.UnreadObjects;
import io.etcdadmission.source.helm.Helm;
import io.etcdadmission.source.repository.Inputs;
import io.etcdadmission.text.PathText;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Judges the unread etcds of a check by what else is among its files, and by what they were before. */
final class UnreadCheck {
    private static final Set<String> HOLDERS_OF_SETTINGS = Set.of("ConfigMap", "Secret", "OCIRepository", "HelmChart");
    private static final List<String> REFERENCES =
            List.of("configMap", "configMapRef", "configMapKeyRef", "secret", "secretRef", "valuesFrom", "chartRef");

    /** What an unread etcd may depend on in one revision. */
    private static final class Neighbours implements ManifestSink {
        final Set<String> settingsFiles = new HashSet<>();
        final Map<String, Set<String>> digestsByName = new HashMap<>();

        static Neighbours in(Inputs inputs) {
            Neighbours found = new Neighbours();
            inputs.read(found);
            return found;
        }

        @Override
        public void cluster(Manifest manifest) {
            if (manifest.isSettingsFile()) {
                settingsFiles.add(PathText.nameOf(manifest.file()));
            }
        }

        @Override
        public void other(Manifest document, Optional<UnreadEtcd> etcd) {
            JsonNode object = document.json();
            Stream.concat(
                            Stream.of(document.text(Fields.NAME))
                                    .filter(any -> HOLDERS_OF_SETTINGS.contains(document.kind())),
                            Helm.chartPathsOf(document).map(path -> chartIn(path + "/")))
                    .forEach(name -> digestsByName
                            .computeIfAbsent(name, any -> new HashSet<>())
                            .add(UnreadEtcd.digestOf(object.toString())));
        }

        @Override
        public void unreadable(String file, int line, String message) {}
    }

    private final CheckRun run;
    private final CheckedFiles files;
    private final Set<String> present = new HashSet<>();
    // Each takes another reading of the files, so it is made only when needed.
    private final Supplier<Neighbours> now;
    private final Supplier<Neighbours> before;

    UnreadCheck(CheckRun run, CheckedFiles files) {
        this.run = run;
        this.files = files;
        now = Suppliers.memoize(() -> Neighbours.in(files.now));
        before = Suppliers.memoize(() -> Neighbours.in(files.before));
    }

    /** Empty if the manifest's settings have been read, in itself or in another file of the run. */
    Optional<Unread> of(Result result, Write write, Policy local) {
        ClusterDocument object = write.object();
        present.add(object.namespace() + "/" + object.text(Fields.NAME));
        JsonNode json = object.written(FieldPath.ROOT);
        return run.unread()
                .of(result, object, local)
                .filter(any -> !write.form().plans(object).values().stream()
                        .map(Plan::invocation)
                        .allMatch(invocation ->
                                invocation.whyUnread().isEmpty() || isInTheInput(invocation.settingsFile())))
                .map(unread -> unlessUnchanged(
                        unread,
                        namesIn(json),
                        write.operation() == Write.Operation.UPDATE
                                && json.equals(write.stored().written(FieldPath.ROOT))));
    }

    Unread of(UnreadEtcd etcd) {
        present.addAll(List.of(nameOf(etcd), etcd.digest()));
        boolean isSame = files.unreadBefore.stream()
                .anyMatch(old -> old.file().equals(etcd.file()) && old.digest().equals(etcd.digest()));
        return unlessUnchanged(
                asUnread(etcd),
                Stream.concat(
                        namesIn(etcd.object()),
                        Stream.of(etcd.file())
                                .filter(file -> file.endsWith("Chart.yaml"))
                                .map(UnreadCheck::chartIn)),
                isSame);
    }

    /** Stands for the releases of the chart in the folder of this file. */
    private static String chartIn(String file) {
        return "chart " + PathText.nameOf(StringUtils.stripEnd(PathText.folderOf(file), "/"));
    }

    private Unread asUnread(UnreadEtcd etcd) {
        return run.unread()
                .of(etcd, files.now.placeOfError(etcd.file(), etcd.line()), run.policy(), run.defaultNamespace());
    }

    /** A release whose earlier chart cannot be had looks new, so that a downgrade would pass in silence. */
    Optional<Unread> ofRendered(Manifest release) {
        UnreadEtcd now = UnreadEtcd.of(release.file(), release.line(), release.json(), UnreadObjects.TEMPLATE);
        present.add(nameOf(now));
        return files.unreadBefore.stream()
                .filter(old -> old.isOutOfReach() && nameOf(old).equals(nameOf(now)))
                .findFirst()
                .map(old -> asUnread(now.because(
                        new UnseenSettings(
                                "the change is not judged, as in the earlier version "
                                        + old.reason().problem(),
                                "check the new release against the cluster with --live"),
                        now.line(),
                        true)));
    }

    private boolean isInTheInput(Optional<String> settingsFile) {
        return settingsFile
                .filter(path -> now.get().settingsFiles.contains(StringUtils.substringAfterLast("/" + path, '/')))
                .isPresent();
    }

    private Unread unlessUnchanged(Unread unread, Stream<String> names, boolean isSame) {
        boolean isUnchanged = unread.failsTheRun()
                && files.areOfGit
                && isSame
                && names.allMatch(name -> Objects.equals(
                        now.get().digestsByName.get(name),
                        before.get().digestsByName.get(name)));
        return isUnchanged
                ? new Unread(unread.place(), unread.title(), unread.reason(), Optional.of("it has not changed"))
                : unread;
    }

    /** The objects that may hold its script, settings or values. */
    private static Stream<String> namesIn(JsonNode object) {
        return REFERENCES.stream()
                .flatMap(key -> object.findValues(key).stream())
                .flatMap(reference -> Stream.concat(
                        reference.findValuesAsText("name").stream(),
                        reference.findValuesAsText("secretName").stream()));
    }

    /** Reports the unread etcds that have left Git. Call it after every file has been read. */
    void reportRemoved() {
        for (UnreadEtcd old : files.areOfGit ? files.unreadBefore : List.<UnreadEtcd>of()) {
            boolean mayStillBeThere = files.broken.contains(old.file())
                    || (old.name().isEmpty() && files.now.pathOf(old.file()).isPresent());
            if (mayStillBeThere || present.contains(nameOf(old)) || present.contains(old.digest())) {
                continue;
            }
            Place place = files.before.placeOfError(old.file(), old.line());
            String gone = "an etcd that was here is no longer in the manifests, so a tool that prunes will delete it";
            if (Fields.PROTECTED.in(old.object()).asText().equals("true")) {
                run.report()
                        .fail(
                                place,
                                gone
                                        + ", although it is labelled as protected; if you do mean that, first remove the label");
            } else {
                run.report()
                        .add(Remark.onTheRun(
                                Remark.Level.WARN, place, gone + "; take a snapshot first, or put it back"));
            }
        }
    }

    private String nameOf(UnreadEtcd etcd) {
        return etcd.name().isEmpty() ? etcd.file() : etcd.namespaceOr(run.defaultNamespace()) + "/" + etcd.name();
    }
}
