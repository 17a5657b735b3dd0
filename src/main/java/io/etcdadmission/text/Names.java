package io.etcdadmission.text;

import java.util.regex.Pattern;

/** The forms that Kubernetes demands of names. */
public final class Names {
    private static final String LABEL = "[a-z0-9](?:[-a-z0-9]*[a-z0-9])?";
    private static final Pattern ONE_LABEL = Pattern.compile(LABEL);
    private static final Pattern DOTTED_LABELS = Pattern.compile(LABEL + "(?:\\." + LABEL + ")*");
    private static final Pattern WORD = Pattern.compile("[A-Za-z0-9](?:[-\\w.]*[A-Za-z0-9])?");
    private static final Pattern KEY = Pattern.compile("(?!\\.$|\\.\\.)[-\\w.]+");
    private static final int MAX_LABEL = 63;
    private static final int MAX_SUBDOMAIN = 253;

    private Names() {}

    public static boolean isDnsLabel(String text) {
        return fits(text, MAX_LABEL, ONE_LABEL);
    }

    public static boolean isDnsSubdomain(String text) {
        return fits(text, MAX_SUBDOMAIN, DOTTED_LABELS);
    }

    /** Such as a label's key. */
    public static boolean isQualifiedName(String text) {
        int slash = text.indexOf('/');
        return (slash < 0 || isDnsSubdomain(text.substring(0, slash)))
                && fits(text.substring(slash + 1), MAX_LABEL, WORD);
    }

    public static boolean isLabelValue(String text) {
        return text.isEmpty() || fits(text, MAX_LABEL, WORD);
    }

    /** Of a ConfigMap or a Secret. */
    public static boolean isDataKey(String text) {
        return fits(text, MAX_SUBDOMAIN, KEY);
    }

    private static boolean fits(String text, int maxLength, Pattern pattern) {
        return text.length() <= maxLength && pattern.matcher(text).matches();
    }
}
