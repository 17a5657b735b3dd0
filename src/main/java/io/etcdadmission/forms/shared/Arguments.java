package io.etcdadmission.forms.shared;

import static io.etcdadmission.text.UserText.quoted;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Sops;
import io.etcdadmission.etcd.Advice;
import io.etcdadmission.etcd.Change;
import io.etcdadmission.etcd.FlagTable;
import io.etcdadmission.etcd.GoValues;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.etcd.plan.Invocation.Malformed;
import io.etcdadmission.shell.Text;
import io.etcdadmission.text.Secrets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** Reads a container's arguments as etcd does after the kubelet has filled in their variables. No shell is involved. */
public final class Arguments {
    private static final Pattern FLAG = Pattern.compile("--?([^-=][^=]*+)(?:=(.*))?", Pattern.DOTALL);
    private static final Pattern FLAG_SPACE_VALUE =
            Pattern.compile("\\s*+-*+([a-z][\\w.-]{0,63})\\s++(\\S.*)", Pattern.DOTALL);
    private static final Pattern WITHOUT_ITS_DASHES =
            Pattern.compile("[\\s\\p{Pd}]*+([a-z][\\w.-]{0,63})(=.*)?", Pattern.DOTALL);
    private static final String END_OF_FLAGS = "--";
    // Stands for the written value of --name=, which has to differ from that of a flag with no value at all.
    private static final String EMPTY_VALUE = "\"\"";

    /** One entry of a command line, with the field that holds it. */
    public record Entry(FieldPath field, String text) {
        /** The entries of a list. */
        public static List<Entry> allIn(FieldPath field, JsonNode list) {
            return IntStream.range(0, list.isArray() ? list.size() : 0)
                    .mapToObj(i -> new Entry(field.index(i), list.get(i).asText("")))
                    .toList();
        }
    }

    private final List<Entry> entries;
    private final List<String> written;
    private final List<Optional<String>> expanded;
    private final Invocation.Builder settings;

    private Arguments(List<Entry> entries, List<Optional<String>> expanded, Invocation.Builder settings) {
        this.entries = entries;
        this.written = entries.stream().map(Entry::text).toList();
        this.expanded = expanded;
        this.settings = settings;
    }

    /** Adds the flags among the entries of a list, and notes the entries that are not flags. */
    public static void parse(List<Entry> entries, Expansion expansion, Invocation.Builder settings) {
        parse(
                entries,
                entries.stream().map(entry -> expansion.expand(entry.text())).toList(),
                settings);
    }

    /** Adds the flags among the words that a shell, systemd or Compose has made. */
    public static void parse(List<Text> words, Texts texts, FieldPath list, Invocation.Builder settings) {
        List<Entry> entries = new ArrayList<>();
        for (int i = 0; i < words.size(); i++) {
            Text word = words.get(i);
            String text = Texts.shown(word);
            Matcher flag = FLAG.matcher(text);
            if (flag.matches() && flag.group(2) != null && !word.isAsWritten()) {
                text = text.substring(0, flag.start(2))
                        + texts.writtenValueAt(word.origin()).orElse(flag.group(2));
            } else if (i > 0
                    && !flag.matches()
                    && !word.isAsWritten()
                    && words.get(i - 1).isAsWritten()
                    && words.get(i - 1).toString().matches("-[^=]+")) {
                text = texts.writtenValueAt(words.get(i - 1).origin()).orElse(text);
            }
            entries.add(new Entry(
                    texts.placeOfWord(word, flag.matches() ? flag.group(1) : "arguments", list),
                    word.hasUnknownPart() ? Texts.shown(word) : text));
        }
        parse(entries, words.stream().map(Texts::valueOf).toList(), settings);
    }

    private static void parse(List<Entry> entries, List<Optional<String>> expanded, Invocation.Builder settings) {
        settings.passDuplicates();
        Arguments arguments = new Arguments(entries, expanded, settings);
        for (int next = 0; next < entries.size(); ) {
            next += arguments.readAt(next);
        }
    }

    /** Returns how many entries it has used. */
    private int readAt(int index) {
        String entry = expanded.get(index).orElse(written.get(index));
        boolean isKnown = expanded.get(index).isPresent();
        boolean isLast = index == written.size() - 1;
        Matcher flag = FLAG.matcher(entry);
        boolean isFlag = flag.matches();
        if (isLast && entry.equals(END_OF_FLAGS)) {
            return 1;
        }
        if (!isKnown && (!isFlag || flag.group(1).contains("$("))) {
            // It may become any flag, and take the next entry for its value.
            settings.mayGetAnyFlagAt(index);
            if (Sops.isCiphertext(entry)) {
                Placeholders.note(entry, settings);
            }
            return isLast || written.get(index + 1).startsWith("-") ? 1 : 2;
        }
        if (!isFlag && index > 0 && Secrets.mayFollow(written.get(index - 1))) {
            settings.add(new Malformed(
                    entries.get(index).field(),
                    "this entry is not a flag, so etcd would exit",
                    "write the flag above it and all of its value as one entry in quotes, --name=value",
                    List.of(entry)));
            return 1;
        }
        if (!isFlag || FLAG_SPACE_VALUE.matcher(flag.group(1)).matches()) {
            settings.add(new Malformed(
                    entries.get(index).field(),
                    quoted(entry) + " is not a flag, so etcd would exit",
                    fixFor(entry, index),
                    List.of(entry)));
            return 1;
        }
        String name = flag.group(1);
        if (flag.group(2) != null) {
            add(index, name, flag.group(2), isKnown, StringUtils.substringAfter(written.get(index), '='));
            return 1;
        }
        if (isLast || !takesNextEntry(name, written.get(index + 1))) {
            settings.add(new Setting(
                    Setting.Source.ARGUMENT,
                    index,
                    name,
                    "",
                    true,
                    "",
                    entries.get(index).field()));
            return 1;
        }
        Optional<String> value = expanded.get(index + 1);
        add(index, name, value.orElse(written.get(index + 1)), value.isPresent(), written.get(index + 1));
        return 2;
    }

    /** An unknown flag takes an entry that looks like its value, so that one finding covers both. */
    private static boolean takesNextEntry(String name, String next) {
        return FlagTable.inAnyRelease(name)
                .map(flag -> flag.type().needsValue())
                .orElse(!next.startsWith("-"));
    }

    private void add(int index, String name, String text, boolean isKnown, String asWritten) {
        settings.add(setting(entries.get(index).field(), index, name, text, isKnown, asWritten));
    }

    /** The flag that etcd reads from {@code --name=text}. */
    public static Setting setting(
            FieldPath field, int index, String name, String text, boolean isKnown, String asWritten) {
        String source = !asWritten.isEmpty() ? asWritten : text.isEmpty() ? EMPTY_VALUE : text;
        return new Setting(Setting.Source.ARGUMENT, index, name, text, isKnown && !text.isEmpty(), source, field);
    }

    private Advice fixFor(String entry, int index) {
        // The rewritten entry keeps its variables.
        String text = written.get(index);
        FieldPath field = entries.get(index).field();
        if (text.equals(" ") || text.equals("\\")) {
            return Advice.of("remove the space after the backslash that continues the line");
        }
        if (text.startsWith("\n") || (text.startsWith(" --") && field.excerpt().isPresent())) {
            return Advice.of("remove the backslash before it, as no shell reads this command");
        }
        Matcher spaced = FLAG_SPACE_VALUE.matcher(text);
        if (spaced.matches()) {
            return (" " + spaced.group(2)).contains(" --")
                    ? Advice.of("give each flag an entry of its own, as --name=value")
                    : toWrite(field, "--" + spaced.group(1) + "=" + spaced.group(2));
        }
        Matcher before = FLAG.matcher(index == 0 ? "" : written.get(index - 1));
        if (GoValues.parseBool(entry).isPresent() && before.matches() && before.group(2) == null) {
            String joined = before.group() + "=" + text;
            return Advice.safe(
                    "join the two entries into " + quoted(joined),
                    new Change.FieldValue(entries.get(index - 1).field(), joined),
                    new Change.FieldRemoval(field));
        }
        Matcher bare = WITHOUT_ITS_DASHES.matcher(text);
        return bare.matches()
                        && (bare.group(2) != null
                                || FlagTable.inAnyRelease(bare.group(1)).isPresent())
                ? toWrite(field, "--" + text.substring(bare.start(1)))
                : Advice.of("remove it, and write each flag as one entry, --name=value");
    }

    /** A word without a value may be the stray value of the entry before it. */
    private static Advice toWrite(FieldPath field, String entry) {
        return Advice.safeIf(entry.contains("="), "write " + quoted(entry), new Change.FieldValue(field, entry));
    }
}
