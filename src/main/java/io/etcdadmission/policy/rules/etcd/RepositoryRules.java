package io.etcdadmission.policy.rules.etcd;

import static io.etcdadmission.policy.Check.onPlan;
import static io.etcdadmission.policy.Scope.STATE;
import static io.etcdadmission.policy.Severity.HARMFUL;
import static io.etcdadmission.text.UserText.quoted;
import static java.util.stream.Collectors.joining;

import io.etcdadmission.etcd.Advice;
import io.etcdadmission.etcd.Change;
import io.etcdadmission.etcd.Origin;
import io.etcdadmission.etcd.plan.Image;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Glob;
import io.etcdadmission.policy.PlanPart;
import io.etcdadmission.policy.PlannedWrite;
import io.etcdadmission.policy.Rule;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Rules on where the image comes from. */
public final class RepositoryRules {
    public static final Rule REPOSITORY_FORMAT =
            new Rule("repository-format", HARMFUL, STATE, onPlan(RepositoryRules::repositoryFormat, PlanPart.IMAGE));
    private static final String HOST_PART = "[a-zA-Z0-9](?:[-a-zA-Z0-9]*[a-zA-Z0-9])?";
    // Without a dot or a port, the first part is a path on the default registry.
    private static final String REGISTRY =
            "(?=[^/]*[.:])(?:" + HOST_PART + "(?:\\." + HOST_PART + ")*|\\[[\\p{XDigit}:]+])(?::\\d+)?/";
    private static final String PATH_PART = "[a-z0-9]++(?:(?:\\.|__?|-++)[a-z0-9]++)*+";
    private static final Pattern NAME =
            Pattern.compile("(?:" + REGISTRY + ")?" + PATH_PART + "(?:/" + PATH_PART + ")*+");
    private static final int MAX_LENGTH = 255;

    private RepositoryRules() {}

    public static Rule repositoryAllowed(List<Glob> allowed) {
        return new Rule(
                "repository-allowed",
                HARMFUL,
                STATE,
                onPlan((write, report) -> checkAllowed(write.plan().image(), allowed, report), PlanPart.IMAGE));
    }

    private static void checkAllowed(Image image, List<Glob> allowed, Consumer<Fault> report) {
        String repository = image.repository();
        if (!repository.isEmpty()
                && !allowed.isEmpty()
                && allowed.stream().noneMatch(glob -> glob.matches(repository))) {
            report.accept(new Fault(
                    image.repositoryField(),
                    quoted(repository) + " is not an allowed repository",
                    "use one that matches "
                            + allowed.stream()
                                    .map(glob -> quoted(glob.toString()))
                                    .collect(joining(" or ")),
                    List.of(repository)));
        }
    }

    static void repositoryFormat(PlannedWrite write, Consumer<Fault> report) {
        String repository = write.plan().image().repository();
        if (!repository.isEmpty() && !isName(repository)) {
            report.accept(Fault.advised(
                    write.plan().image().repositoryField(),
                    quoted(repository) + " must be an image name without a tag",
                    () -> repositoryFix(write.plan().image().repositoryField(), repository),
                    List.of(repository)));
        }
    }

    private static Advice repositoryFix(Origin field, String repository) {
        String bare = repository.length() > 2 * MAX_LENGTH
                ? ""
                : repository
                        .strip()
                        .toLowerCase(Locale.ROOT)
                        .replaceFirst("^[a-z]+://", "")
                        .replaceFirst("(?::[^:/@]*)?(?:@.*)?/*$", "");
        return isName(bare)
                ? Advice.guess("write " + quoted(bare), new Change.FieldValue(field, bare))
                : Advice.of("write REGISTRY/PATH in lower case, such as quay.io/coreos/etcd");
    }

    private static boolean isName(String repository) {
        return repository.length() <= MAX_LENGTH && NAME.matcher(repository).matches();
    }
}
