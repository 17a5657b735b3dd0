package io.etcdadmission.etcd;

/** How etcd reads a flag's value. The flag table names these in lower case, with dashes. */
public enum FlagType {
    BOOL,
    INT,
    UINT,
    UINT32,
    MILLISECONDS,
    SECONDS,
    DURATION,
    POSITIVE_DURATION,
    /** A whole number or a duration. */
    RETENTION,
    /** The same, and the number may be negative. */
    SIGNED_RETENTION,
    STRING,
    /** A legacy name, which takes any value or none. */
    IGNORED,
    CHOICE,
    ANY_CASE_CHOICE,
    /** Several choices, between commas. */
    CHOICES,
    FEATURE_GATES,
    CIPHERS,
    AUTH_TOKEN,
    URLS,
    LISTEN_URLS,
    ADVERTISED_URLS,
    /** URLs, or a lone star. */
    ORIGINS;

    /** Given none, such a flag takes the next argument for its value. */
    public boolean needsValue() {
        return this != BOOL && this != IGNORED;
    }
}
