package io.etcdadmission.policy.kubernetes;

import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.policy.Fault;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** A Pod's annotations. Their values are free text, but for a few that Kubernetes itself reads. */
final class Annotations {
    private static final int MAX_BYTES = 256 * 1024;
    private static final String LOCAL_PROFILE = "localhost/";
    private static final Pattern LEAVES_PROFILES = Pattern.compile("^localhost//|/\\.\\.(?:/|\\z)");
    private static final Pattern DELETION_COST = Pattern.compile("0|[1-9]\\d{0,9}|-0*+\\d{0,10}(?<=\\d)");

    private Annotations() {}

    static void checkOnPod(FieldPath map, Map<String, String> annotations, Consumer<Fault> report) {
        long bytes = 0;
        for (Map.Entry<String, String> annotation : annotations.entrySet()) {
            String key = annotation.getKey();
            String value = annotation.getValue();
            bytes += key.getBytes(StandardCharsets.UTF_8).length + value.getBytes(StandardCharsets.UTF_8).length;
            FieldPath field = map.key(key);
            if (!isKey(key)) {
                report.accept(Syntax.QUALIFIED_NAME.fault(field, key));
            }
            fixFor(key, value)
                    .ifPresent(fix -> report.accept(
                            new Fault(field, "Kubernetes refuses " + quoted(value) + " here", fix, List.of(value))));
        }
        if (bytes > MAX_BYTES) {
            report.accept(new Fault(
                    map,
                    "they hold " + bytes + " bytes, but a Pod's may hold " + MAX_BYTES,
                    "shorten or remove some",
                    List.of(bytes)));
        }
    }

    static boolean isKey(String key) {
        return Syntax.QUALIFIED_NAME.accepts(key.toLowerCase(Locale.ROOT));
    }

    private static Optional<String> fixFor(String key, String value) {
        if (key.equals("kubernetes.io/config.mirror")) {
            return Optional.of("remove it, as it marks a kubelet's own pods");
        }
        if (key.equals("controller.kubernetes.io/pod-deletion-cost") && !isDeletionCost(value)) {
            return Optional.of("write a 32-bit integer");
        }
        boolean isSeccomp = key.equals("seccomp.security.alpha.kubernetes.io/pod")
                || key.startsWith("container.seccomp.security.alpha.kubernetes.io/");
        boolean isAppArmor = key.startsWith("container.apparmor.security.beta.kubernetes.io/");
        if ((isSeccomp
                        && (!isProfile(value, "docker/default")
                                || LEAVES_PROFILES.matcher(value).find()))
                || (isAppArmor && !isProfile(value, ""))) {
            return Optional.of("use runtime/default, unconfined or localhost/ and a path below it");
        }
        return Optional.empty();
    }

    private static boolean isDeletionCost(String value) {
        if (!DELETION_COST.matcher(value).matches()) {
            return false;
        }
        long cost = Long.parseLong(value);
        return cost == (int) cost;
    }

    private static boolean isProfile(String value, String alsoAllowed) {
        return value.startsWith(LOCAL_PROFILE)
                || List.of("runtime/default", "unconfined", alsoAllowed).contains(value);
    }
}
