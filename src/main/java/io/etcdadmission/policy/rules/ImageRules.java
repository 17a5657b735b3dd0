package io.etcdadmission.policy.rules;

import static io.etcdadmission.cluster.Fields.INIT_IMAGE;
import static io.etcdadmission.cluster.Fields.REPOSITORY;
import static io.etcdadmission.text.UserText.quoted;
import static java.util.stream.Collectors.joining;

import io.etcdadmission.cluster.Defaults;
import io.etcdadmission.cluster.FieldPath;
import io.etcdadmission.cluster.Fields;
import io.etcdadmission.etcd.GoValues;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Glob;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Severity;
import io.etcdadmission.policy.Write;
import io.etcdadmission.text.UserText;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Pattern;

final class ImageRules {
    static final Rule REPOSITORY_FORMAT = new Rule(
            "repository-format",
            Severity.HARMFUL,
            Scope.STATE,
            "A repository with a tag, digest, scheme, space or upper-case path. A registry's port is fine.",
            ImageRules::repositoryFormat);

    static final Rule IMAGE_NOT_ROLLED_OUT = new Rule(
            "image-not-rolled-out",
            Severity.ADVISORY,
            Scope.CHANGE,
            "A new version or repository. The operator never changes the image that it created a cluster with.",
            ImageRules::notRolledOut);

    static final Rule INIT_IMAGE_EMPTY = new Rule(
            "init-image-empty",
            Severity.HARMFUL,
            Scope.STATE,
            "An `init-image` annotation that is empty, or has space around it. The pod would be invalid.",
            ImageRules::initImageEmpty);

    private static final String HOST_PART = "[a-zA-Z0-9](?:[-a-zA-Z0-9]*[a-zA-Z0-9])?";
    // Without a dot or a port, the first part is a path on the default registry.
    private static final String REGISTRY =
            "(?=[^/]*[.:])(?:" + HOST_PART + "(?:\\." + HOST_PART + ")*|\\[[\\p{XDigit}:]+])(?::\\d+)?/";
    private static final String PATH_PART = "[a-z0-9]++(?:(?:\\.|__?|-++)[a-z0-9]++)*+";
    private static final Pattern NAME =
            Pattern.compile("(?:" + REGISTRY + ")?" + PATH_PART + "(?:/" + PATH_PART + ")*+");
    private static final int MAX_LENGTH = 255;

    private ImageRules() {}

    static Rule repositoryAllowed(List<Glob> allowed) {
        return new Rule(
                "repository-allowed",
                Severity.HARMFUL,
                Scope.STATE,
                "A repository outside [the policy's](policy.md) `allowedRepositories`, when that is set.",
                (write, report) -> checkAllowed(write.object().spec().repository(), allowed, report));
    }

    private static void checkAllowed(String written, List<Glob> allowed, Consumer<Fault> report) {
        String repository = written.isEmpty() ? Defaults.OPERATOR.repository() : written;
        if (!allowed.isEmpty() && allowed.stream().noneMatch(glob -> glob.matches(repository))) {
            report.accept(new Fault(
                    REPOSITORY,
                    quoted(repository) + " is not an allowed repository",
                    "use one that matches "
                            + allowed.stream()
                                    .map(glob -> quoted(glob.toString()))
                                    .collect(joining(" or ")),
                    List.of(repository)));
        }
    }

    private static void repositoryFormat(Write write, Consumer<Fault> report) {
        String repository = write.object().spec().repository();
        if (!repository.isEmpty() && !isName(repository)) {
            report.accept(new Fault(
                    REPOSITORY,
                    quoted(repository) + " is not an image's name, to which :vVERSION can be added",
                    repositoryFix(repository),
                    List.of(repository)));
        }
    }

    private static String repositoryFix(String repository) {
        String bare = repository.length() > 2 * MAX_LENGTH
                ? ""
                : repository
                        .strip()
                        .toLowerCase(Locale.ROOT)
                        .replaceFirst("^[a-z]+://", "")
                        .replaceFirst("(?::[^:/@]*)?(?:@.*)?/*$", "");
        return isName(bare)
                ? "write " + quoted(bare)
                : "write REGISTRY/PATH in lower case, such as " + Defaults.OPERATOR.repository();
    }

    private static boolean isName(String repository) {
        return repository.length() <= MAX_LENGTH && NAME.matcher(repository).matches();
    }

    private static void notRolledOut(Write write, Consumer<Fault> report) {
        for (FieldPath field : List.of(Fields.VERSION, REPOSITORY)) {
            if (!write.stored().text(field).equals(write.object().text(field))) {
                report.accept(new Fault(
                        field,
                        "the operator never changes the image, not even for a new member",
                        RestartRules.isEphemeral(write.stored())
                                ? "move the data to a new cluster with a claim, as a new image in the TApp would restart the members without their data"
                                : "take a snapshot, then set the image in the TApp "
                                        + UserText.plain(write.object().text(Fields.NAME))
                                        + "-etcd for one member at a time"));
            }
        }
    }

    private static void initImageEmpty(Write write, Consumer<Fault> report) {
        String image = write.object().text(INIT_IMAGE);
        if (!write.object().written(INIT_IMAGE).isMissingNode()
                && (image.isEmpty() || !GoValues.trim(image).equals(image))) {
            report.accept(new Fault(
                    INIT_IMAGE,
                    "Kubernetes refuses a pod with the image " + quoted(image),
                    "name an image with no space around it, or remove the annotation",
                    List.of(image)));
        }
    }
}
