package io.etcdadmission.report;

import io.etcdadmission.text.SavedText;
import java.io.BufferedReader;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.List;

/** Finds the columns of the text on a line. Results come file by file, so it keeps only the last file's. */
final class SourceLines {

    /** They count from 1, and the end is the column after the last character. */
    record Columns(int start, int end) {

        static Columns of(String line) {
            String text = line.stripTrailing();
            return new Columns(text.length() - text.stripLeading().length() + 1, text.length() + 1);
        }
    }

    private String file = "";
    private List<Columns> lines = List.of();

    /** A line that is not at hand, as in a pipe or a deleted file, counts as empty. */
    Columns columnsOf(Place place) {
        if (!place.file().equals(file)) {
            file = place.file();
            lines = place.isOnDisk() ? read(file) : List.of();
        }
        return place.line() <= lines.size() ? lines.get(place.line() - 1) : Columns.of("");
    }

    private static List<Columns> read(String name) {
        if (!new File(name).isFile()) {
            return List.of();
        }
        try (InputStream bytes = new FileInputStream(name);
                BufferedReader text = SavedText.decoded(bytes)) {
            return text.lines().map(Columns::of).toList();
        } catch (IOException | UncheckedIOException | InvalidPathException e) {
            return List.of();
        }
    }
}
