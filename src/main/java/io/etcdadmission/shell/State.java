package io.etcdadmission.shell;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.etcdadmission.shell.Syntax.Node;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that one way through a script has done to its shell. */
final class State {
    static final int UNKNOWN_STATUS = -1;

    /** A status other than zero, whose number is not known. */
    static final int FAILED = -2;

    /** What the commands that follow are skipped for. */
    enum Jump {
        NONE,
        BREAK,
        CONTINUE,
        RETURN,
        EXIT
    }

    enum Trait {
        /** Shells differ on what {@code $?} is after a substitution in the same command. */
        HAS_SUBSTITUTED,
        IS_BASH,
        EXITS_ON_FAILURE,
        EXITS_ON_UNSET,
        EXPORTS_ALL,
        /** Text that is out of sight has been run in this shell, and may have set any variable or function. */
        RAN_UNSEEN_TEXT,
        MAY_EXPORT_MORE,
        /** The environment has been emptied, so it holds only what is listed here. */
        HAS_OWN_ENVIRONMENT,
        RAN_UNSEEN_PROGRAM,
        RAN_SERVER
    }

    // What the shell or the container's runtime sets by itself.
    private static final Pattern PRESET = Pattern.compile(
            "BASH.*|RANDOM|SRANDOM|SECONDS|EPOCH.*|LINENO|FUNCNAME|PIPESTATUS|OPT(?:ARG|IND)|REPLY|(?:OLD)?PWD|PPID|E?UID|GROUPS"
                    + "|HOME|PATH|USER|SHELL.*|SHLVL|TERM|HOSTNAME|HOSTTYPE|OSTYPE|MACHTYPE|PS[124]|_");

    Map<String, Variable> variables = new HashMap<>();

    /** The variables that the running function has hidden behind local ones. */
    Map<String, Variable> hidden = new HashMap<>();

    Map<String, Node> functions = new HashMap<>();
    List<Text> arguments = List.of();
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    Text folder = Text.UNKNOWN;

    /** What has been printed within a command substitution, or null outside one. */
    @Nullable
    Text output;

    int status;
    Jump jump = Jump.NONE;

    private final Predicate<String> mayBeInherited;

    State(Predicate<String> mayBeInherited) {
        this.mayBeInherited = mayBeInherited;
    }

    State copy() {
        State copy = new State(mayBeInherited);
        copy.variables.putAll(variables);
        copy.hidden.putAll(hidden);
        copy.functions.putAll(functions);
        copy.traits.addAll(traits);
        copy.arguments = arguments;
        copy.folder = folder;
        copy.output = output;
        copy.status = status;
        copy.jump = jump;
        return copy;
    }

    /** Equal for two states from which a script goes on alike. Functions are compared by identity, which is quick. */
    List<Object> key() {
        Map<String, Integer> definitions = new HashMap<>(Maps.transformValues(functions, System::identityHashCode));
        return Arrays.asList(
                Map.copyOf(variables),
                Map.copyOf(hidden),
                definitions,
                Set.copyOf(traits),
                arguments,
                folder,
                output,
                status,
                jump);
    }

    /** What is known of a shell that is in either this state or the other, which must have the same jump. */
    State or(State other) {
        if (!functions.equals(other.functions) || !hidden.keySet().equals(other.hidden.keySet())) {
            throw new Unfollowable("it has too many branches");
        }
        State both = copy();
        Sets.union(variables.keySet(), other.variables.keySet())
                .forEach(name -> both.variables.put(name, get(name).or(other.get(name))));
        other.hidden.forEach((name, variable) -> both.hidden.merge(name, variable, Variable::or));
        both.traits.addAll(other.traits);
        for (Trait certain : List.of(
                Trait.EXITS_ON_FAILURE,
                Trait.EXITS_ON_UNSET,
                Trait.EXPORTS_ALL,
                Trait.HAS_OWN_ENVIRONMENT,
                Trait.RAN_SERVER)) {
            both.set(certain, has(certain) && other.has(certain));
        }
        if (has(Trait.EXPORTS_ALL) != other.has(Trait.EXPORTS_ALL)) {
            both.traits.add(Trait.MAY_EXPORT_MORE);
        }
        both.arguments = arguments.equals(other.arguments) ? arguments : List.of(Text.UNKNOWN);
        both.folder = folder.equals(other.folder) ? folder : Text.UNKNOWN;
        both.output = Objects.equals(output, other.output) ? output : Text.UNKNOWN;
        both.status = status == other.status ? status : UNKNOWN_STATUS;
        return both;
    }

    boolean has(Trait trait) {
        return traits.contains(trait);
    }

    void set(Trait trait, boolean isOn) {
        traits.remove(trait);
        if (isOn) {
            traits.add(trait);
        }
    }

    Variable get(String name) {
        Variable variable = variables.get(name);
        if (variable != null) {
            return variable;
        }
        boolean mayBeSet = has(Trait.RAN_UNSEEN_TEXT)
                || PRESET.matcher(name).matches()
                || (!has(Trait.HAS_OWN_ENVIRONMENT) && mayBeInherited.test(name));
        return mayBeSet ? Variable.UNKNOWN : Variable.UNSET;
    }

    void assign(Text name, List<Text> values) {
        Variable old = get(name.toString());
        boolean isExported = old.isExported() || has(Trait.EXPORTS_ALL);
        variables.put(name.toString(), new Variable(values, isExported, true, name.origin()));
    }

    void assign(String name, Text value) {
        assign(Text.of(name), List.of(value));
    }

    /** Takes note of a file or a text that has been run in this shell, but cannot be seen. */
    void forgetAll() {
        variables.replaceAll(
                (name, variable) -> name.equals("IFS") ? variable : Variable.UNKNOWN.exported(variable.isExported()));
        traits.addAll(List.of(Trait.RAN_UNSEEN_TEXT, Trait.MAY_EXPORT_MORE, Trait.RAN_UNSEEN_PROGRAM));
        folder = Text.UNKNOWN;
        print(Text.UNKNOWN);
        status = UNKNOWN_STATUS;
    }

    void print(Text text) {
        output = output == null ? null : output.plus(text);
    }

    Truth succeeded() {
        return status == UNKNOWN_STATUS ? Truth.UNKNOWN : Truth.of(status == 0);
    }

    State with(Truth success) {
        status = success == Truth.UNKNOWN ? UNKNOWN_STATUS : success == Truth.YES ? 0 : 1;
        return this;
    }

    void abort() {
        status = FAILED;
        jump = Jump.EXIT;
    }

    /** The state of a shell that this one starts, which gets only the exported variables. */
    State child(boolean isBash) {
        State child = copy();
        child.variables.values().removeIf(variable -> !variable.isExported());
        child.variables.replaceAll((name, variable) -> variable.values().size() > 1 ? Variable.UNKNOWN : variable);
        child.variables.put("IFS", new Variable(List.of(Text.of(" \t\n")), false, true, Text.NOWHERE));
        child.hidden.clear();
        child.functions.clear();
        child.traits.removeAll(List.of(Trait.EXITS_ON_FAILURE, Trait.EXITS_ON_UNSET, Trait.EXPORTS_ALL));
        child.set(Trait.IS_BASH, isBash);
        child.status = 0;
        return child;
    }

    /** This state after a subshell or a program has ended in the other. */
    State after(State ended) {
        State next = copy();
        next.status = ended.status;
        next.output = output == null ? null : ended.output;
        Stream.of(Trait.RAN_UNSEEN_PROGRAM, Trait.RAN_SERVER).filter(ended::has).forEach(next.traits::add);
        return next;
    }
}
