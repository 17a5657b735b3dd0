package io.etcdadmission.report;

import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Prints one line per remark. Like a compiler error, it starts with file and line, so editors can jump there. */
record TextFormat(PrintWriter out, boolean hasColour) implements Format<Result, Summary> {
    @Override
    public void write(Result result) {
        result.reading()
                .inWords(result.form())
                .forEach(line ->
                        out.println(result.place() + ": " + (result.unread().isPresent() ? "unread" : "read") + ": "
                                + (result.title().isEmpty() ? "" : result.title() + ": ") + line));
        for (Remark remark : result.remarks()) {
            String place = remark.place() == null ? result.form().linePrefix() : remark.place() + ": ";
            out.println(place + label(remark.level()) + ": " + result.describe(remark));
            Fix fix = remark.fix();
            if (fix != null && !fix.command().isEmpty()) {
                fix.repair().effect().ifPresent(effect -> out.println("  # This " + effect + "."));
                out.println("  " + fix.command());
            }
        }
    }

    @Override
    public void finish(Summary summary, List<Failure> failures) {
        summary.remarks.forEach(remark -> out.println((remark.place() == null ? "" : remark.place() + ": ")
                + label(remark.level()) + ": " + remark.message()));
        if (!summary.etcds.isEmpty()) {
            printTable(Stream.concat(
                            Stream.of(List.of("ETCD", "FORM", "RELEASE", "UP", "DATABASE", "VERDICT")),
                            summary.etcds.stream())
                    .toList());
        }
        out.println(styled("1", summary.inWords(failures)));
        if (!summary.byRule().isEmpty()) {
            int width = summary.byRule().stream()
                    .mapToInt(count -> count.rule().length())
                    .max()
                    .orElseThrow();
            String row = "%-" + width + "s  %6s  %6s%n";
            out.printf("%n" + row, "RULE", "DENIED", "WARNED");
            summary.byRule().forEach(count -> out.printf(row, count.rule(), count.denied(), count.warned()));
        }
    }

    private void printTable(List<List<String>> rows) {
        String layout = IntStream.range(0, rows.get(0).size())
                .mapToObj(column -> "%-"
                        + rows.stream()
                                .mapToInt(row -> row.get(column).length())
                                .max()
                                .orElseThrow() + "s")
                .collect(joining("  "));
        rows.forEach(row -> out.println(layout.formatted(row.toArray()).stripTrailing()));
    }

    String label(Remark.Level level) {
        return styled(level.called("1;31", "1;33", "1;36"), level.toString());
    }

    private String styled(String codes, String text) {
        return hasColour ? "\033[" + codes + "m" + text + "\033[0m" : text;
    }
}
