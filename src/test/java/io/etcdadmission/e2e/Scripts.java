package io.etcdadmission.e2e;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Makes up shell scripts that start etcd, from the constructs that real ones use. */
final class Scripts {
    static final Map<String, String> ENVIRONMENT = Map.of(
            "POD",
            "db-2",
            "HOSTNAME",
            "db-2",
            "SIZE",
            "3",
            "EMPTY",
            "",
            "FLAGS",
            "--a=1  --b=2",
            "ETCD_NAME",
            "from-env");

    private static final List<String> NAMES =
            List.of("A", "B", "POD", "EMPTY", "UNSET", "SIZE", "FLAGS", "ETCD_NAME", "ETCD_X");
    private static final List<String> ASSIGNED = List.of("A", "B", "FLAGS", "ETCD_NAME", "ETCD_X");

    private final Random random;
    private final boolean isForBash;

    Scripts(long seed, boolean isForBash) {
        random = new Random(seed);
        this.isForBash = isForBash;
    }

    String script() {
        return any("", "set -e\n", "set -eu\n", "#!/bin/sh\n", "set -a\n")
                + statements(1 + random.nextInt(5), 0)
                + start(0)
                + any("", "\n");
    }

    private String any(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private String one(List<Supplier<String>> choices) {
        return choices.get(random.nextInt(choices.size())).get();
    }

    private String name() {
        return NAMES.get(random.nextInt(NAMES.size()));
    }

    private String assigned() {
        return ASSIGNED.get(random.nextInt(ASSIGNED.size()));
    }

    private String plain() {
        return any("x", "db-0.db", "http://h:2380", "7", "a,b,", "/var/lib/etcd", "a=b");
    }

    private String number() {
        return one(List.of(() -> any("0", "1", "2", "10", "1024"), () -> any("SIZE", "$SIZE", "${POD##*-}")));
    }

    private String expansion(int depth) {
        List<Supplier<String>> choices = new ArrayList<>(List.of(
                () -> "${" + name() + "}",
                () -> "$" + name() + any("-", ".", "/"),
                () -> "${" + name() + any(":-", "-", ":+", "+")
                        + (depth > 1 ? plain() : word(depth + 1).replace("'", "")) + "}",
                () -> "${" + assigned() + any(":=", "=") + plain() + "}",
                () -> "${" + name() + any("#", "##", "%", "%%") + any("*-", "-*", ",", "*/", "?", "[a-d]*", "db") + "}",
                () -> "${#" + name() + "}",
                () -> "$((" + number() + any(" + ", "*", " - ", " < ", " == ", " << ") + any("1", "2", "(1+SIZE)")
                        + any("", " % 3", " / 2") + "))",
                () -> "$(" + any("echo ", "printf %s ", "echo -n ") + (depth > 1 ? plain() : word(depth + 1)) + ")",
                () -> any("$(uname)", "`uname`", "$(uname | tr A-Z a-z)", "`echo q`"),
                () -> any("$1", "$#", "$*", "$@", "$?")));
        if (isForBash) {
            choices.add(() -> "${" + name() + any("/-/_", "//,/ ", ":1", ":0:2", "^^", ": -1") + "}");
        }
        return one(choices);
    }

    private String word(int depth) {
        return IntStream.rangeClosed(0, random.nextInt(2))
                .mapToObj(i -> one(List.of(
                        this::plain,
                        this::plain,
                        () -> expansion(depth),
                        () -> expansion(depth),
                        () -> "\"" + any("", "a b", "\\$", "\\\"", "\\x") + expansion(depth) + "\"",
                        () -> any("'$A b'", "''", "\\ ", "\\$", "'\"'"))))
                .collect(joining());
    }

    private String condition() {
        return one(List.of(
                () -> "[ " + any("-z", "-n") + " \"${" + name() + ":-}\" ]",
                () -> "[ \"${" + name() + "-}\" " + any("=", "!=") + " " + any("x", "db-2", "\"\"", "7") + " ]",
                () -> "test $((" + number() + ")) " + any("-eq", "-lt", "-ge") + " 2",
                () -> any(
                        "true",
                        "false",
                        "! true",
                        "[ -e /nowhere ]",
                        "[ -d / ]",
                        "uname >/dev/null",
                        "grep -q x /dev/null"),
                () -> isForBash
                        ? "[[ ${POD} == " + any("db-*", "*-0", "\"db-*\"") + any("", " && -n $SIZE", " || -z $SIZE")
                                + " ]]"
                        : "true && false"));
    }

    private String statements(int count, int depth) {
        return IntStream.range(0, count)
                .mapToObj(i -> statement(depth) + any("\n", "\n", "; ", " # etcd --no\n"))
                .collect(joining());
    }

    private String statement(int depth) {
        List<Supplier<String>> choices = new ArrayList<>(List.of(
                () -> assigned() + "=" + word(0),
                () -> assigned() + "=" + word(0),
                () -> "export " + assigned() + any("", "=\"" + expansion(1) + "\""),
                () -> "unset " + assigned(),
                () -> "set -- " + word(0) + " " + word(0),
                () -> "echo " + word(0) + " >&2",
                () -> condition() + any(" && ", " || ") + assigned() + "=" + word(0)));
        if (depth < 2) {
            choices.addAll(List.of(
                    () -> "if " + condition() + "; then " + statements(1, depth + 1)
                            + any("", "else " + statements(1, depth + 1)) + "fi",
                    () -> "for i in " + any("0 1 2", "$(seq 0 $((SIZE - 1)))", "$FLAGS") + "; do A=\"${A:-}${A:+,}m$i="
                            + plain() + "\"; " + any("", condition() + " && continue; ", "break; ")
                            + statements(random.nextInt(2), depth + 1) + "done",
                    () -> "i=0; while [ $i -lt $SIZE ]; do B=\"${B-}$i\"; i=$((i + 1)); done",
                    () -> "case " + word(1) + " in " + any("x|7", "db-*", "''") + ") "
                            + statements(1, depth + 1).replaceFirst("; $", "") + ";; *) A=other;; esac",
                    () -> "f" + depth + "() { " + any("", "local A=inner; ") + statements(1, depth + 1)
                            + "echo \"${1-}\"; }; "
                            + any("B=$(f" + depth + " p)", "f" + depth + " " + word(1) + " >&2"),
                    () -> "(" + " " + statements(1, depth + 1) + ")"));
        }
        if (isForBash) {
            choices.add(() -> "L=(--l=1 \"--m=" + expansion(1) + "\"); L+=(--n); set -- \"${L[@]}\"");
        }
        return one(choices);
    }

    private String start(int depth) {
        Supplier<String> flags = () -> IntStream.rangeClosed(0, random.nextInt(4))
                .mapToObj(i -> one(List.of(
                        () -> "--f" + i + "=" + word(0),
                        () -> "--g " + word(0),
                        () -> any("$FLAGS", "\"$@\"", "${A:-}"))))
                .collect(joining(any(" ", " \\\n  ")));
        Supplier<String> call = () ->
                any("", "", "ETCD_X=" + word(1) + " ") + any("exec ", "", "exec env ETCD_Y=1 ") + "etcd " + flags.get();
        return depth > 1
                ? call.get()
                : one(List.of(
                        call,
                        call,
                        call,
                        () -> "if " + condition() + "; then\n" + start(depth + 1) + "\nelse\n" + start(depth + 1)
                                + "\nfi",
                        () -> "case $POD in\n*-0) " + start(depth + 1) + " ;;\n*) " + start(depth + 1) + " ;;\nesac",
                        () -> "run() {\n" + start(depth + 1) + "\n}\nrun --r " + word(1),
                        () -> "C=\"etcd --c=" + plain() + " $FLAGS\"\n"
                                + any("exec $C", "eval \"$C\"", "exec sh -c \"$C\"")));
    }
}
