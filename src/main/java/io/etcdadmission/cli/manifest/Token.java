package io.etcdadmission.cli.manifest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import org.jspecify.annotations.Nullable;

/**
 * One step through a document, the same for YAML and JSON.
 *
 * @param anchor the name that this value defines or, for an alias, refers to
 */
record Token(Kind kind, int line, JsonNode value, @Nullable String anchor) {
    enum Kind {
        OBJECT,
        LIST,
        /** Of an object or a list. */
        END,
        SCALAR,
        /** YAML's {@code <<}. */
        MERGE,
        ALIAS
    }

    Token(Kind kind, int line, @Nullable String anchor) {
        this(kind, line, MissingNode.getInstance(), anchor);
    }
}
