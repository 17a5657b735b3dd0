package io.etcdadmission.document;

import com.fasterxml.jackson.databind.JsonNode;

/** A value that the operator could not decode into its field. */
public record TypeFault(FieldPath field, FieldType expected, JsonNode value) {}
