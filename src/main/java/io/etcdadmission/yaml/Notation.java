package io.etcdadmission.yaml;

/** The language of a file. It also says how a {@link Span} counts, always from after a byte order mark. */
public enum Notation {
    /** A span counts code points, and every line end as one. */
    YAML,
    /** A span counts Java's characters. */
    JSON,
    /** Lines of {@code NAME=value}. A span counts Java's characters. */
    VARIABLES,
    /** Any other text, as one value. A span counts Java's characters. */
    TEXT
}
