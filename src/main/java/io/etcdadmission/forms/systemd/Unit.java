package io.etcdadmission.forms.systemd;

import static io.etcdadmission.text.UserText.quoted;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.etcd.Flag;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.forms.container.ContainerFiles;
import io.etcdadmission.forms.container.Environment;
import io.etcdadmission.forms.shared.FileText;
import io.etcdadmission.forms.shared.Placeholders;
import io.etcdadmission.forms.shared.Texts;
import io.etcdadmission.forms.shared.Variables;
import io.etcdadmission.policy.Surroundings;
import io.etcdadmission.shell.Text;
import io.etcdadmission.text.PathText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** What a unit and its drop-ins have systemd start. Its document only names the unit's file, which is attached. */
public final class Unit implements ContainerFiles {
    /** The document's one key. */
    public static final String KEY = "unit";

    private static final Pattern VARIABLE = Pattern.compile("\\$\\$|\\$\\{([^}:]{0,200}+)(:[^}]{0,2000}+)?}");
    private static final Pattern WORDS_OF_A_VARIABLE = Pattern.compile("\\$([^${].*)", Pattern.DOTALL);
    private static final Pattern ASSIGNMENT = Pattern.compile("([A-Za-z_]\\w*+)=");
    private static final int MOST_FILLED_IN = 1 << 20;

    private final Surroundings around;
    private final String folder;
    private final Texts texts = new Texts();
    private final Variables variables = new Variables(texts::refersTo);
    private final Map<String, List<Text>> lists = new HashMap<>();
    private final FieldPath field;
    private final List<String> unseenFiles = new ArrayList<>();
    private final List<Invocation.Malformed> ignored = new ArrayList<>();
    private int filledIn;

    public Unit(JsonNode document, Surroundings around) {
        this.around = around;
        String name = document.path(KEY).asText();
        folder = PathText.folderOf(name);
        List<FileText> files =
                new ArrayList<>(FileText.find(around, name).stream().toList());
        if (files.isEmpty()) {
            variables.mayHaveMore(
                    "the unit that this drop-in belongs to is not in the input", "put it beside the drop-in's folder");
        }
        around.filesIn(name + ".d").stream()
                .filter(path -> path.endsWith(".conf"))
                .forEach(path -> FileText.find(around, path).ifPresent(files::add));
        files.forEach(file -> UnitSyntax.directivesIn(texts.of(file)).forEach(this::add));
        field = listOf("ExecStart").stream()
                .findFirst()
                .map(line -> texts.placeOf(line.origin(), "ExecStart", FieldPath.ROOT))
                .orElse(FieldPath.ROOT);
        readVariables();
    }

    private void ignore(Text start, String problem, String fix) {
        String name = StringUtils.substringBefore(
                StringUtils.stripStart(start.toString().replaceFirst("^export\\s+", ""), "-"), ' ');
        ignored.add(new Invocation.Malformed(
                texts.placeOf(start.origin(), name, FieldPath.ROOT), problem, fix, List.of(name)));
    }

    /** An empty value clears all that came before it. */
    private void add(UnitSyntax.Directive directive) {
        if (directive.key().toString().startsWith("--")) {
            ignore(
                    directive.key(),
                    "systemd drops this line, as the command has ended above it",
                    "end the line above with a backslash, and put nothing after that");
        }
        List<Text> list = lists.computeIfAbsent(directive.key().toString(), any -> new ArrayList<>());
        if (directive.value().isEmpty()) {
            list.clear();
        } else {
            list.add(directive.value());
        }
    }

    private List<Text> listOf(String key) {
        return lists.getOrDefault(key, List.of());
    }

    private Stream<Text> wordsOf(String key) {
        return listOf(key).stream().flatMap(line -> UnitSyntax.wordsOf(line).orElse(List.of()).stream());
    }

    private void readVariables() {
        wordsOf("Environment").forEach(word -> {
            Matcher name = ASSIGNMENT.matcher(word.toString());
            if (name.lookingAt()) {
                define(word.part(0, name.end(1)), word.from(name.end()));
            }
        });
        for (Text entry : listOf("EnvironmentFile")) {
            String path = Strings.CS.removeStart(entry.toString(), "-");
            Optional<FileText> file = textOf(path);
            file.ifPresent(found -> EnvironmentFile.read(texts.of(found), this::define));
            if (file.isEmpty()) {
                unseenFiles.add(path);
                variables.mayBeReplaced(
                        "the variables in " + quoted(path) + " are not judged", "put that file beside the unit");
            }
        }
        if (!listOf("PassEnvironment").isEmpty() || !listOf("UnsetEnvironment").isEmpty()) {
            variables.mayBeReplaced("PassEnvironment and UnsetEnvironment are not followed", "write each variable out");
        }
    }

    private void define(Text name, Text value) {
        if (!ASSIGNMENT.matcher(name + "=").matches()) {
            if (name.toString().matches("export\\s+" + Flag.VARIABLE_PREFIX + "\\w+")) {
                ignore(
                        name,
                        "systemd drops a line that starts with export, so etcd does not get this variable",
                        "remove the word export");
            }
            return;
        }
        Optional<String> reference = VARIABLE.matcher(value.toString())
                .results()
                .map(found -> found.group(1))
                .filter(Objects::nonNull)
                .findFirst();
        // A name that the unit does not define is more often one that a tool fills in when it installs the file.
        boolean isMistaken = reference.flatMap(variables::named).isPresent();
        if (reference.isPresent() && !isMistaken && name.toString().startsWith(Flag.VARIABLE_PREFIX)) {
            ignore(
                    name,
                    "systemd fills in no variable within the value of another",
                    "write the value out, unless a tool fills it in first");
        }
        variables.add(
                name.toString(),
                Placeholders.areIn(value.toString()) && !isMistaken ? Text.UNKNOWN : value,
                texts.placeOf(name.origin(), name.toString(), field));
    }

    /** A file lies under its own name beside the unit, or where it would on a machine whose root holds the unit. */
    @Override
    public Optional<FileText> textOf(String path) {
        return Stream.of(PathText.nameOf(path), "../../.." + path, "../../../.." + path)
                .filter(any -> path.startsWith("/"))
                .flatMap(candidate -> FileText.find(around, folder + candidate).stream())
                .findFirst();
    }

    /** The field of the command. */
    public FieldPath field() {
        return field;
    }

    public Texts texts() {
        return texts;
    }

    /** The files of variables that were not found. */
    List<String> unseenFiles() {
        return unseenFiles;
    }

    /** The lines that systemd passes over. */
    List<Invocation.Malformed> ignored() {
        return ignored;
    }

    boolean hasCommand() {
        return !listOf("ExecStart").isEmpty();
    }

    /** The words of the command with their variables filled in, or nothing if systemd would not load it. */
    public Optional<List<Text>> command() {
        List<Text> lines = listOf("ExecStart");
        // Only a oneshot service may have several commands.
        Optional<List<Text>> written = lines.size() == 1
                ? UnitSyntax.wordsOf(lines.get(0)).filter(words -> !words.isEmpty())
                : Optional.empty();
        return written.map(words -> {
            String first = words.get(0).toString();
            String prefix = first.substring(
                    0, first.length() - StringUtils.stripStart(first, "-@:+!").length());
            Map<String, Text> values = variables.values();
            return Stream.concat(
                            Stream.of(words.get(0).from(prefix.length())),
                            words.stream()
                                    .skip(prefix.contains("@") ? 2 : 1)
                                    .flatMap(word -> prefix.contains(":") ? Stream.of(word) : filled(word, values)))
                    .toList();
        });
    }

    /** An unset {@code ${NAME}} would be empty, but it is more often one that a tool fills in when it installs the unit. */
    private Stream<Text> filled(Text word, Map<String, Text> values) {
        Matcher whole = WORDS_OF_A_VARIABLE.matcher(word.toString());
        if (whole.matches()) {
            return UnitSyntax.split(
                    counted(values.getOrDefault(whole.group(1), variables.areComplete() ? Text.EMPTY : Text.UNKNOWN)),
                    false)
                    .orElseThrow()
                    .stream();
        }
        return Stream.of(word.replaced(
                VARIABLE,
                found -> found.group(1) == null
                        ? Text.of("$")
                        : found.group(2) != null
                                ? word.part(found.start(), found.end())
                                : counted(values.getOrDefault(found.group(1), Text.UNKNOWN))));
    }

    private Text counted(Text value) {
        filledIn = Math.min(filledIn + value.length(), MOST_FILLED_IN);
        return filledIn == MOST_FILLED_IN ? Text.UNKNOWN : value;
    }

    /** Why systemd would not load the command. Call it if there is one that {@link #command} does not give. */
    Invocation.Malformed refusal() {
        List<Text> lines = listOf("ExecStart");
        return lines.size() > 1
                ? new Invocation.Malformed(
                        texts.placeOf(lines.get(1).origin(), "ExecStart", field),
                        "systemd refuses a service with a second ExecStart",
                        "write an empty ExecStart= above this one",
                        List.of())
                : new Invocation.Malformed(
                        field, "a quote is not closed, so systemd refuses this command", "close it", List.of());
    }

    Environment environment() {
        Optional<String> start = wordsOf("WorkingDirectory")
                .reduce((earlier, later) -> later)
                .map(Texts::valueOf)
                .orElse(Optional.of("/"))
                .map(path -> Strings.CS.removeStart(path, "-"))
                .filter(path -> path.startsWith("/"));
        return new Environment("the unit", field, field, texts, variables, name -> true, this, Optional.empty(), start);
    }
}
