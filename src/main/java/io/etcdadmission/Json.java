package io.etcdadmission;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.type.LogicalType;
import io.etcdadmission.admission.AdmissionModule;
import io.etcdadmission.cluster.ClusterReader;

/** The one mapper: as strict about types as Go, and bounded in what it will build. */
final class Json {
    /** An update carries the largest storable object twice. */
    static final int MAX_BYTES = 7 * 1024 * 1024;

    private static final int MAX_DEPTH = 200;
    // Memory follows tokens rather than bytes. A 3 MB review of nothing but env entries has about 700,000.
    private static final int MAX_TOKENS = 1_000_000;

    private Json() {}

    static ObjectMapper newMapper() {
        JsonFactory factory = JsonFactory.builder()
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(MAX_DEPTH)
                        .maxTokenCount(MAX_TOKENS)
                        .maxNameLength(MAX_BYTES)
                        .build())
                // Keys are users' text of any length, and the table of known names would outlive the request.
                .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
                .build();
        return JsonMapper.builder(factory)
                .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
                .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
                .withCoercionConfig(
                        LogicalType.Textual,
                        text -> text.setCoercion(CoercionInputShape.Integer, CoercionAction.Fail)
                                .setCoercion(CoercionInputShape.Float, CoercionAction.Fail)
                                .setCoercion(CoercionInputShape.Boolean, CoercionAction.Fail))
                .addModules(new AdmissionModule(), ClusterReader.jacksonModule())
                .build();
    }
}
