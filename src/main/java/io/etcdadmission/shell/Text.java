package io.etcdadmission.shell;

import com.google.common.base.CharMatcher;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * A string of which parts may be unknown, and which remembers where each character was written. Two texts are equal if
 * their characters are.
 */
public final class Text {
    /** Stands for any text, even an empty one. */
    public static final char ANY = '\ufdd0';

    /** This and the characters after it each stand for one word that the caller cannot spell, such as an address. */
    public static final char FIRST_STAND_IN = '\ufdd1';

    public static final int NOWHERE = -1;
    public static final Text EMPTY = of("");
    public static final Text UNKNOWN = of(String.valueOf(ANY));

    /** The characters that stand for others, and so must not come from a user. */
    public static final CharMatcher RESERVED = CharMatcher.inRange(ANY, '\ufdef');

    private final String value;
    private final int[] origins;

    private Text(String value, int[] origins) {
        this.value = value;
        this.origins = origins;
    }

    /** A text that is written nowhere. */
    public static Text of(String value) {
        int[] origins = new int[value.length()];
        Arrays.fill(origins, NOWHERE);
        return new Text(value, origins);
    }

    /** A text whose characters are numbered from {@code origin} on. */
    public static Text at(String value, int origin) {
        int[] origins = new int[value.length()];
        Arrays.setAll(origins, index -> origin + index);
        return new Text(value, origins);
    }

    public static Text join(List<Text> parts, String separator) {
        if (parts.size() == 1) {
            return parts.get(0);
        }
        StringJoiner value = new StringJoiner(separator);
        parts.forEach(part -> value.add(part.value));
        Text joined = of(value.toString());
        int next = 0;
        for (Text part : parts) {
            System.arraycopy(part.origins, 0, joined.origins, next, part.length());
            next += part.length() + separator.length();
        }
        return joined;
    }

    public Text plus(Text other) {
        return isEmpty() ? other : new Text(value + other.value, ArrayUtils.addAll(origins, other.origins));
    }

    public Text part(int start, int end) {
        return new Text(value.substring(start, end), Arrays.copyOfRange(origins, start, end));
    }

    public Text from(int start) {
        return part(start, length());
    }

    /** Without the white space around it. */
    public Text stripped() {
        int start = length() - value.stripLeading().length();
        return part(start, start + value.strip().length());
    }

    /** The parts between its line feeds. */
    public List<Text> lines() {
        List<Text> lines = new ArrayList<>();
        for (int start = 0; start <= length(); ) {
            int end = value.indexOf('\n', start) < 0 ? length() : value.indexOf('\n', start);
            lines.add(part(start, end));
            start = end + 1;
        }
        return lines;
    }

    public Text replaced(Pattern pattern, Function<MatchResult, Text> replacement) {
        List<Text> parts = new ArrayList<>();
        int copied = 0;
        for (Matcher found = pattern.matcher(value); found.find(); copied = found.end()) {
            parts.add(part(copied, found.start()));
            parts.add(replacement.apply(found));
        }
        parts.add(from(copied));
        return join(parts, "");
    }

    public int length() {
        return value.length();
    }

    public boolean isEmpty() {
        return value.isEmpty();
    }

    /** Where the first character was written, or {@link #NOWHERE}. */
    public int origin() {
        return isEmpty() ? NOWHERE : origins[0];
    }

    /** Whether it was written just so, in one piece apart from quotes. */
    public boolean isAsWritten() {
        for (int i = 1; i < length(); i++) {
            int step = origins[i] - origins[i - 1];
            if (step != 1 && step != 2) {
                return false;
            }
        }
        return isEmpty() || origin() != NOWHERE;
    }

    /** Whether every character is what it seems, and none stands for others. */
    public boolean isKnown() {
        return RESERVED.matchesNoneOf(value);
    }

    public boolean hasUnknownPart() {
        return value.indexOf(ANY) >= 0;
    }

    /** Whether nothing at all is known of it, so that without quotes it may be any number of words. */
    boolean isWhollyUnknown() {
        return !isEmpty() && CharMatcher.is(ANY).matchesAllOf(value);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Text text && value.equals(text.value);
    }

    @Override
    public int hashCode() {
        return value.hashCode();
    }

    @Override
    public String toString() {
        return value;
    }
}
