package io.etcdadmission.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.PrintWriter;
import org.apache.commons.text.translate.JavaUnicodeEscaper;

/** Indented JSON in ASCII, which no shell's pipe can garble. */
public final class JsonOutput {
    private JsonOutput() {}

    /** Creates a generator for the writer. Closing the generator leaves the writer open. */
    public static JsonGenerator to(PrintWriter out) throws IOException {
        Separators separators = Separators.createDefaultInstance()
                .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                .withArrayEmptySeparator("");
        return JsonFactory.builder()
                .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .build()
                .createGenerator(out)
                .setPrettyPrinter(new DefaultPrettyPrinter(separators)
                        .withArrayIndenter(DefaultIndenter.SYSTEM_LINEFEED_INSTANCE));
    }

    /** The value without white space, and with every character but printable ASCII as an escape. */
    public static String inOneLine(JsonNode value) {
        return JavaUnicodeEscaper.outsideOf(' ', '~').translate(value.toString());
    }

    /** Closes any open JSON arrays and objects, and ends the line. */
    public static void finish(JsonGenerator json, PrintWriter out) throws IOException {
        json.close();
        out.println();
    }
}
