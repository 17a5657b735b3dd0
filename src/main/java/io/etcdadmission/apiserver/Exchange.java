package io.etcdadmission.apiserver;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import io.etcdadmission.text.UserText;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.springframework.http.HttpHeaders;

/** One request, and the writing of its answer. */
final class Exchange {
    private static final YAMLFactory YAML = YAMLFactory.builder()
            .disable(YAMLGenerator.Feature.WRITE_DOC_START_MARKER)
            .disable(YAMLGenerator.Feature.SPLIT_LINES)
            .build();
    // Tomcat has 8 KiB for an answer's headers.
    private static final int MAX_WARNING_BYTES = 4096;

    private final HttpServletRequest request;
    private final HttpServletResponse response;
    private final ObjectMapper mapper;
    private final Set<String> warnings = new HashSet<>();
    private int warningBytes;

    Exchange(HttpServletRequest request, HttpServletResponse response, ObjectMapper mapper) {
        this.request = request;
        this.response = response;
        this.mapper = mapper;
    }

    HttpServletRequest request() {
        return request;
    }

    HttpServletResponse response() {
        return response;
    }

    Offer choose(List<Offer> offers) {
        return Offer.choose(accept(), offers);
    }

    void warn(String line) {
        // A write that is tried again warns again.
        if (warningBytes > MAX_WARNING_BYTES || !warnings.add(line)) {
            return;
        }
        String escaped = UserText.oneLine(line).replace("\\", "\\\\").replace("\"", "\\\"");
        // Go reads a header as UTF-8, and Tomcat writes a byte per character.
        String bytes = new String(escaped.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
        warningBytes += bytes.length() + "Warning: 299 - \"\"\r\n".length();
        response.addHeader(
                "Warning",
                "299 - \"" + (warningBytes > MAX_WARNING_BYTES ? "more warnings are not shown" : bytes) + "\"");
    }

    /** Writes as it goes, so a long list is never held as bytes. */
    void answer(int code, Offer offer, Object document) throws IOException {
        setHeaders(code, offer);
        if (offer.encoding() == Encoding.PROTOBUF) {
            response.getOutputStream().write(Protobuf.encode((JsonNode) document));
            return;
        }
        JsonFactory factory = offer.encoding() == Encoding.YAML ? YAML : mapper.getFactory();
        JsonGenerator generator = factory.createGenerator(response.getOutputStream());
        mapper.writer().without(SerializationFeature.FLUSH_AFTER_WRITE_VALUE).writeValue(generator, document);
        // Not after a failure, when closing would make half a list look whole.
        generator.close();
    }

    void beginStream(Offer offer) throws IOException {
        setHeaders(HttpServletResponse.SC_OK, offer);
        response.flushBuffer();
    }

    void streamLine(Object document) throws IOException {
        response.getOutputStream().write(mapper.writeValueAsBytes(document));
        response.getOutputStream().write('\n');
        response.flushBuffer();
    }

    private void setHeaders(int code, Offer offer) {
        response.setStatus(code);
        response.setHeader(HttpHeaders.CONTENT_TYPE, offer.toString());
        response.setHeader(HttpHeaders.VARY, HttpHeaders.ACCEPT);
        response.setHeader(HttpHeaders.CACHE_CONTROL, "no-cache, private");
        response.setHeader("X-Content-Type-Options", "nosniff");
    }

    void refuse(ApiError error) throws IOException {
        response.resetBuffer();
        if (error.isPassing()) {
            response.setHeader(HttpHeaders.RETRY_AFTER, "1");
        }
        answer(error.code(), Offer.forStatus(accept()), error.status());
    }

    private String accept() {
        return String.join(",", Collections.list(request.getHeaders(HttpHeaders.ACCEPT)));
    }
}
