package io.etcdadmission.forms.shared;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Versions;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.etcd.plan.Image;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The name of a container image.
 *
 * @param tag empty when it has none
 * @param digest empty when it has none
 */
public record ImageName(String repository, String tag, String digest) {
    private static final String ARCHITECTURE = "(?:-(?:amd64|arm64|arm|ppc64le|s390x))?";
    private static final Pattern OF_ETCD =
            Pattern.compile("(?:hardened-|mirrored-coreos-|bitnami-)?etcd" + ARCHITECTURE);
    private static final Pattern ENDS_IN_ETCD = Pattern.compile(".*etcd" + ARCHITECTURE);
    private static final Pattern BITNAMI_TAG = Pattern.compile(".*-debian-\\d+-r\\d+");
    private static final Pattern BITNAMI_NAME = Pattern.compile("bitnami(?:legacy|secure)?[-/]etcd$");
    private static final Set<String> STOCK = Set.of("quay.io/coreos/etcd", "gcr.io/etcd-development/etcd");

    public static ImageName parse(String text) {
        String[] nameAndDigest = text.split("@", 2);
        String name = nameAndDigest[0];
        int colon = name.lastIndexOf(':');
        boolean hasTag = colon > name.lastIndexOf('/');
        return new ImageName(
                hasTag ? name.substring(0, colon) : name,
                hasTag ? name.substring(colon + 1) : "",
                nameAndDigest.length > 1 ? nameAndDigest[1] : "");
    }

    /** Whether its default command is to start etcd. */
    public boolean isOfEtcd() {
        return OF_ETCD.matcher(lastPart()).matches();
    }

    public boolean isBitnami() {
        return isOfEtcd()
                && (BITNAMI_NAME.matcher(repository).find()
                        || BITNAMI_TAG.matcher(tag).matches()
                        || isOfMilvus());
    }

    /** Milvus builds a fork of Bitnami's image. */
    public boolean isOfMilvus() {
        return repository.endsWith("milvusdb/etcd");
    }

    /** Whether the etcd project built it. Kubernetes built its own until 3.6.5, and has copied them since. */
    public boolean isStock() {
        return STOCK.contains(repository)
                || (repository.equals("registry.k8s.io/etcd")
                        && tagged().filter(release -> tag.startsWith("v") || !release.isBefore(3, 6, 5))
                                .isPresent());
    }

    /** The release that it certainly holds. With a digest, the tag is not used to pull it. */
    public Optional<Release> release() {
        return tagged().filter(release -> digest.isEmpty());
    }

    /** Whether it names a release without the {@code v} that every tag in its repository has. */
    public boolean lacksItsV() {
        return STOCK.contains(repository) && tag.startsWith("3") && digest.isEmpty();
    }

    /** Whether it is certain to have no shell. The etcd project's images lost theirs in 3.4.24 and 3.5.7. */
    public boolean lacksShell() {
        return isStock()
                && release()
                        .filter(release ->
                                !release.isBefore(3, 5, 7) || (release.minor() == 4 && !release.isBefore(3, 4, 24)))
                        .isPresent();
    }

    /** The folder that its programs start in. The images without a shell came with a new one. */
    public Optional<String> workingFolder() {
        return release().filter(release -> isStock()).map(release -> lacksShell() ? "/var/lib/etcd" : "/");
    }

    public boolean isOfEtcd2() {
        return isOfEtcd() && (tag.startsWith("2.") || tag.startsWith("v2."));
    }

    /** The tag of a product that only contains etcd counts its own releases. */
    private Optional<Release> tagged() {
        return ENDS_IN_ETCD.matcher(lastPart()).matches() ? Versions.releaseOfTag(tag) : Optional.empty();
    }

    private String lastPart() {
        return repository.substring(repository.lastIndexOf('/') + 1);
    }

    /** Describes the image for a plan. The assumed release counts only if the name tells none. */
    public Image at(FieldPath field, Optional<Release> assumed) {
        Optional<Release> release = release().or(() -> assumed);
        return new Image(
                field,
                (tag.isEmpty() && digest.isEmpty() ? "latest" : tag) + (digest.isEmpty() ? "" : "@" + digest),
                release,
                release.isPresent()
                        ? List.of()
                        : Stream.concat(tagged().stream(), Image.ANY.stream())
                                .distinct()
                                .toList(),
                tag.startsWith("v") || STOCK.contains(repository) ? "v" : "",
                field,
                repository,
                isStock());
    }
}
