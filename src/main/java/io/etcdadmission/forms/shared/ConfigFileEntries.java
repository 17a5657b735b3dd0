package io.etcdadmission.forms.shared;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.etcd.ConfigEntry;
import io.etcdadmission.etcd.ConfigEntry.ValueType;
import io.etcdadmission.etcd.ConfigKeys;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.yaml.TreeBuilder;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Reads the file that etcd takes with {@code --config-file}. */
public final class ConfigFileEntries {
    private ConfigFileEntries() {}

    /** Adds the entries of a parsed file. The function gives the field for a key, or for a section and a key in it. */
    public static void addAll(JsonNode file, Function<List<String>, FieldPath> fields, Invocation.Builder settings) {
        file.forEachEntry((key, value) -> {
            add(key, fields.apply(List.of(key)), value, settings);
            if (ConfigKeys.SECTIONS.contains(key.toLowerCase(Locale.ROOT))) {
                value.forEachEntry(
                        (inner, part) -> add(key + "." + inner, fields.apply(List.of(key, inner)), part, settings));
            }
        });
    }

    /** Adds the entries of the file that the settings name, if its text is in sight and can be parsed. */
    public static void addNamed(Function<String, Optional<FileText>> files, Invocation.Builder settings) {
        settings.configFile()
                .filter(Setting::isLiteral)
                .flatMap(path -> files.apply(path.text()))
                .ifPresent(found -> addAll(found, settings::seeConfigFile, settings));
    }

    /** Adds the entries of a file, after running {@code first}. It does neither if the file cannot be parsed. */
    public static void addAll(FileText found, Runnable first, Invocation.Builder settings) {
        String text = found.text();
        TreeBuilder.objectIn(text).ifPresent(file -> {
            first.run();
            int[] lineStarts = IntStream.rangeClosed(0, text.length())
                    .filter(i -> i == 0 || text.charAt(i - 1) == '\n')
                    .toArray();
            addAll(
                    file.json(),
                    keys -> {
                        int line = Math.min(file.lineOf(keys), lineStarts.length) - 1;
                        int offset = Math.max(0, text.indexOf(keys.get(keys.size() - 1), lineStarts[line]));
                        return found.field().at(new FieldPath.Excerpt(String.join(".", keys), offset, line));
                    },
                    settings);
        });
    }

    /** A key without a value keeps its default. */
    private static void add(String key, FieldPath field, JsonNode value, Invocation.Builder settings) {
        if (!value.isNull()) {
            String text =
                    value.isArray() ? value.valueStream().map(JsonNode::asText).collect(joining(",")) : value.asText();
            Placeholders.note(text, settings);
            settings.add(new ConfigEntry(
                    key, Placeholders.areIn(text) ? ValueType.UNKNOWN : typeOf(value), text, false, field));
        }
    }

    private static ValueType typeOf(JsonNode value) {
        return switch (value.getNodeType()) {
            case BOOLEAN -> ValueType.BOOLEAN;
            case NUMBER -> value.isIntegralNumber() ? ValueType.INTEGER : ValueType.FRACTION;
            case ARRAY -> value.valueStream().allMatch(JsonNode::isTextual) ? ValueType.LIST : ValueType.OTHER_LIST;
            case OBJECT -> ValueType.SECTION;
            default -> ValueType.STRING;
        };
    }
}
