package io.etcdadmission.admission;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import io.etcdadmission.text.JsonFault;
import io.etcdadmission.text.UserText;
import io.fabric8.kubernetes.api.model.admission.v1.AdmissionReview;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.util.StringUtils;

/** Reads a body into an AdmissionReview that can be answered: one with a known version, a request and a uid. */
final class ReviewDecoder {
    static final String KIND = "AdmissionReview";
    static final String V1 = "admission.k8s.io/v1";

    // The two versions have the same fields, so one model serves both.
    private static final Set<String> API_VERSIONS = Set.of(V1, V1 + "beta1");
    private static final String SEND_A_REVIEW = "send one AdmissionReview as JSON";

    // Looking names up in a table is far cheaper than decoding each. But the table keeps users' keys, so only small
    // bodies may use it, and it is soon replaced.
    private static final int MOST_BYTES_WITH_TABLE = 32 * 1024;
    private static final int USES_OF_A_TABLE = 200;

    private final ObjectReader reader;
    private final AtomicInteger uses = new AtomicInteger();
    private volatile JsonFactory withTable;

    ReviewDecoder(ObjectMapper mapper) {
        reader = mapper.readerFor(AdmissionReview.class);
        withTable = newTable();
    }

    private JsonFactory newTable() {
        return reader.getFactory()
                .rebuild()
                .enable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
                .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
                .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
                .build();
    }

    private JsonFactory factoryFor(long length) {
        if (length < 0 || length > MOST_BYTES_WITH_TABLE) {
            return reader.getFactory();
        }
        if (uses.incrementAndGet() % USES_OF_A_TABLE == 0) {
            withTable = newTable();
        }
        return withTable;
    }

    /** The length is below 0 if it is not known. */
    AdmissionReview decode(InputStream body, long length) throws Refusal {
        AdmissionReview review = parse(body, length);
        if (!KIND.equals(review.getKind())) {
            throw new Refusal("kind is " + shown(review.getKind()), SEND_A_REVIEW);
        }
        if (review.getApiVersion() == null || !API_VERSIONS.contains(review.getApiVersion())) {
            throw new Refusal("apiVersion is " + shown(review.getApiVersion()), "use " + V1 + " or v1beta1");
        }
        if (review.getRequest() == null) {
            throw new Refusal("the AdmissionReview has no request", "add one, with its uid");
        }
        if (!StringUtils.hasLength(review.getRequest().getUid())) {
            throw new Refusal("request.uid is missing", "add one, which the response will repeat");
        }
        return review;
    }

    private AdmissionReview parse(InputStream body, long length) throws Refusal {
        try (JsonParser parser = factoryFor(length).createParser(body)) {
            JsonToken first = parser.nextToken();
            if (first != JsonToken.START_OBJECT) {
                throw new Refusal(first == null ? "the body is empty" : "the body is not a JSON object", SEND_A_REVIEW);
            }
            // The model's own constructor fills in kind and apiVersion, which would hide their absence.
            AdmissionReview blank = new AdmissionReview(null, null, null, null);
            AdmissionReview review = reader.withValueToUpdate(blank).readValue(parser);
            if (parser.nextToken() != null) {
                throw new Refusal("more JSON follows the first object", SEND_A_REVIEW);
            }
            return review;
        } catch (IOException e) {
            throw explain(e);
        }
    }

    private static Refusal explain(IOException failure) {
        Optional<JsonFault> fault = JsonFault.of(NestedExceptionUtils.getMostSpecificCause(failure));
        if (fault.isPresent()) {
            return new Refusal(fault.get().problem(), fault.get().fixOr(SEND_A_REVIEW));
        }
        if (failure instanceof JsonMappingException mismatch) {
            String field = mismatch.getPath().stream()
                    .map(JsonMappingException.Reference::getFieldName)
                    .filter(Objects::nonNull)
                    .collect(joining("."));
            return new Refusal(UserText.plain(field) + " has the wrong JSON type", SEND_A_REVIEW);
        }
        return new Refusal("the body is not JSON text", SEND_A_REVIEW);
    }

    private static String shown(@Nullable String value) {
        return value == null ? "missing" : UserText.quoted(value);
    }
}
