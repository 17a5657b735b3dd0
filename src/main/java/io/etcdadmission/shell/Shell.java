package io.etcdadmission.shell;

import io.etcdadmission.text.PathText;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Follows command lines through wrappers, shells and scripts. All that one instance follows shares one limit on the work. */
public final class Shell {
    /**
     * What a command line may do.
     *
     * @param launches each way in which it may start the server
     * @param mayEndOtherwise whether a program that is out of sight may start the server in yet another way
     * @param programs the names of the other programs that it may run
     * @param strayFlags the flags that stand where a command should
     */
    public record Outcome(List<Launch> launches, boolean mayEndOtherwise, Set<String> programs, Set<Text> strayFlags) {}

    private final Budget budget = new Budget();

    public static boolean isShell(String program) {
        return Programs.SHELLS.contains(PathText.nameOf(program));
    }

    /** Fails with {@link Unfollowable}. The folder is the one that the command starts in, and may be unknown. */
    public Outcome follow(List<Text> command, Map<String, Text> environment, Text folder, Host host) {
        State start = new State(host::mayHaveVariable);
        start.folder = folder;
        environment.forEach(
                (name, value) -> start.variables.put(name, new Variable(List.of(value), true, true, Text.NOWHERE)));
        Interpreter interpreter = new Interpreter(host, budget);
        boolean mayEndOtherwise = interpreter.programs.run(command, start).stream()
                .anyMatch(end -> end.has(State.Trait.RAN_UNSEEN_PROGRAM) && !end.has(State.Trait.RAN_SERVER));
        return new Outcome(
                List.copyOf(interpreter.programs.launches),
                mayEndOtherwise,
                interpreter.programs.others,
                interpreter.strayFlags);
    }
}
