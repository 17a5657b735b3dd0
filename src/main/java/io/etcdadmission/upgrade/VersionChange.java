package io.etcdadmission.upgrade;

import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.document.Versions;
import io.etcdadmission.etcd.Change;
import io.etcdadmission.etcd.Origin;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.etcd.plan.Image;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.policy.Form;
import io.etcdadmission.repair.Patch;
import io.etcdadmission.repair.Spellings;
import io.etcdadmission.text.UserText;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How a document is made to name another release. */
record VersionChange(Form form, ClusterDocument document, Collection<Plan> plans) {
    /** A tag whose every release has one that is spelled alike. Bitnami's and Rancher's also count their builds. */
    private static final Pattern PLAIN_TAG =
            Pattern.compile("v?3\\.\\d+(?:\\.\\d+)?((?:-0)?(?:-(?:amd64|arm64|ppc64le|s390x))?)");

    /** The document as if it were on that release, even where the tag that it gets may not exist. */
    ClusterDocument supposing(Release release) {
        List<Change> changes = new ArrayList<>(changesOf(images(), release));
        if (!document.text(Fields.ETCD_VERSION).isEmpty()) {
            changes.add(new Change.FieldValue(Fields.ETCD_VERSION, release.number()));
        }
        return patchOf(changes).appliedTo(document).assuming(release);
    }

    /** The patch for the images that are behind the release. It is empty for a document that names no release. */
    Patch patchFor(Release release) {
        return patchOf(changesOf(behind(release), release));
    }

    /** The field that {@link #patchFor} changes first. */
    FieldPath fieldFor(Release release) {
        return behind(release).findFirst().map(this::fieldOf).orElse(FieldPath.ROOT);
    }

    /** Why the release cannot be written into the document, in words that follow "as". */
    Optional<String> obstacleTo(Release release) {
        return images().filter(image -> image.release()
                        .filter(stated -> stated.minor() > release.minor())
                        .isPresent())
                .map(image -> "the document already names " + UserText.plain(image.version())
                        + "; first set it back to " + image.versionOf(release))
                .findFirst()
                .or(() -> behind(release)
                        .filter(image -> fieldOf(image).excerpt().isPresent())
                        .map(
                                image ->
                                        "the release is part of a path or comes from a variable; set it by hand, and then run check --fix")
                        .findFirst())
                .or(() -> behind(release)
                        .filter(image -> !PLAIN_TAG.matcher(image.version()).matches()
                                || !Versions.releaseOfTag(image.version()).equals(image.release()))
                        .map(image -> "only the publisher of " + quoted(image.version()) + " knows its counterpart for "
                                + release + "; set the image by hand, and then run check --fix")
                        .findFirst());
    }

    boolean namesARelease() {
        return images().findAny().isPresent();
    }

    private Stream<Image> images() {
        return plans.stream()
                .map(Plan::image)
                .filter(image -> !image.versionField().equals(Origin.NONE));
    }

    private Stream<Image> behind(Release release) {
        return images().filter(image ->
                image.tagged().filter(stated -> !stated.isBefore(release)).isEmpty());
    }

    private List<Change> changesOf(Stream<Image> images, Release release) {
        return images.<Change>map(image -> {
                    Matcher plain = PLAIN_TAG.matcher(image.version());
                    String tag = image.versionOf(release) + (plain.matches() ? plain.group(1) : "");
                    boolean isWholeName = image.versionField().equals(image.repositoryField());
                    return new Change.FieldValue(fieldOf(image), isWholeName ? image.repository() + ":" + tag : tag);
                })
                .toList();
    }

    private FieldPath fieldOf(Image image) {
        return FieldPath.of(form.releaseField(document, image));
    }

    private Patch patchOf(List<Change> changes) {
        return Patch.of(changes, document.written(FieldPath.ROOT), Spellings.UNKNOWN)
                .orElse(Patch.EMPTY);
    }
}
