package io.etcdadmission.schema;

import io.etcdadmission.text.UserText;
import org.jspecify.annotations.Nullable;

/**
 * Where a walk is in a document.
 *
 * @param parent null at the root
 * @param name a member's name or a map's key; empty in a list
 * @param index the place in a list; otherwise 0
 * @param isKeptAsWritten whether this or a member above it is
 *     {@linkplain Schema.Member#isKeptAsWritten kept as written}
 */
public record Position(@Nullable Position parent, Within within, String name, int index, boolean isKeptAsWritten) {
    public enum Within {
        STRUCT,
        MAP,
        LIST
    }

    static final Position ROOT = new Position(null, Within.STRUCT, "", 0, false);

    Position member(String member, boolean isKept) {
        return new Position(this, Within.STRUCT, member, 0, isKeptAsWritten || isKept);
    }

    Position key(String key) {
        return new Position(this, Within.MAP, key, 0, isKeptAsWritten);
    }

    Position entry(int place) {
        return new Position(this, Within.LIST, "", place, isKeptAsWritten);
    }

    /** The path as Kubernetes prints it. */
    @Override
    public String toString() {
        if (parent == null) {
            return "";
        }
        return parent
                + switch (within) {
                    case STRUCT -> (parent.parent == null ? "" : ".") + name;
                    case MAP -> "[" + UserText.plain(name) + "]";
                    case LIST -> "[" + index + "]";
                };
    }
}
