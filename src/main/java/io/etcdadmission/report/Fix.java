package io.etcdadmission.report;

import io.etcdadmission.repair.Repair;
import java.util.List;
import java.util.function.Supplier;

/**
 * A finding's repair, with the ways in which a report can offer it.
 *
 * @param replacements the same as edits of the file; only worked out if a format asks
 * @param command the kubectl command that makes it, or empty
 */
public record Fix(Repair repair, Supplier<List<Replacement>> replacements, String command) {
    /** Lines and columns count from 1, and the end is the first column that stays. */
    public record Replacement(int line, int column, int endLine, int endColumn, String text) {}

    Fix(Repair repair) {
        this(repair, List::of, "");
    }
}
