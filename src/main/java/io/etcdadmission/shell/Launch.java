package io.etcdadmission.shell;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * One start of the server.
 *
 * @param words its name and its arguments
 * @param mayHaveMoreVariables whether the script may export others than these
 * @param folder the one that it starts in
 */
public record Launch(List<Text> words, Map<String, Export> variables, boolean mayHaveMoreVariables, Text folder) {
    /**
     * A variable's value.
     *
     * @param origin where the script assigns it, or {@link Text#NOWHERE}
     */
    public record Export(Text value, int origin) {}

    static Launch of(List<Text> words, State state) {
        Map<String, Export> variables = new TreeMap<>();
        boolean mayHaveMore = state.has(State.Trait.MAY_EXPORT_MORE);
        for (Map.Entry<String, Variable> entry : state.variables.entrySet()) {
            Variable variable = entry.getValue();
            if (variable.isExported()
                    && variable.isCertain()
                    && variable.values().size() == 1) {
                variables.put(entry.getKey(), new Export(variable.value(), variable.origin()));
            } else if (variable.isExported() && !variable.values().isEmpty()) {
                mayHaveMore = true;
            }
        }
        return new Launch(List.copyOf(words), variables, mayHaveMore, state.folder);
    }
}
