package io.etcdadmission.apiserver.negotiation;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import io.etcdadmission.apiserver.ApiError;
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
public final class Exchange {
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

    public Exchange(HttpServletRequest request, HttpServletResponse response, ObjectMapper mapper) {
        this.request = request;
        this.response = response;
        this.mapper = mapper;
    }

    public HttpServletRequest request() {
        return request;
    }

    public HttpServletResponse response() {
        return response;
    }

    public Representation choose(List<Representation> available) {
        return Representation.choose(accept(), available);
    }

    public void warn(String line) {
        // A retried write repeats its warnings, so duplicates are dropped.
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

    /** Streams the document as the answer, so a long list is never held in memory as bytes. */
    public void answer(int code, Representation representation, Object document) throws IOException {
        setHeaders(code, representation);
        if (representation.encoding() == Encoding.PROTOBUF) {
            response.getOutputStream().write(Protobuf.encode((JsonNode) document));
            return;
        }
        JsonFactory factory = representation.encoding() == Encoding.YAML ? YAML : mapper.getFactory();
        JsonGenerator generator = factory.createGenerator(response.getOutputStream());
        mapper.writer().without(SerializationFeature.FLUSH_AFTER_WRITE_VALUE).writeValue(generator, document);
        // The generator is not closed after a failure, because closing would make a partial list look complete.
        generator.close();
    }

    public void beginStream(Representation representation) throws IOException {
        setHeaders(HttpServletResponse.SC_OK, representation);
        response.flushBuffer();
    }

    public byte[] toJson(Object document) throws IOException {
        return mapper.writeValueAsBytes(document);
    }

    public void streamLine(byte[] json) throws IOException {
        response.getOutputStream().write(json);
        response.getOutputStream().write('\n');
        response.flushBuffer();
    }

    private void setHeaders(int code, Representation representation) {
        response.setStatus(code);
        response.setHeader(HttpHeaders.CONTENT_TYPE, representation.toString());
        response.setHeader(HttpHeaders.VARY, HttpHeaders.ACCEPT);
        response.setHeader(HttpHeaders.CACHE_CONTROL, "no-cache, private");
        response.setHeader("X-Content-Type-Options", "nosniff");
    }

    public void refuse(ApiError error) throws IOException {
        response.resetBuffer();
        if (error.isPassing()) {
            response.setHeader(HttpHeaders.RETRY_AFTER, "1");
        }
        answer(error.code(), Representation.forStatus(accept()), error.status());
    }

    private String accept() {
        return String.join(",", Collections.list(request.getHeaders(HttpHeaders.ACCEPT)));
    }
}
