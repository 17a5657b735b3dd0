package io.etcdadmission.shell;

import static java.util.stream.Collectors.joining;

import io.etcdadmission.shell.State.Jump;
import io.etcdadmission.shell.State.Trait;
import io.etcdadmission.shell.Syntax.Assignment;
import io.etcdadmission.shell.Syntax.Declaration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** The commands that change the shell itself. */
record Builtins(Interpreter interpreter, State state) {
    private static final Map<Character, Trait> OPTIONS =
            Map.of('e', Trait.EXITS_ON_FAILURE, 'u', Trait.EXITS_ON_UNSET, 'a', Trait.EXPORTS_ALL);
    private static final Map<String, String> LONG_OPTIONS =
            Map.of("errexit", "e", "nounset", "u", "allexport", "a", "noexec", "n", "keyword", "k");

    /** Returns empty if the command is not built in. */
    Optional<List<State>> run(List<Text> words) {
        List<Text> arguments = words.subList(1, words.size());
        Text first = arguments.isEmpty() ? Text.EMPTY : arguments.get(0);
        String name = words.get(0).toString();
        switch (name) {
            case ":", "true", "trap", "umask", "ulimit" -> state.status = 0;
            case "false" -> state.status = 1;
            case "test", "[" -> {
                boolean isClosed = name.equals("test")
                        || words.get(words.size() - 1).toString().equals("]");
                Conditions conditions = new Conditions(interpreter.host, state);
                state.with(
                        isClosed
                                ? conditions.test(arguments.subList(0, arguments.size() - (name.equals("[") ? 1 : 0)))
                                : Truth.UNKNOWN);
            }
            case "exit", "return" -> {
                state.status =
                        arguments.isEmpty() ? state.status : NumberUtils.toInt(first.toString(), State.UNKNOWN_STATUS);
                state.jump = name.equals("exit") ? Jump.EXIT : Jump.RETURN;
            }
            case "break", "continue" -> {
                require(first.toString().matches("1?"), "it leaves several loops at once");
                state.status = 0;
                state.jump = name.equals("break") ? Jump.BREAK : Jump.CONTINUE;
            }
            case "set" -> set(arguments);
            case "shift" -> shift(arguments.isEmpty() ? 1 : NumberUtils.toInt(first.toString(), -1));
            case "unset" -> unset(arguments);
            case "cd", "pushd", "popd" ->
                state.with(Truth.UNKNOWN).folder =
                        name.equals("cd") && first.toString().startsWith("/") ? first : Text.UNKNOWN;
            case "read", "mapfile", "readarray", "getopts" -> forget(arguments);
            case "let" ->
                arguments.forEach(sum -> state.with(
                        Interpreter.isNotZero(Arithmetic.evaluate(sum.toString(), state, interpreter.budget))));
            case "wait" -> state.with(Truth.UNKNOWN);
            case "alias", "enable", "shopt", "builtin", "export", "local", "declare", "typeset", "readonly" ->
                require(false, "it changes how the shell reads commands");
            default -> {
                return name.equals("printf") && first.toString().equals("-v")
                        ? Optional.of(forget(arguments.subList(0, Math.min(2, arguments.size()))))
                        : runAnother(name, arguments);
            }
        }
        return Optional.of(List.of(state));
    }

    private Optional<List<State>> runAnother(String name, List<Text> arguments) {
        return Optional.ofNullable(
                switch (name) {
                    case "eval" ->
                        runHere(Optional.of(Text.join(arguments, " ")).filter(Builtins::isSafeToParse));
                    case ".", "source" -> source(arguments);
                    case "exec" -> exec(arguments);
                    case "command", "time" ->
                        interpreter.runProgram(
                                arguments.stream()
                                                .anyMatch(
                                                        word -> word.toString().matches("-[vV]"))
                                        ? List.of(Text.of("which"))
                                        : arguments,
                                state);
                    default -> null;
                });
    }

    /** An unknown part that stands within a flag is taken for its value, but one that starts a word may be any command. */
    private static boolean isSafeToParse(Text text) {
        return Stream.of(StringUtils.split(text.toString()))
                .findFirst()
                .filter(word -> word.indexOf(Text.ANY) >= 0 && !word.contains("="))
                .isEmpty();
    }

    private List<State> runHere(Optional<Text> script) {
        if (script.isEmpty()) {
            state.forgetAll();
            return List.of(state);
        }
        return interpreter.runScript(script.get(), state);
    }

    private List<State> source(List<Text> arguments) {
        require(arguments.size() == 1, "it passes arguments to a file that it includes");
        List<State> ends = runHere(Optional.of(arguments.get(0))
                .filter(path -> path.toString().contains("/"))
                .flatMap(path -> interpreter.programs.read(path, state)));
        ends.stream().filter(end -> end.jump == Jump.RETURN).forEach(end -> end.jump = Jump.NONE);
        return ends;
    }

    private List<State> exec(List<Text> command) {
        if (command.isEmpty()) {
            // What follows may print to another place.
            state.print(Text.UNKNOWN);
            return List.of(state);
        }
        List<State> ends = interpreter.runProgram(command, state);
        for (State end : ends) {
            end.traits.add(Trait.RAN_UNSEEN_PROGRAM);
            end.jump = Jump.EXIT;
        }
        return ends;
    }

    /** Sets the options at the start of a shell's arguments, or of those of {@code set}. Returns how many words they take. */
    static int setOptions(List<Text> arguments, State state) {
        int next = 0;
        while (next < arguments.size() && arguments.get(next).toString().matches("[-+][-a-zA-Z]*")) {
            String option = arguments.get(next++).toString();
            if (option.matches("--?")) {
                break;
            }
            String letters = option.startsWith("--") ? "" : option;
            if (letters.endsWith("o") && next < arguments.size()) {
                letters += LONG_OPTIONS.getOrDefault(arguments.get(next++).toString(), "");
            }
            require(!StringUtils.containsAny(letters, 'n', 'k', 's', 'O'), "it changes how the shell reads commands");
            letters.chars()
                    .mapToObj(letter -> OPTIONS.get((char) letter))
                    .filter(Objects::nonNull)
                    .forEach(trait -> state.set(trait, option.startsWith("-")));
        }
        return next;
    }

    private void set(List<Text> arguments) {
        int count = setOptions(arguments, state);
        if (count < arguments.size()
                || (count > 0 && arguments.get(count - 1).toString().equals("--"))) {
            state.arguments = List.copyOf(arguments.subList(count, arguments.size()));
        }
        state.status = 0;
    }

    private void shift(int count) {
        boolean isKnown = count >= 0
                && count <= state.arguments.size()
                && state.arguments.stream().limit(count).noneMatch(Text::isWhollyUnknown);
        state.arguments = isKnown ? state.arguments.subList(count, state.arguments.size()) : List.of(Text.UNKNOWN);
        state.with(isKnown ? Truth.YES : Truth.UNKNOWN);
    }

    private void unset(List<Text> names) {
        boolean areFunctions = names.stream().anyMatch(word -> word.toString().equals("-f"));
        for (Text name : names) {
            if (areFunctions) {
                state.functions.remove(name.toString());
            } else if (name.toString().matches("\\w+")) {
                state.variables.put(name.toString(), Variable.UNSET);
            } else if (!name.toString().startsWith("-")) {
                state.forgetAll();
            }
        }
        state.status = 0;
    }

    /** For a command that gives the variables among its arguments values that are not known. */
    private List<State> forget(List<Text> arguments) {
        arguments.stream()
                .filter(word -> word.toString().matches("[A-Za-z_]\\w*"))
                .forEach(name -> state.assign(name, List.of(Text.UNKNOWN)));
        if (arguments.stream().anyMatch(Text::isWhollyUnknown)) {
            state.forgetAll();
        }
        return List.of(state.with(Truth.UNKNOWN));
    }

    void declare(Declaration declaration, boolean isInFunction) {
        Expander expander = new Expander(interpreter, state);
        List<Text> words = expander.words(declaration.words());
        String options = words.stream()
                .map(Text::toString)
                .filter(word -> word.matches("[-+].*"))
                .collect(joining());
        require(options.matches("[-arxgp]*"), "it gives a variable an attribute that is not known");
        boolean exports = declaration.command().equals("export") || options.contains("x");
        boolean isLocal = isInFunction
                && !options.contains("g")
                && !List.of("export", "readonly").contains(declaration.command());
        // Every value is expanded before the first is assigned.
        Map<Text, Optional<List<Text>>> named = new LinkedHashMap<>();
        declaration
                .assignments()
                .forEach(assignment -> named.put(assignment.name(), Optional.of(valuesOf(assignment, expander))));
        for (Text word :
                words.stream().filter(word -> !word.toString().startsWith("-")).toList()) {
            int equals = word.toString().indexOf('=');
            Text name = equals < 0 ? word : word.part(0, equals);
            if (name.isKnown()) {
                named.putIfAbsent(name, equals < 0 ? Optional.empty() : Optional.of(List.of(word.from(equals + 1))));
            } else {
                state.forgetAll();
            }
        }
        named.forEach((name, values) -> {
            if (isLocal
                    && state.hidden.putIfAbsent(name.toString(), state.get(name.toString())) == null
                    && values.isEmpty()) {
                // A new local variable is unset in bash, and keeps the outer value in dash.
                state.assign(
                        name,
                        state.has(Trait.IS_BASH)
                                ? List.of()
                                : state.get(name.toString()).values());
            }
            values.ifPresent(all -> state.assign(name, all));
            if (exports) {
                state.variables.put(name.toString(), state.get(name.toString()).exported(true));
            }
        });
        state.status = 0;
    }

    /** What the variable holds after the assignment. */
    static List<Text> valuesOf(Assignment assignment, Expander expander) {
        List<Text> values = new ArrayList<>();
        if (assignment.appends()) {
            values.addAll(expander.state().get(assignment.name().toString()).values());
        }
        if (assignment.isArray()) {
            values.addAll(expander.words(assignment.values()));
        } else if (values.isEmpty()) {
            values.add(expander.text(assignment.values().get(0)));
        } else {
            values.set(0, values.get(0).plus(expander.text(assignment.values().get(0))));
        }
        expander.interpreter()
                .budget
                .charge(values.stream().mapToLong(value -> value.length() + 1L).sum());
        // dash takes += for the name of a command.
        return assignment.appends() && !expander.state().has(Trait.IS_BASH)
                ? List.of(Text.UNKNOWN)
                : List.copyOf(values);
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new Unfollowable(otherwise);
        }
    }
}
