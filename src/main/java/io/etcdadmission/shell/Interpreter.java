package io.etcdadmission.shell;

import static java.util.Objects.requireNonNullElse;

import io.etcdadmission.shell.State.Jump;
import io.etcdadmission.shell.State.Trait;
import io.etcdadmission.shell.Syntax.AndOr;
import io.etcdadmission.shell.Syntax.Assignment;
import io.etcdadmission.shell.Syntax.Calculation;
import io.etcdadmission.shell.Syntax.Call;
import io.etcdadmission.shell.Syntax.Case;
import io.etcdadmission.shell.Syntax.Choice;
import io.etcdadmission.shell.Syntax.Comparison;
import io.etcdadmission.shell.Syntax.Concurrent;
import io.etcdadmission.shell.Syntax.Declaration;
import io.etcdadmission.shell.Syntax.Definition;
import io.etcdadmission.shell.Syntax.For;
import io.etcdadmission.shell.Syntax.If;
import io.etcdadmission.shell.Syntax.Node;
import io.etcdadmission.shell.Syntax.Not;
import io.etcdadmission.shell.Syntax.Redirected;
import io.etcdadmission.shell.Syntax.Sequence;
import io.etcdadmission.shell.Syntax.Subshell;
import io.etcdadmission.shell.Syntax.While;
import io.etcdadmission.shell.Syntax.Word;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Follows every way through a script. A condition that is not known splits a state in two, and states that have become
 * too many are merged, which makes the variables that they differ in unknown. Running a command may change its state.
 */
final class Interpreter {
    static final int MOST_STATES = 12;

    final Host host;
    final Budget budget;
    final Programs programs;
    final Set<Text> strayFlags = new LinkedHashSet<>();

    // set -e does not hold within a condition.
    private int conditionDepth;
    private int functionDepth;

    Interpreter(Host host, Budget budget) {
        this.host = host;
        this.budget = budget;
        programs = new Programs(this, host);
    }

    List<State> runScript(Text script, State state) {
        return run(Parser.parse(script, budget, strayFlags::add), state);
    }

    /** Runs a program in a process of its own. */
    List<State> runProgram(List<Text> words, State state) {
        int outer = conditionDepth;
        conditionDepth = 0;
        List<State> ends = programs.run(words, copyOf(state));
        conditionDepth = outer;
        return ends.stream().map(state::after).toList();
    }

    /** Runs the command of a substitution, which leaves its status in the state. */
    Text outputOf(Node command, State state) {
        State inner = copyOf(state);
        inner.output = Text.EMPTY;
        inner.set(Trait.EXITS_ON_FAILURE, state.has(Trait.EXITS_ON_FAILURE) && !state.has(Trait.IS_BASH));
        List<State> ends = run(command, inner);
        state.status = ends.stream().map(end -> end.status).distinct().count() == 1
                ? ends.get(0).status
                : State.UNKNOWN_STATUS;
        List<Text> outputs = ends.stream()
                .map(end -> requireNonNullElse(end.output, Text.UNKNOWN))
                .distinct()
                .toList();
        return outputs.size() == 1
                ? outputs.get(0)
                        .part(
                                0,
                                StringUtils.stripEnd(outputs.get(0).toString(), "\n")
                                        .length())
                : Text.UNKNOWN;
    }

    State copyOf(State state) {
        budget.charge(4L * state.variables.size());
        return state.copy();
    }

    List<State> run(Node node, State state) {
        return state.jump == Jump.NONE ? budget.deeper(() -> fewest(step(node, state))) : List.of(state);
    }

    List<State> run(Node node, List<State> states) {
        return fewest(
                states.stream().flatMap(state -> run(node, state).stream()).toList());
    }

    private List<State> fewest(List<State> states) {
        if (states.size() <= 1) {
            return states;
        }
        Map<List<Object>, State> distinct = new LinkedHashMap<>();
        states.forEach(state -> distinct.putIfAbsent(keyOf(state), state));
        if (distinct.size() <= MOST_STATES) {
            return List.copyOf(distinct.values());
        }
        Map<Jump, State> merged = new EnumMap<>(Jump.class);
        distinct.values().forEach(state -> merged.merge(state.jump, state, State::or));
        return List.copyOf(merged.values());
    }

    /** Of a shell that has exited, only what its parent gets matters. */
    List<Object> keyOf(State state) {
        budget.charge(4L * state.variables.size());
        if (state.jump == Jump.EXIT) {
            state.variables.clear();
            state.hidden.clear();
            state.functions.clear();
        }
        return state.key();
    }

    private List<State> step(Node node, State state) {
        state.set(Trait.HAS_SUBSTITUTED, false);
        if (node instanceof Sequence sequence) {
            List<State> states = List.of(sequence.commands().isEmpty() ? state.with(Truth.YES) : state);
            for (Node command : sequence.commands()) {
                states = run(command, states);
            }
            return states;
        }
        if (node instanceof AndOr both) {
            return branch(
                    both.left(),
                    state,
                    (next, holds) -> holds == both.isAnd() ? run(both.right(), next) : List.of(next));
        }
        if (node instanceof Not not) {
            return branch(not.command(), state, (next, holds) -> List.of(next.with(Truth.of(!holds))));
        }
        if (node instanceof If choice) {
            return branch(
                    choice.condition(), state, (next, holds) -> run(holds ? choice.then() : choice.otherwise(), next));
        }
        if (node instanceof While loop) {
            return new Loops(this).repeat(loop, state);
        }
        if (node instanceof For loop) {
            return new Loops(this).forEach(loop, state);
        }
        if (node instanceof Case cases) {
            return choose(cases, state);
        }
        if (node instanceof Redirected redirected) {
            return redirect(redirected, state);
        }
        if (node instanceof Definition definition) {
            state.functions.put(definition.name(), definition.body());
            return List.of(state.with(Truth.YES));
        }
        List<State> ends = command(node, state);
        ends.stream()
                .filter(end -> end.has(Trait.EXITS_ON_FAILURE)
                        && conditionDepth == 0
                        && end.jump == Jump.NONE
                        && end.succeeded() == Truth.NO)
                .forEach(end -> end.jump = Jump.EXIT);
        return ends;
    }

    /** Goes on from each way in which the condition can end, with whether it has held. */
    List<State> branch(Node condition, State state, BiFunction<State, Boolean, List<State>> rest) {
        conditionDepth++;
        List<State> tested = run(condition, state);
        conditionDepth--;
        List<State> ends = new ArrayList<>();
        for (State next : tested) {
            if (next.jump != Jump.NONE) {
                ends.add(next);
            } else if (next.succeeded() == Truth.UNKNOWN) {
                ends.addAll(rest.apply(copyOf(next).with(Truth.YES), true));
                next.status = State.FAILED;
                ends.addAll(rest.apply(next, false));
            } else {
                ends.addAll(rest.apply(next, next.status == 0));
            }
        }
        return ends;
    }

    private List<State> choose(Case cases, State state) {
        Expander expander = new Expander(this, state);
        Text subject = expander.text(cases.subject());
        List<State> ends = new ArrayList<>();
        for (Choice choice : cases.choices()) {
            Truth matches = choice.patterns().stream()
                    .map(pattern -> Conditions.matches(subject, pattern, expander))
                    .reduce(Truth.NO, Truth::or);
            if (matches != Truth.NO) {
                ends.addAll(run(choice.body(), copyOf(state)));
            }
            if (matches == Truth.YES) {
                return ends;
            }
        }
        ends.add(state.with(Truth.YES));
        return ends;
    }

    private List<State> redirect(Redirected redirected, State state) {
        Text before = state.output;
        List<State> ends = run(redirected.command(), state);
        for (State end : ends) {
            end.output = redirected.hidesOutput()
                            && !(redirected.command() instanceof Call call
                                    && call.words().size() == 1
                                    && call.words().get(0).plain().equals("exec"))
                    ? before
                    : end.output;
            if (redirected.mayFail() && end.status == 0 && end.jump == Jump.NONE) {
                end.with(Truth.UNKNOWN);
            }
        }
        return ends;
    }

    private List<State> command(Node node, State state) {
        Expander expander = new Expander(this, state);
        if (node instanceof Call call) {
            return call(call, state);
        }
        if (node instanceof Subshell subshell) {
            return run(subshell.body(), copyOf(state)).stream()
                    .map(state::after)
                    .toList();
        }
        if (node instanceof Concurrent all) {
            State next = state;
            for (Node command : all.commands()) {
                for (State end : run(command, copyOf(state))) {
                    next = next.after(end);
                }
            }
            next.output = state.output == null ? null : state.output.plus(Text.UNKNOWN);
            return List.of(next.with(Truth.UNKNOWN));
        }
        if (node instanceof Declaration declaration) {
            new Builtins(this, state).declare(declaration, functionDepth > 0);
            return List.of(state);
        }
        if (node instanceof Comparison comparison) {
            return List.of(state.with(new Conditions(host, state).comparison(comparison.words(), expander)));
        }
        if (!state.has(Trait.IS_BASH)) {
            throw new Unfollowable("it calculates in double brackets, which only bash does");
        }
        return List.of(state.with(isNotZero(expander.number(((Calculation) node).expression()))));
    }

    static Truth isNotZero(Text number) {
        return number.isKnown() ? Truth.of(!number.toString().equals("0")) : Truth.UNKNOWN;
    }

    private List<State> call(Call call, State state) {
        Expander expander = new Expander(this, state);
        List<Text> words = expander.words(call.words());
        Map<String, Variable> replaced = new HashMap<>();
        for (Assignment assignment : call.assignments()) {
            String name = assignment.name().toString();
            replaced.putIfAbsent(name, state.get(name));
            state.assign(assignment.name(), Builtins.valuesOf(assignment, expander));
            if (!words.isEmpty()) {
                state.variables.put(name, state.get(name).exported(true));
            }
        }
        if (state.jump != Jump.NONE) {
            return List.of(state);
        }
        if (words.isEmpty()) {
            return List.of(hasSubstitution(call) ? state : state.with(Truth.YES));
        }
        List<State> ends = invoke(words, state);
        // Shells differ on whether assignments outlast these commands.
        boolean mayLast = List.of(":", ".", "eval", "set", "shift", "trap")
                .contains(words.get(0).toString());
        ends.forEach(end ->
                replaced.forEach((name, old) -> end.variables.put(name, mayLast ? old.or(end.get(name)) : old)));
        return ends;
    }

    private static boolean hasSubstitution(Call call) {
        return Stream.concat(
                        call.words().stream(),
                        call.assignments().stream().flatMap(assignment -> assignment.values().stream()))
                .map(Word::parts)
                .flatMap(List::stream)
                .anyMatch(Syntax.Output.class::isInstance);
    }

    private List<State> invoke(List<Text> words, State state) {
        Node function = state.functions.get(words.get(0).toString());
        if (function != null) {
            return callFunction(function, words.subList(1, words.size()), state);
        }
        return new Builtins(this, state).run(words).orElseGet(() -> {
            List<State> ends = runProgram(words, state);
            // It may be a function from a file that was not seen.
            ends.stream()
                    .filter(end -> end.has(Trait.RAN_UNSEEN_TEXT)
                            && end.succeeded() == Truth.UNKNOWN
                            && !words.get(0).toString().contains("/"))
                    .forEach(State::forgetAll);
            return ends;
        });
    }

    private List<State> callFunction(Node body, List<Text> arguments, State state) {
        List<Text> outerArguments = state.arguments;
        Map<String, Variable> outerHidden = state.hidden;
        state.arguments = List.copyOf(arguments);
        state.hidden = new HashMap<>();
        functionDepth++;
        List<State> ends = run(body, state);
        functionDepth--;
        for (State end : ends) {
            end.variables.putAll(end.hidden);
            end.hidden = new HashMap<>(outerHidden);
            end.arguments = outerArguments;
            end.jump = end.jump == Jump.EXIT ? Jump.EXIT : Jump.NONE;
        }
        return ends;
    }
}
