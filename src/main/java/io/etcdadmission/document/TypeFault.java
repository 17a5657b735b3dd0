package io.etcdadmission.document;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.schema.Schema;

/** A value that the operator could not decode into its field. */
public record TypeFault(FieldPath field, Schema.Type expected, JsonNode value) {}
