package io.etcdadmission.shell;

import java.util.List;

/**
 * A shell's variable.
 *
 * @param values none if it is unset, and several for an array
 * @param isCertain false if it is not known whether it is set, or whether it is exported
 * @param origin where its name was written when it got its value
 */
record Variable(List<Text> values, boolean isExported, boolean isCertain, int origin) {
    static final Variable UNSET = new Variable(List.of(), false, true, Text.NOWHERE);
    static final Variable UNKNOWN = new Variable(List.of(Text.UNKNOWN), false, false, Text.NOWHERE);

    Text value() {
        return values.isEmpty() ? Text.EMPTY : values.get(0);
    }

    Variable exported(boolean isOn) {
        return new Variable(values, isOn, isCertain, origin);
    }

    /** What is known of a variable that is either this or the other. */
    Variable or(Variable other) {
        if (equals(other)) {
            return this;
        }
        boolean isSet = isCertain && other.isCertain && !values.isEmpty() && !other.values.isEmpty();
        return new Variable(
                values.equals(other.values) ? values : UNKNOWN.values,
                isExported || other.isExported,
                isSet && isExported == other.isExported,
                origin);
    }
}
