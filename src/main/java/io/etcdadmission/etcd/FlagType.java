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
    /** A whole number, which may be negative, or a duration. */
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

    /** Whether the flag needs a value. If it has none, etcd takes the next argument as its value. */
    public boolean needsValue() {
        return this != BOOL && this != IGNORED;
    }
}
