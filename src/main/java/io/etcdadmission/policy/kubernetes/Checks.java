package io.etcdadmission.policy.kubernetes;

import static io.etcdadmission.text.UserText.quoted;
import static java.util.Objects.requireNonNullElse;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.etcd.Advice;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.text.Spelling;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The steps that the checks of all fields share. */
final class Checks {
    private Checks() {}

    static <T> void forEach(FieldPath list, List<T> entries, BiConsumer<FieldPath, T> check) {
        for (int i = 0; i < entries.size(); i++) {
            check.accept(list.index(i), entries.get(i));
        }
    }

    /** Go has no null string. */
    static String text(@Nullable String value) {
        return requireNonNullElse(value, "");
    }

    /** Reports the value unless it is one of the choices, and answers whether it is. */
    static boolean requireOneOf(FieldPath field, @Nullable String value, List<String> choices, Consumer<Fault> report) {
        String written = text(value);
        if (choices.contains(written)) {
            return true;
        }
        report.accept(Fault.advised(
                field,
                written.isEmpty() ? "is required" : quoted(written) + " is not supported",
                () -> Spelling.nearest(written, choices)
                        .map(choice -> Advice.toWrite(field, choice, choice.equalsIgnoreCase(written)))
                        .orElseGet(() -> Advice.of("use " + String.join(" or ", choices))),
                List.of(written)));
        return false;
    }
}
