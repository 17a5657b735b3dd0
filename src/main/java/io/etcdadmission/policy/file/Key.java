package io.etcdadmission.policy.file;

import com.fasterxml.jackson.databind.node.ObjectNode;

/**
 * A key of an object in the policy file.
 *
 * @param description what an editor shows for it
 * @param refusalOfAbsence empty unless the key is required
 */
record Key<T>(String name, Shape<T> shape, String description, Presence presence, String refusalOfAbsence) {

    enum Presence {
        /** Without a value it counts as left out. */
        OPTIONAL,
        /** It may be left out. But a list whose entries are all commented out could mean none or the default. */
        GUARD,
        REQUIRED
    }

    Key(String name, Shape<T> shape, String description) {
        this(name, shape, description, Presence.OPTIONAL, "");
    }

    Key<T> asGuard() {
        return new Key<>(name, shape, description, Presence.GUARD, "");
    }

    Key<T> required(String refusal) {
        return new Key<>(name, shape, description, Presence.REQUIRED, refusal);
    }

    /** For a key whose absence needs no more explanation than an example. */
    Key<T> requiredAsIn(String example) {
        return required("it has no " + name + "; add one, such as " + name + ": " + example);
    }

    void describeIn(ObjectNode object) {
        ObjectNode schema =
                object.withObjectProperty("properties").putObject(name).put("description", description);
        shape.schema().accept(schema);
        if (presence == Presence.REQUIRED) {
            object.withArrayProperty("required").add(name);
        } else if (presence == Presence.OPTIONAL) {
            if (schema.has("enum")) {
                schema.withArrayProperty("enum").addNull();
            } else {
                schema.withArrayProperty("type").add("null");
            }
        }
    }
}
