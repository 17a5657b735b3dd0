package io.etcdadmission.text;

import org.apache.commons.lang3.CharUtils;

/**
 * Checks names against Kubernetes' syntax rules. It avoids regular expressions, which would take most of the time for
 * an object with many labels.
 */
public final class Names {
    private static final int MAX_LABEL = 63;
    private static final int MAX_SUBDOMAIN = 253;

    private Names() {}

    public static boolean isDnsLabel(String text) {
        return text.length() <= MAX_LABEL && isDnsPart(text, 0, text.length());
    }

    public static boolean isDnsSubdomain(String text) {
        if (text.length() > MAX_SUBDOMAIN) {
            return false;
        }
        int start = 0;
        for (int dot = text.indexOf('.'); dot >= 0; dot = text.indexOf('.', start)) {
            if (!isDnsPart(text, start, dot)) {
                return false;
            }
            start = dot + 1;
        }
        return isDnsPart(text, start, text.length());
    }

    /** Whether the text is a qualified name, such as a label's key. */
    public static boolean isQualifiedName(String text) {
        int slash = text.indexOf('/');
        return (slash < 0 || isDnsSubdomain(text.substring(0, slash))) && isWord(text.substring(slash + 1));
    }

    public static boolean isLabelValue(String text) {
        return text.isEmpty() || isWord(text);
    }

    /** Whether the text is a valid key of a ConfigMap or a Secret. */
    public static boolean isDataKey(String text) {
        return !text.isEmpty()
                && text.length() <= MAX_SUBDOMAIN
                && !text.equals(".")
                && !text.startsWith("..")
                && hasOnlyWordCharacters(text);
    }

    private static boolean isDnsPart(String text, int start, int end) {
        for (int i = start; i < end; i++) {
            char character = text.charAt(i);
            boolean isInnerDash = character == '-' && i > start && i < end - 1;
            if (!isInnerDash && !CharUtils.isAsciiAlphaLower(character) && !CharUtils.isAsciiNumeric(character)) {
                return false;
            }
        }
        return start < end;
    }

    private static boolean isWord(String text) {
        return !text.isEmpty()
                && text.length() <= MAX_LABEL
                && CharUtils.isAsciiAlphanumeric(text.charAt(0))
                && CharUtils.isAsciiAlphanumeric(text.charAt(text.length() - 1))
                && hasOnlyWordCharacters(text);
    }

    private static boolean hasOnlyWordCharacters(String text) {
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            if (!CharUtils.isAsciiAlphanumeric(character) && character != '-' && character != '.' && character != '_') {
                return false;
            }
        }
        return true;
    }
}
