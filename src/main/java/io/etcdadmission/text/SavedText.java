package io.etcdadmission.text;

import static java.util.Objects.requireNonNullElse;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.util.Optional;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Decodes a file as editors save it: in UTF-8, or in the encoding that its byte order mark names. */
public final class SavedText {
    private SavedText() {}

    public static BufferedReader decoded(InputStream bytes) throws IOException {
        BOMInputStream marked = withoutMark(bytes);
        return new BufferedReader(new InputStreamReader(marked, charsetOf(marked)));
    }

    public static BOMInputStream withoutMark(InputStream bytes) throws IOException {
        return BOMInputStream.builder()
                .setInputStream(bytes)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
    }

    public static Charset charsetOf(BOMInputStream marked) throws IOException {
        return Charset.forName(requireNonNullElse(marked.getBOMCharsetName(), "UTF-8"));
    }

    /** The first line that is neither blank nor a comment. */
    public static Optional<String> firstStatement(String text) {
        return text.lines()
                .map(String::strip)
                .filter(line -> !isBlankOrComment(line))
                .findFirst();
    }

    public static boolean isBlankOrComment(String stripped) {
        return stripped.isEmpty() || stripped.startsWith("#") || stripped.startsWith(";");
    }
}
