package io.etcdadmission.shell;

import io.etcdadmission.shell.State.Jump;
import io.etcdadmission.shell.Syntax.For;
import io.etcdadmission.shell.Syntax.While;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Follows one loop. If it is not known how often that runs, the variables that it changes become unknown. */
final class Loops {
    private static final int MOST_EXACT_ROUNDS = 100;
    private static final int MOST_ROUNDS_THAT_MAY_END = 2;

    private final Interpreter interpreter;
    private final List<State> ended = new ArrayList<>();

    Loops(Interpreter interpreter) {
        this.interpreter = interpreter;
    }

    List<State> repeat(While loop, State start) {
        return untilNothingIsNew(
                start,
                state -> interpreter.branch(loop.condition(), state, (next, holds) -> {
                    if (holds) {
                        return interpreter.run(loop.step(), goingOn(interpreter.run(loop.body(), next)));
                    }
                    // The loop has the status of its body, which is not kept.
                    ended.add(next.with(Truth.UNKNOWN));
                    return List.of();
                }));
    }

    List<State> forEach(For loop, State start) {
        List<Text> words = new Expander(interpreter, start).words(loop.words());
        if (words.stream().anyMatch(Text::hasUnknownPart)) {
            return untilNothingIsNew(start, state -> {
                ended.add(interpreter.copyOf(state).with(Truth.UNKNOWN));
                state.assign(loop.name(), Text.UNKNOWN);
                return interpreter.run(loop.body(), state);
            });
        }
        List<State> states = List.of(start.with(Truth.YES));
        for (Text word : words) {
            states.forEach(state -> state.assign(loop.name(), word));
            states = goingOn(interpreter.run(loop.body(), states));
        }
        ended.addAll(states);
        return ended;
    }

    /** Puts aside the states that leave the loop. */
    private List<State> goingOn(List<State> afterBody) {
        List<State> next = new ArrayList<>();
        for (State state : afterBody) {
            (state.jump == Jump.NONE || state.jump == Jump.CONTINUE ? next : ended).add(state);
            state.jump = state.jump == Jump.BREAK || state.jump == Jump.CONTINUE ? Jump.NONE : state.jump;
        }
        return next;
    }

    private List<State> untilNothingIsNew(State start, Function<State, List<State>> round) {
        Set<List<Object>> seen = new HashSet<>();
        List<State> states = List.of(start);
        State widest = null;
        for (int rounds = 0, mayHaveEnded = 0; !states.isEmpty(); rounds++) {
            if (mayHaveEnded >= MOST_ROUNDS_THAT_MAY_END
                    || rounds >= MOST_EXACT_ROUNDS
                    || states.size() > Interpreter.MOST_STATES) {
                widest = Stream.concat(Stream.ofNullable(widest), states.stream())
                        .reduce(State::or)
                        .orElseThrow();
                states = List.of(interpreter.copyOf(widest));
                mayHaveEnded = MOST_ROUNDS_THAT_MAY_END;
            }
            int endedBefore = ended.size();
            states = goingOn(states.stream()
                    .filter(state -> seen.add(interpreter.keyOf(state)))
                    .flatMap(state -> round.apply(state).stream())
                    .toList());
            mayHaveEnded += ended.size() > endedBefore ? 1 : 0;
        }
        return ended;
    }
}
