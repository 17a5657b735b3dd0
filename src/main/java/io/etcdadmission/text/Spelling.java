package io.etcdadmission.text;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Finds the name that was probably meant. */
public final class Spelling {
    private static final int MAX_EDITS = 3;
    private static final int CHARACTERS_PER_EDIT = 4;

    private Spelling() {}

    /** Returns advice to write the nearest of the names, or {@code otherwise} if none is near. */
    public static String fix(String written, Collection<String> names, String otherwise) {
        return nearest(written, names).map(name -> "write " + name).orElse(otherwise);
    }

    /** The first of the nearest names, if it is near enough. Case, and underscores for dashes, cost nothing. */
    public static Optional<String> nearest(String written, Collection<String> names) {
        int allowed = Math.min(MAX_EDITS, Math.max(1, written.length() / CHARACTERS_PER_EDIT));
        DamerauLevenshteinDistance distance = new DamerauLevenshteinDistance(allowed);
        String nearest = null;
        for (String name : names) {
            int edits = Math.abs(name.length() - written.length()) > allowed
                    ? -1
                    : distance.apply(folded(written), folded(name));
            if (edits >= 0 && edits <= allowed) {
                nearest = name;
                allowed = edits - 1;
            }
        }
        return Optional.ofNullable(nearest);
    }

    private static String folded(String name) {
        return name.toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
