package io.etcdadmission.etcd;

import io.etcdadmission.text.UserText;
import java.util.List;

/**
 * What to do about a fault: a sentence for the reader and, where a program could follow it, the same as changes.
 *
 * @param changes empty when only a person can follow the advice
 */
public record Advice(String sentence, Safety safety, List<Change> changes) {
    /** From the most to the least certain. */
    public enum Safety {
        /** The change keeps what the user plainly meant. */
        SAFE,
        /** The change gives up a setting's effect, which a release no longer offers in any form. */
        FORCED,
        GUESS;

        public Safety orWorse(Safety other) {
            return compareTo(other) >= 0 ? this : other;
        }
    }

    public static Advice of(String sentence) {
        return new Advice(sentence, Safety.GUESS, List.of());
    }

    public static Advice safe(String sentence, Change... changes) {
        return new Advice(sentence, Safety.SAFE, List.of(changes));
    }

    public static Advice guess(String sentence, Change... changes) {
        return new Advice(sentence, Safety.GUESS, List.of(changes));
    }

    public static Advice safeIf(boolean isPlain, String sentence, Change... changes) {
        return isPlain ? safe(sentence, changes) : guess(sentence, changes);
    }

    /** The advice to remove a setting, with any words that follow "remove it". */
    public static Advice toRemove(Setting setting, Safety safety, String reason) {
        return new Advice("remove it" + reason, safety, List.of(new Change.Removal(setting)));
    }

    /** The advice to write another value in a field. */
    public static Advice toWrite(Origin field, String value, boolean isPlain) {
        return safeIf(isPlain, "write " + UserText.plain(value), new Change.FieldValue(field, value));
    }

    /** The same changes, with words before the sentence. */
    public Advice after(String words) {
        return new Advice(words + sentence, safety, changes);
    }

    /** Another sentence asks for something else, so it drops the changes. */
    public Advice replacedBy(String other) {
        return other.equals(sentence) ? this : of(other);
    }

    public boolean onlyRemoves() {
        return !changes.isEmpty() && changes.stream().allMatch(Change.Removal.class::isInstance);
    }

    public Advice asGuess() {
        return new Advice(sentence, Safety.GUESS, changes);
    }
}
