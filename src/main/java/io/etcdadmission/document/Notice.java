package io.etcdadmission.document;

/** Something that an object's author should know, which comes from no rule. */
public record Notice(FieldPath field, String message) {
    @Override
    public String toString() {
        return field.equals(FieldPath.ROOT) ? message : field + ": " + message;
    }
}
