package io.etcdadmission.shell;

import static java.util.stream.Collectors.joining;

import io.etcdadmission.shell.State.Trait;
import io.etcdadmission.text.PathText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Runs what is neither a function nor built into the shell: the server, wrappers, other shells and scripts. */
final class Programs {
    static final Set<String> SHELLS = Set.of("sh", "bash", "ash", "dash");

    private static final int MOST_LAUNCHES = 16;

    /** Programs that run another unchanged, each with the arguments that it takes before that one. */
    private static final Map<String, Pattern> WRAPPERS = Map.of(
            "tini", Pattern.compile("(?:-[gsvw]++ |-[pe] \\S++ )*+(?:-- )?"),
            "dumb-init", Pattern.compile("(?:-[cv] |--single-child |--verbose |(?:-r|--rewrite) \\S++ )*+(?:-- )?"),
            "nice", Pattern.compile("(?:-n \\S++ |-n?-?\\d++ )?"),
            "ionice", Pattern.compile("(?:-[cn] ?\\S++ |-t )*+"),
            "taskset", Pattern.compile("(?:-c )?\\S++ "),
            "gosu", Pattern.compile("\\S++ "),
            "su-exec", Pattern.compile("\\S++ "),
            "nohup", Pattern.compile(""),
            "setsid", Pattern.compile(""),
            "busybox", Pattern.compile(""));

    final Set<Launch> launches = new LinkedHashSet<>();
    final Set<String> others = new HashSet<>();

    private final Interpreter interpreter;
    private final Host host;

    Programs(Interpreter interpreter, Host host) {
        this.interpreter = interpreter;
        this.host = host;
    }

    /** Returns the states in which the program's own process may end. It may change the one that it is given. */
    List<State> run(List<Text> words, State state) {
        return interpreter.budget.deeper(() -> words.isEmpty() ? List.of(state) : start(words, state));
    }

    private List<State> start(List<Text> words, State state) {
        String name = PathText.nameOf(words.get(0).toString());
        List<Text> arguments = words.subList(1, words.size());
        Optional<Text> script = words.get(0).toString().contains("/") ? read(words.get(0), state) : Optional.empty();
        if (script.isPresent()) {
            return script(script.get(), words, state);
        }
        if (host.isServer(words)) {
            launches.add(Launch.of(words, state));
            if (launches.size() > MOST_LAUNCHES) {
                throw new Unfollowable("it has too many branches");
            }
            state.traits.add(Trait.RAN_SERVER);
            return unknownResult(state);
        }
        if (SHELLS.contains(name)) {
            return shell(name, arguments, state);
        }
        if (name.equals("env")) {
            return withEnvironment(arguments, state);
        }
        if (WRAPPERS.containsKey(name)) {
            Matcher own = WRAPPERS.get(name)
                    .matcher(arguments.stream()
                            .map(word -> word.toString().replace(' ', '_') + " ")
                            .collect(joining()));
            int count = own.lookingAt() ? StringUtils.countMatches(own.group(), ' ') : arguments.size();
            return run(arguments.subList(count, arguments.size()), state);
        }
        return other(name, arguments, state);
    }

    /** The text of a file, whose path may be relative. */
    Optional<Text> read(Text path, State state) {
        Text absolute = path.toString().startsWith("/")
                ? path
                : state.folder.plus(Text.of("/")).plus(path);
        return absolute.isKnown() ? host.read(absolute.toString()) : Optional.empty();
    }

    private List<State> script(Text script, List<Text> words, State state) {
        String first = StringUtils.substringBefore(script.toString(), '\n');
        List<Text> command = new ArrayList<>();
        Stream.of(StringUtils.split(first.startsWith("#!") ? first.substring(2) : "sh"))
                .map(Text::of)
                .forEach(command::add);
        command.addAll(words);
        return run(command, state);
    }

    private List<State> shell(String name, List<Text> arguments, State state) {
        State child = state.child(name.equals("bash"));
        int count = Builtins.setOptions(arguments, child);
        List<String> options =
                arguments.subList(0, count).stream().map(Text::toString).toList();
        boolean isInline = options.stream().anyMatch(option -> option.matches("-[a-z]*c[a-z]*"));
        Optional<Text> script = arguments.stream()
                .skip(count)
                .findFirst()
                .flatMap(word -> isInline ? Optional.of(word) : read(word, state));
        if (script.isEmpty()) {
            return unseen(name, state);
        }
        // A login shell reads a profile, and bash reads the file that BASH_ENV names.
        if (options.stream().anyMatch(option -> option.matches("-[a-z]*[li][a-z]*|--login"))
                || state.variables.containsKey("BASH_ENV")) {
            child.forgetAll();
        }
        child.arguments = arguments.stream().skip(count + (isInline ? 2L : 1L)).toList();
        return interpreter.runScript(script.get(), child);
    }

    private List<State> withEnvironment(List<Text> arguments, State state) {
        int next = 0;
        for (; next < arguments.size(); next++) {
            Text word = arguments.get(next);
            int equals = word.toString().indexOf('=');
            if (word.toString().equals("-i")) {
                state.variables.clear();
                state.traits.removeAll(List.of(Trait.MAY_EXPORT_MORE, Trait.RAN_UNSEEN_TEXT));
                state.traits.add(Trait.HAS_OWN_ENVIRONMENT);
            } else if (word.toString().equals("-u")
                    && next + 1 < arguments.size()
                    && arguments.get(next + 1).isKnown()) {
                state.variables.put(arguments.get(++next).toString(), Variable.UNSET);
            } else if (equals > 0 && word.part(0, equals).toString().matches("\\w+")) {
                state.variables.put(
                        word.part(0, equals).toString(),
                        new Variable(List.of(word.from(equals + 1)), true, true, word.origin()));
            } else {
                break;
            }
        }
        return next == arguments.size() ? unknownResult(state) : run(arguments.subList(next, arguments.size()), state);
    }

    private List<State> other(String name, List<Text> arguments, State state) {
        Optional<Text> output = Utilities.outputOf(name, arguments, host);
        if (output.isPresent()) {
            interpreter.budget.charge(output.get().length());
            state.print(output.get());
            return List.of(state.with(name.equals("expr") ? Truth.UNKNOWN : Truth.YES));
        }
        if (name.endsWith(".sh") || name.startsWith("-") || !Text.of(name).isKnown()) {
            return unseen(name, state);
        }
        others.add(name);
        return unknownResult(state);
    }

    private List<State> unseen(String name, State state) {
        others.add(name);
        state.traits.add(Trait.RAN_UNSEEN_PROGRAM);
        return unknownResult(state);
    }

    private static List<State> unknownResult(State state) {
        state.print(Text.UNKNOWN);
        return List.of(state.with(Truth.UNKNOWN));
    }
}
