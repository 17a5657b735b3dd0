package io.etcdadmission.source;

import io.etcdadmission.text.SavedText;
import io.etcdadmission.yaml.Notation;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** A whole file, as bytes and as the text that is read from them. The text leaves out a byte order mark. */
public final class SourceText {
    private final byte[] bytes;
    private final int markLength;
    private final Charset charset;
    private final String text;
    private int @Nullable [] pairs;
    private int @Nullable [] lineStarts;

    public SourceText(byte[] bytes) throws IOException {
        BOMInputStream marked = SavedText.withoutMark(new ByteArrayInputStream(bytes));
        this.bytes = bytes;
        markLength = marked.hasBOM() ? marked.getBOM().length() : 0;
        charset = SavedText.charsetOf(marked);
        text = new String(bytes, markLength, bytes.length - markLength, charset);
    }

    /** Callers must not change the array. */
    public byte[] bytes() {
        return bytes;
    }

    public String text() {
        return text;
    }

    public boolean hasMark() {
        return markLength > 0;
    }

    /** Turns an end of a span into an index in the text. */
    public int indexOf(int offset, Notation notation) {
        if (notation != Notation.YAML) {
            return offset;
        }
        if (pairs == null) {
            int[] indexes = IntStream.range(0, text.length() - 1)
                    .filter(i ->
                            text.startsWith("\r\n", i) || Character.isSurrogatePair(text.charAt(i), text.charAt(i + 1)))
                    .toArray();
            pairs = IntStream.range(0, indexes.length).map(i -> indexes[i] - i).toArray();
        }
        // Each pair of characters that a span counts as one moves the rest by one.
        int found = Arrays.binarySearch(pairs, offset);
        return Math.min(text.length(), offset + (found < 0 ? -found - 1 : found));
    }

    /** The line that holds an index, counting from 0. Lines end with a line feed. */
    public int lineOf(int index) {
        int found = Arrays.binarySearch(lineStarts(), index);
        return found < 0 ? -found - 2 : found;
    }

    /** Where a line starts, or the end of the text if there is no such line. */
    public int startOf(int line) {
        return line < lineStarts().length ? lineStarts()[line] : text.length();
    }

    private int[] lineStarts() {
        if (lineStarts == null) {
            lineStarts = IntStream.rangeClosed(0, text.length())
                    .filter(i -> i == 0 || text.charAt(i - 1) == '\n')
                    .toArray();
        }
        return lineStarts;
    }

    /** Makes edits that are in order and do not overlap. All other bytes are copied, even those that are no valid text. */
    public SourceText with(List<TextEdit> edits) throws IOException {
        ByteArrayOutputStream edited = new ByteArrayOutputStream(bytes.length);
        CharsetDecoder decoder = charset.newDecoder().onMalformedInput(CodingErrorAction.REPLACE);
        ByteBuffer rest = ByteBuffer.wrap(bytes).position(markLength);
        int copied = 0;
        int index = 0;
        for (TextEdit edit : edits) {
            decoder.decode(rest, CharBuffer.allocate(edit.start() - index), true);
            edited.write(bytes, copied, rest.position() - copied);
            edited.write(edit.text().getBytes(charset));
            decoder.decode(rest, CharBuffer.allocate(edit.end() - edit.start()), true);
            copied = rest.position();
            index = edit.end();
        }
        edited.write(bytes, copied, bytes.length - copied);
        return new SourceText(edited.toByteArray());
    }
}
