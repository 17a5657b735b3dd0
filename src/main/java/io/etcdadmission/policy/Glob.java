package io.etcdadmission.policy;

import static java.util.stream.Collectors.joining;

import com.google.re2j.Pattern;
import java.util.stream.Stream;

/**
 * A pattern for names. A star stands for any text without a slash, so that one in a registry's name cannot reach into
 * the path; at the pattern's end it stands for all the rest.
 */
public final class Glob {
    // No namespace or repository name is longer.
    private static final int MAX_NAME_LENGTH = 255;

    private final String text;
    // RE2 takes linear time, where the JDK's patterns would backtrack at every star.
    private final Pattern pattern;

    public Glob(String text) {
        this.text = text;
        this.pattern = Pattern.compile(
                Stream.of(text.split("\\*+", -1)).map(Pattern::quote).collect(joining("[^/]*"))
                        + (text.endsWith("*") ? ".*" : ""));
    }

    public boolean matches(String name) {
        return name.length() <= MAX_NAME_LENGTH && pattern.matcher(name).matches();
    }

    @Override
    public String toString() {
        return text;
    }
}
