package io.etcdadmission.forms.shared;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Related;
import io.etcdadmission.etcd.Url;
import io.etcdadmission.shell.Text;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Numbers the characters of a document's strings, so that a word that is made of them can be traced to its place. */
public final class Texts {
    private static final char POD_ADDRESS = Text.FIRST_STAND_IN;
    private static final char NODE_ADDRESS = Text.FIRST_STAND_IN + 1;

    private static final Pattern VALUE =
            Pattern.compile("[\\w.-]{1,100}+[\"']?(?:=|(?:\\s|\\\\\\n){1,200}+)(\\S{1,2000}+)");

    private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)}|\\$(\\w+)");

    private record Source(FieldPath field, String text, String label) {}

    private final NavigableMap<Integer, Source> byOrigin = new TreeMap<>();
    private final Map<FieldPath, Text> byField = new HashMap<>();
    private int next;

    /** The string at a field. */
    public Text of(FieldPath field, String text) {
        return byField.computeIfAbsent(field, any -> {
            int origin = next;
            next += text.length() + 1;
            byOrigin.put(origin, new Source(field, text, Related.isTextFile(field) ? field.leaf() : ""));
            return Text.at(Text.RESERVED.replaceFrom(text, '\ufffd'), origin);
        });
    }

    public Text of(FileText file) {
        return of(file.field(), file.text());
    }

    /** A value that is written nowhere, and may hold the stand-ins for addresses. Empty means unknown. */
    public static Text ofValue(Optional<String> value) {
        return value.map(text -> Text.of(Text.RESERVED
                        .replaceFrom(text, '\ufffd')
                        .replace(Url.POD_ADDRESS, String.valueOf(POD_ADDRESS))
                        .replace(Url.NODE_ADDRESS, String.valueOf(NODE_ADDRESS))))
                .orElse(Text.UNKNOWN);
    }

    /** Empty if a part of it is not known. */
    public static Optional<String> valueOf(Text text) {
        return text.hasUnknownPart() ? Optional.empty() : Optional.of(shown(text));
    }

    /** The text, with a reference to a nameless variable in place of each unknown part. */
    public static String shown(Text text) {
        return text.toString()
                .replace(String.valueOf(POD_ADDRESS), Url.POD_ADDRESS)
                .replace(String.valueOf(NODE_ADDRESS), Url.NODE_ADDRESS)
                .replace(String.valueOf(Text.ANY), "$(...)");
    }

    /** Where a word starts. In a file, which has no fields, the place is called by the name given here. */
    public FieldPath placeOf(int origin, String name, FieldPath otherwise) {
        Map.Entry<Integer, Source> found = byOrigin.floorEntry(origin);
        if (found == null) {
            return otherwise;
        }
        Source source = found.getValue();
        int offset = origin - found.getKey();
        int line = 0;
        for (int at = source.text.indexOf('\n'); at >= 0 && at < offset; at = source.text.indexOf('\n', at + 1)) {
            line++;
        }
        return source.field.at(new FieldPath.Excerpt(source.label.isEmpty() ? "" : name, offset, line));
    }

    /** Like {@link #placeOf}, but gives the plain field for a word that is all of it. */
    public FieldPath placeOfWord(Text word, String name, FieldPath otherwise) {
        Source whole = byOrigin.get(word.origin());
        return whole != null
                        && whole.label.isEmpty()
                        && whole.text.equals(word.toString())
                        && !whole.field.isWithin(Related.CONFIG_MAPS)
                        && StringUtils.isNumeric(whole.field.leaf())
                ? whole.field
                : placeOf(word.origin(), name, otherwise);
    }

    /** The value of the flag or the assignment that starts here, with its variables spelled as Kubernetes spells them. */
    public Optional<String> writtenValueAt(int origin) {
        return Optional.ofNullable(byOrigin.floorEntry(origin)).flatMap(found -> {
            String text = found.getValue().text;
            Matcher value = VALUE.matcher(text).region(origin - found.getKey(), text.length());
            return value.lookingAt() ? Optional.of(asInKubernetes(value.group(1))) : Optional.empty();
        });
    }

    /** Whether one of the strings has a variable of this name filled in, by a shell, systemd or Compose. */
    public boolean refersTo(String name) {
        return byOrigin.values().stream()
                .anyMatch(source -> source.text.contains("$" + name) || source.text.contains("${" + name));
    }

    private static String asInKubernetes(String value) {
        String bare = StringUtils.replaceChars(value, "\"'\\", null);
        return bare.indexOf('$') < 0 ? bare : VARIABLE.matcher(bare).replaceAll("\\$($1$2)");
    }
}
