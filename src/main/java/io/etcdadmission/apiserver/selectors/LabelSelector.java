package io.etcdadmission.apiserver.selectors;

import static io.etcdadmission.text.UserText.quoted;
import static java.util.Objects.requireNonNullElse;

import io.etcdadmission.apiserver.ApiError;
import io.etcdadmission.text.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Kubernetes' label selectors, such as {@code team=data,tier in (a,b),!paused}. */
public final class LabelSelector {
    // Kubernetes treats only these as white space. Java's \s and strip each accept more.
    private static final String SPACES = " \t\r\n";
    private static final String GAP = "[" + SPACES + "]*+";
    private static final String WORD = "[^" + SPACES + "=!(),<>]";
    private static final Pattern REQUIREMENT = Pattern.compile(GAP + "(?:"
            + "!" + GAP + "(?<absent>" + WORD + "++)"
            + "|(?<key>" + WORD + "++)" + GAP + "(?:"
            + "(?<operator>==?|!=|[<>])" + GAP + "(?<value>" + WORD + "*+)"
            + "|(?<membership>in|notin)" + GAP + "\\((?<values>[^()]*+)\\))?"
            + ")" + GAP + "(?:,(?!\\z)|\\z)");

    private final List<Predicate<Map<String, String>>> requirements = new ArrayList<>();
    private final String text;

    public LabelSelector(String text) {
        this.text = text;
        int end = StringUtils.stripEnd(text, SPACES).length();
        Matcher next = REQUIREMENT.matcher(text);
        for (int at = 0; at < end; at = next.end()) {
            if (!next.region(at, end).lookingAt()) {
                throw refusal(
                        "cannot be read from " + quoted(text.substring(at)),
                        "write requirements such as a=b, a!=b, a in (b,c), a or !a, with commas between");
            }
            requirements.add(requirement(next));
        }
    }

    public boolean matches(Map<String, String> labels) {
        return requirements.stream().allMatch(requirement -> requirement.test(labels));
    }

    private Predicate<Map<String, String>> requirement(Matcher written) {
        String absent = written.group("absent");
        String key = absent == null ? written.group("key") : absent;
        if (!Names.isQualifiedName(key)) {
            throw refusal("has " + quoted(key) + ", which is not a valid label key", "correct it");
        }
        String operator =
                requireNonNullElse(written.group("operator"), requireNonNullElse(written.group("membership"), ""));
        if (operator.isEmpty()) {
            return labels -> labels.containsKey(key) == (absent == null);
        }
        Set<String> values = values(requireNonNullElse(written.group("value"), written.group("values")));
        return switch (operator) {
            case "<", ">" -> comparison(key, operator.equals("<") ? -1 : 1, written.group("value"));
            case "!=", "notin" -> labels -> !values.contains(labels.get(key));
            default -> labels -> values.contains(labels.get(key));
        };
    }

    private Set<String> values(String list) {
        Set<String> values = new HashSet<>();
        for (String entry : list.split(",", -1)) {
            String value = StringUtils.strip(entry, SPACES);
            if (!Names.isLabelValue(value)) {
                throw refusal("has " + quoted(value) + ", which is not a valid label value", "correct it");
            }
            values.add(value);
        }
        return values;
    }

    private Predicate<Map<String, String>> comparison(String key, int sign, String value) {
        long bound = number(value).orElseThrow(() -> refusal("compares with " + quoted(value), "use a whole number"));
        return labels -> number(labels.getOrDefault(key, ""))
                .filter(number -> Long.signum(number.compareTo(bound)) == sign)
                .isPresent();
    }

    private static Optional<Long> number(String text) {
        try {
            return Optional.of(Long.parseLong(text));
        } catch (NumberFormatException e) {
            return Optional.empty();
        }
    }

    private ApiError refusal(String problem, String fix) {
        return ApiError.badRequest("the label selector " + quoted(text) + " " + problem + "; " + fix);
    }
}
