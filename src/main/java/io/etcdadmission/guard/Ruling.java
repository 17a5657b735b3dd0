package io.etcdadmission.guard;

import static java.util.stream.Collectors.joining;

import io.etcdadmission.document.Fields;
import io.etcdadmission.policy.Kind;
import io.etcdadmission.policy.Verdict;
import io.etcdadmission.text.UserText;
import java.util.Locale;
import java.util.stream.Stream;

/** What the guard has decided.
 * @param wayOut the last line of a refusal, which says how to switch the guard off; or empty
 * @param isRepeat whether the same refusal was logged a short while ago */
public record Ruling(Verdict verdict, String wayOut, boolean isRepeat) {
    public static final Ruling NONE = of(Verdict.NONE);

    static Ruling of(Verdict verdict) {
        return new Ruling(verdict, "", false);
    }

    /** A verdict that an annotation on this object would overrule. */
    static Ruling of(Verdict verdict, Kind kind, String namespace, String name) {
        String resource = kind.group().isEmpty() || kind.group().equals("apps")
                ? kind.name().toLowerCase(Locale.ROOT)
                : kind.qualifiedResource();
        return new Ruling(
                verdict,
                verdict.allowed()
                        ? ""
                        : "To go ahead anyway, switch the guard off for this " + kind.name() + ": kubectl -n "
                                + UserText.forShell(namespace) + " annotate --overwrite " + resource + " "
                                + UserText.forShell(name) + " " + Fields.GUARD.leaf() + "=off",
                false);
    }

    /** Both rulings as one. A refusal keeps its way out. */
    Ruling and(Ruling other) {
        return new Ruling(
                new Verdict(
                        Stream.concat(verdict.findings().stream(), other.verdict.findings().stream())
                                .toList(),
                        Stream.concat(verdict.notices().stream(), other.verdict.notices().stream())
                                .toList()),
                Stream.of(wayOut, other.wayOut).filter(line -> !line.isEmpty()).collect(joining("\n")),
                false);
    }
}
