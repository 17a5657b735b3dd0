package io.etcdadmission.admission;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.type.LogicalType;
import io.etcdadmission.document.ClusterReader;
import io.etcdadmission.text.JsonFault;

/** Creates the shared JSON mapper, which is as strict about types as Go and limits the size of its input. */
public final class Json {
    /** The largest request body. An update carries the largest storable object twice. */
    static final int MAX_BYTES = 7 * 1024 * 1024;

    private Json() {}

    public static ObjectMapper newMapper() {
        JsonFactory factory = JsonFactory.builder()
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(JsonFault.MAX_DEPTH)
                        .maxTokenCount(JsonFault.MAX_TOKENS)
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
