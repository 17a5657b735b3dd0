package io.etcdadmission.source.rewrite;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** Writes a document in one of the many ways that people do. It shares no code with the rewriter. */
final class Typist {
    private final Random random;
    private final boolean isJson;
    private final Set<JsonNode> watched;
    private final StringBuilder text = new StringBuilder();
    private final List<int[]> changeable = new ArrayList<>();
    private final List<int[]> comments = new ArrayList<>();

    /** A fix may change the entries of lists and the members of objects whose very nodes are {@code watched}. */
    Typist(Random random, boolean isJson, Set<JsonNode> watched) {
        this.random = random;
        this.isJson = isJson;
        this.watched = watched;
    }

    void document(JsonNode root) {
        if (isJson) {
            flow(root, 0);
            text.append('\n');
        } else {
            text.append(text.isEmpty() && chance(70) ? "" : "---\n");
            block(root, 0, false);
        }
    }

    String text() {
        return text.toString();
    }

    /** The pieces of the text that no fix may touch, in order: all but the watched entries, and every comment. */
    List<String> untouchable() {
        boolean[] isFree = new boolean[text.length() + 1];
        changeable.forEach(range -> Arrays.fill(isFree, range[0], range[1], true));
        comments.forEach(range -> Arrays.fill(isFree, range[0], range[1], false));
        isFree[text.length()] = true;
        List<String> pieces = new ArrayList<>();
        for (int start = 0, at = 0; at <= text.length(); at++) {
            if (isFree[at]) {
                if (at > start) {
                    pieces.add(text.substring(start, at));
                }
                start = at + 1;
            }
        }
        return pieces;
    }

    private void block(JsonNode value, int indent, boolean isOnDashLine) {
        boolean isFirst = true;
        for (Map.Entry<String, JsonNode> entry : entriesOf(value)) {
            if (!(isFirst && isOnDashLine) && chance(10)) {
                comment("");
                text.append(chance(30) ? "\n\n" : "\n");
            }
            int start = text.length();
            text.append(isFirst && isOnDashLine ? "" : " ".repeat(indent));
            text.append(value.isArray() ? "-" : scalar(TextNode.valueOf(entry.getKey()), true) + ":");
            blockValue(entry.getValue(), indent, value.isArray());
            markIf(watched.contains(entry.getValue()), start);
            isFirst = false;
        }
    }

    private void blockValue(JsonNode value, int indent, boolean isEntry) {
        if (value.isValueNode() || value.isEmpty() || chance(20)) {
            text.append(chance(10) ? "   " : " ");
            flow(value, indent + 2);
            endLine();
        } else if (isEntry) {
            text.append(' ');
            block(value, indent + 2, true);
        } else {
            endLine();
            block(value, indent + (value.isArray() && chance(50) ? 0 : chance(80) ? 2 : 4), false);
        }
    }

    private void flow(JsonNode value, int indent) {
        if (value.isValueNode()) {
            text.append(scalar(value, false));
            return;
        }
        boolean hasLines = chance(isJson ? 70 : 30);
        text.append(value.isArray() ? '[' : '{');
        // A removed entry may take the commas and the white space on both sides with it.
        int gap = text.length();
        boolean followsWatched = false;
        boolean isFirst = true;
        for (Map.Entry<String, JsonNode> entry : entriesOf(value)) {
            text.append(isFirst ? "" : ",");
            if (hasLines) {
                endLine();
                text.append(" ".repeat(indent + 2));
            } else {
                text.append(!isFirst || chance(20) ? " " : "");
            }
            markIf(followsWatched, gap);
            text.append(value.isArray() ? "" : scalar(TextNode.valueOf(entry.getKey()), true) + ": ");
            flow(entry.getValue(), indent + 2);
            followsWatched = watched.contains(entry.getValue());
            markIf(followsWatched, gap);
            gap = text.length();
            isFirst = false;
        }
        text.append(!isJson && !isFirst && chance(10) ? "," : "");
        if (hasLines) {
            endLine();
            text.append(" ".repeat(indent));
        }
        markIf(followsWatched, gap);
        text.append(value.isArray() ? ']' : '}');
    }

    private void markIf(boolean isChangeable, int start) {
        if (isChangeable) {
            changeable.add(new int[] {start, text.length()});
        }
    }

    private static List<Map.Entry<String, JsonNode>> entriesOf(JsonNode value) {
        return value.isArray()
                ? value.valueStream().map(entry -> Map.entry("", entry)).toList()
                : value.propertyStream().toList();
    }

    private String scalar(JsonNode value, boolean isKey) {
        if (!value.isTextual()) {
            return value.toString();
        }
        boolean mayBePlain = value.asText().matches("(-{2})?[a-zA-Z][\\w./=-]{3,}|\\d+[A-Za-z]\\w*")
                && !value.asText().matches("(?i)true|false|null|\\d+e\\d+");
        if (!isJson && mayBePlain && chance(isKey ? 95 : 70)) {
            return value.asText();
        }
        return !isJson && chance(50) ? "'" + value.asText().replace("'", "''") + "'" : value.toString();
    }

    private void endLine() {
        if (!isJson && chance(15)) {
            comment(" ".repeat(1 + random.nextInt(2)));
        }
        text.append('\n');
    }

    private void comment(String gap) {
        int start = text.append(gap).length();
        text.append("# ")
                .append(List.of("why, [a]: - 8Gi", "café 🙂", "x").get(random.nextInt(3)))
                .append(comments.size());
        comments.add(new int[] {start, text.length()});
    }

    private boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }
}
