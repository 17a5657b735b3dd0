package io.etcdadmission.forms.kstone;

import io.etcdadmission.etcd.Flag;
import io.etcdadmission.etcd.FlagTable;
import io.etcdadmission.etcd.GoValues;
import io.etcdadmission.text.Secrets;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An entry of {@code extraArgs}, as the operator reads it.
 *
 * @param written the text after the first equals sign; null when there is none
 */
record ExtraArg(String name, @Nullable String written) {
    private static final Pattern LIKE_A_FLAG = Pattern.compile("--.*|[a-z][a-z0-9-]*+=.*", Pattern.DOTALL);

    static ExtraArg parse(String entry) {
        int equals = entry.indexOf('=');
        String key = GoValues.trim(equals < 0 ? entry : entry.substring(0, equals));
        return new ExtraArg(
                key.startsWith("--") ? key.substring(2) : key,
                equals < 0 ? null : GoValues.trim(entry.substring(equals + 1)));
    }

    /** What the operator puts after the equals sign. */
    String value() {
        return written == null ? "true" : written;
    }

    /** Whether the next entry was meant as this one's value, as it would be on a command line. */
    boolean isContinuedBy(String next) {
        Flag flag = written == null ? FlagTable.inAnyRelease(name).orElse(null) : null;
        if (flag == null || next.isEmpty()) {
            return written == null
                    && Secrets.areUnder(name)
                    && !next.isEmpty()
                    && !LIKE_A_FLAG.matcher(next).matches();
        }
        if (!flag.type().needsValue()) {
            return GoValues.parseBool(next).isPresent();
        }
        return flag.choices().contains(next)
                || (!LIKE_A_FLAG.matcher(next).matches()
                        && FlagTable.inAnyRelease(next).isEmpty());
    }
}
