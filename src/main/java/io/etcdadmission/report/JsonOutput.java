package io.etcdadmission.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Map;
import org.apache.commons.text.translate.JavaUnicodeEscaper;

/** Indented JSON in ASCII, which no shell's pipe can garble. The entries of a long list are written as they come. */
public final class JsonOutput {
    private final PrintWriter out;
    final JsonGenerator generator;

    JsonOutput(PrintWriter out) throws IOException {
        this.out = out;
        Separators separators = Separators.createDefaultInstance()
                .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                .withArrayEmptySeparator("");
        generator = JsonFactory.builder()
                .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .build()
                .createGenerator(out)
                .setPrettyPrinter(new DefaultPrettyPrinter(separators)
                        .withArrayIndenter(DefaultIndenter.SYSTEM_LINEFEED_INSTANCE));
    }

    static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }

    public static void print(JsonNode whole, PrintWriter out) throws IOException {
        JsonOutput json = new JsonOutput(out);
        json.write(whole);
        json.finish();
    }

    /** The value without white space, and with every character but printable ASCII as an escape. */
    public static String inOneLine(JsonNode value) {
        return JavaUnicodeEscaper.outsideOf(' ', '~').translate(value.toString());
    }

    void write(JsonNode value) throws IOException {
        try (JsonParser tokens = value.traverse()) {
            tokens.nextToken();
            generator.copyCurrentStructure(tokens);
        }
    }

    /** Adds these members to the object that is open. */
    void writeMembers(ObjectNode members) throws IOException {
        for (Map.Entry<String, JsonNode> member : members.properties()) {
            generator.writeFieldName(member.getKey());
            write(member.getValue());
        }
    }

    /** Closes any open arrays and objects, and ends the line. */
    void finish() throws IOException {
        generator.close();
        out.println();
    }
}
