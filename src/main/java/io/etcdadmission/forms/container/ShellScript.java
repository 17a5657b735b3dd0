package io.etcdadmission.forms.container;

import io.etcdadmission.shell.Shell;
import io.etcdadmission.text.PathText;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Tells whether a shell script starts an etcd server. It only looks at the words, so it also answers for a script that cannot be followed. */
public final class ShellScript {
    private static final Set<String> WRAPPERS =
            Set.of("tini", "dumb-init", "env", "nice", "ionice", "nohup", "setsid", "busybox", "taskset");
    private static final Set<String> WRAPPERS_WITH_A_USER = Set.of("gosu", "su-exec");
    private static final Set<String> KEYWORDS =
            Set.of("exec", "eval", "time", "if", "then", "elif", "else", "do", "while", "until", "!", "{");
    private static final Set<String> OTHER_JOBS = Set.of("grpc-proxy", "gateway");
    private static final Pattern PRINTS_AND_EXITS = Pattern.compile("--?(?:h|help|version(?:=true)?)");
    private static final Pattern OPTION_OR_ASSIGNMENT = Pattern.compile("(?s)-.*|\\d++|\\w++=.*");
    // Each may hold spaces, and yet is part of one word.
    private static final Pattern SUBSTITUTION = Pattern.compile("\\$\\(\\(?[^()]*+\\)\\)?|`[^`]*+`");
    private static final Pattern QUOTED_VALUE = Pattern.compile("=(?:\"[^\"]*+\"|'[^']*+')");
    private static final Pattern COMMENT = Pattern.compile("(?:^|\\s)#.*");
    private static final Pattern STATEMENT_END = Pattern.compile("[;&|()]");
    private static final Pattern LISTENER =
            Pattern.compile("--listen-(?:client|peer)-urls[= ]++[\"']?(?:https?:|unix|\\$|\\{\\{)");
    private static final int DEEPEST_SUBSTITUTION = 4;

    private ShellScript() {}

    /** Whether etcd stands where a program would, or something gets a flag that only an etcd server has. */
    public static boolean startsEtcd(String script) {
        return LISTENER.matcher(script).find()
                || script.replace("\\\r\n", " ")
                        .replace("\\\n", " ")
                        .lines()
                        .filter(line -> line.contains("etcd"))
                        .flatMap(line -> STATEMENT_END.splitAsStream(simplified(line)))
                        .anyMatch(statement -> callsEtcd(List.of(StringUtils.split(statement))));
    }

    /** Whether a command line that no shell splits starts etcd through a wrapper or a script. */
    static boolean startsEtcd(List<String> words) {
        // Here a word with a space in it is a script or a value, and the first word is never an option.
        boolean isCall = !words.isEmpty()
                && !words.get(0).startsWith("-")
                && callsEtcd(words.stream()
                        .map(word -> word.contains(" ") && !word.matches("(?s)(?:-|\\w++=).*") ? "" : word)
                        .toList());
        return isCall
                || LISTENER.matcher(String.join(" ", words)).find()
                || words.stream().dropWhile(word -> !Shell.isShell(word)).anyMatch(ShellScript::startsEtcd);
    }

    private static String simplified(String line) {
        String simple = line;
        for (int depth = 0; depth < DEEPEST_SUBSTITUTION; depth++) {
            simple = SUBSTITUTION.matcher(simple).replaceAll("x");
        }
        simple = QUOTED_VALUE.matcher(simple).replaceAll("=x");
        return StringUtils.replaceChars(COMMENT.matcher(simple).replaceFirst(""), "\"'", "");
    }

    private static boolean callsEtcd(List<String> words) {
        for (int i = 0; i < words.size(); i++) {
            String word = words.get(i);
            String program = PathText.nameOf(word);
            if (WRAPPERS_WITH_A_USER.contains(program)) {
                i++;
            } else if (!KEYWORDS.contains(word)
                    && !WRAPPERS.contains(program)
                    && !Shell.isShell(program)
                    && !OPTION_OR_ASSIGNMENT.matcher(word).matches()) {
                List<String> arguments = words.subList(i + 1, words.size());
                // etcd takes no plain word, so this would be prose, as in a here-document.
                boolean isProse = !arguments.isEmpty() && arguments.get(0).matches("[a-z]{2,}\\p{Punct}?");
                return program.equals("etcd") && !isProse && serves(arguments);
            }
        }
        return false;
    }

    /** Whether etcd runs as a server with these arguments. */
    static boolean serves(List<String> arguments) {
        return arguments.isEmpty()
                || (!OTHER_JOBS.contains(arguments.get(0))
                        && arguments.stream().noneMatch(PRINTS_AND_EXITS.asMatchPredicate()));
    }
}
