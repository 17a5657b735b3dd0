package io.etcdadmission.policy.kubernetes;

import static io.etcdadmission.text.UserText.quoted;
import static java.util.Objects.requireNonNullElse;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.text.Names;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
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

    private final String description;
    private final String fix;

    Syntax(String description, String fix) {
        this.description = description;
        this.fix = fix;
    }

    public boolean accepts(String text) {
        return switch (this) {
            case DNS_LABEL -> Names.isDnsLabel(text);
            case DNS_SUBDOMAIN -> Names.isDnsSubdomain(text);
            case QUALIFIED_NAME -> Names.isQualifiedName(text);
            case LABEL_VALUE -> Names.isLabelValue(text);
            case DATA_KEY -> Names.isDataKey(text);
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
}
