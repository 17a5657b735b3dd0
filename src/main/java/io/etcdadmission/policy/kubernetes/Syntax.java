package io.etcdadmission.policy.kubernetes;

import static io.etcdadmission.cluster.UserText.quoted;
import static java.util.Objects.requireNonNullElse;

import io.etcdadmission.cluster.FieldPath;
import io.etcdadmission.policy.Fault;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The forms that Kubernetes demands of names. */
public enum Syntax {
    DNS_LABEL("a DNS label", "use up to 63 of a-z, 0-9 and '-', starting and ending with a letter or digit"),
    DNS_SUBDOMAIN(
            "a DNS subdomain", "use up to 253 of a-z, 0-9, '-' and '.', with a letter or digit at each end and dot"),
    QUALIFIED_NAME(
            "a valid key",
            "use up to 63 letters, digits, '-', '_' and '.', starting and ending with a letter or digit, after an"
                    + " optional DNS prefix and '/'"),
    LABEL_VALUE(
            "a valid label value",
            "use up to 63 letters, digits, '-', '_' and '.', starting and ending with a letter or digit"),
    DATA_KEY(
            "a key of a ConfigMap or Secret",
            "use up to 253 letters, digits, '-', '_' and '.', not starting with '..'");

    private static final String LABEL = "[a-z0-9](?:[-a-z0-9]*[a-z0-9])?";
    private static final Pattern ONE_LABEL = Pattern.compile(LABEL);
    private static final Pattern DOTTED_LABELS = Pattern.compile(LABEL + "(?:\\." + LABEL + ")*");
    private static final Pattern WORD = Pattern.compile("[A-Za-z0-9](?:[-\\w.]*[A-Za-z0-9])?");
    private static final Pattern KEY = Pattern.compile("(?!\\.$|\\.\\.)[-\\w.]+");
    private static final int MAX_LABEL = 63;
    private static final int MAX_SUBDOMAIN = 253;

    private final String description;
    private final String fix;

    Syntax(String description, String fix) {
        this.description = description;
        this.fix = fix;
    }

    public boolean accepts(String text) {
        return switch (this) {
            case DNS_LABEL -> fits(text, MAX_LABEL, ONE_LABEL);
            case DNS_SUBDOMAIN -> fits(text, MAX_SUBDOMAIN, DOTTED_LABELS);
            case QUALIFIED_NAME -> {
                int slash = text.indexOf('/');
                yield (slash < 0 || DNS_SUBDOMAIN.accepts(text.substring(0, slash)))
                        && fits(text.substring(slash + 1), MAX_LABEL, WORD);
            }
            case LABEL_VALUE -> text.isEmpty() || fits(text, MAX_LABEL, WORD);
            case DATA_KEY -> fits(text, MAX_SUBDOMAIN, KEY);
        };
    }

    /** Reports the text unless it has this form. An absent one counts as empty. */
    public void require(FieldPath field, @Nullable String text, Consumer<Fault> report) {
        String written = requireNonNullElse(text, "");
        if (!accepts(written)) {
            report.accept(fault(field, written));
        }
    }

    Fault fault(FieldPath field, String written) {
        String problem = written.isEmpty() ? "is empty, but must be " : quoted(written) + " is not ";
        return new Fault(field, problem + description, () -> fixFor(written), List.of(this, written));
    }

    private String fixFor(String written) {
        String trimmed = written.strip();
        return Stream.of(trimmed, trimmed.toLowerCase(Locale.ROOT).replace('_', '-'))
                .filter(candidate -> !candidate.isEmpty() && accepts(candidate))
                .findFirst()
                .map(candidate -> "write " + quoted(candidate))
                .orElse(fix);
    }

    private static boolean fits(String text, int maxLength, Pattern pattern) {
        return text.length() <= maxLength && pattern.matcher(text).matches();
    }
}
