package io.etcdadmission.report;

import static java.util.stream.Collectors.joining;

import io.etcdadmission.text.UserText;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.commons.text.translate.CharSequenceTranslator;
import org.apache.commons.text.translate.NumericEntityEscaper;
import org.jspecify.annotations.Nullable;

/** JUnit's XML, with one test case for each object. It starts with the counts, so the cases are kept until the end. */
final class JunitFormat implements Format<Result, Summary> {

    private static final String TOOL = "etcd-admission";

    // ASCII, which no shell's pipe can garble.
    private static final CharSequenceTranslator ESCAPER =
            StringEscapeUtils.ESCAPE_XML10.with(NumericEntityEscaper.above('~'));

    private record Line(String rule, String text, boolean alwaysFails, boolean failsAsWarning) {

        static Line of(Remark remark, String message) {
            String place = remark.place() == null ? "" : remark.place() + ": ";
            return new Line(
                    remark.ruleOrNotice(),
                    place + remark.level() + ": " + message,
                    remark.fails(false),
                    remark.fails(true));
        }
    }

    private record Case(String group, String name, List<Line> lines) {}

    private final PrintWriter out;
    private final List<Case> cases = new ArrayList<>();

    JunitFormat(PrintWriter out) {
        this.out = out;
    }

    @Override
    public void write(Result result) {
        Place place = result.place();
        cases.add(new Case(
                place == null ? "cluster" : place.file(),
                (result.form().kind().name() + " " + result.title()).strip(),
                result.remarks().stream()
                        .map(remark -> Line.of(remark, result.describe(remark)))
                        .toList()));
    }

    @Override
    public void finish(Summary summary, List<Failure> failures) {
        summary.remarks.forEach(remark -> cases.add(
                new Case(groupOf(remark.place()), remark.message(), List.of(Line.of(remark, remark.message())))));
        Predicate<Line> fails = summary.failsOnWarning ? Line::failsAsWarning : Line::alwaysFails;
        String counts = "name=\"%s\" tests=\"%s\" failures=\"%s\" errors=\"%s\" time=\"0\""
                .formatted(
                        TOOL,
                        cases.size() + failures.size(),
                        cases.stream()
                                .filter(one -> one.lines.stream().anyMatch(fails))
                                .count(),
                        failures.size());
        out.println("<?xml version=\"1.0\" encoding=\"UTF-8\"?>");
        out.println("<testsuites " + counts + ">");
        out.println("  <testsuite " + counts + " skipped=\"0\">");
        for (Case one : cases) {
            List<Line> failing = one.lines.stream().filter(fails).toList();
            List<Line> others = one.lines.stream().filter(fails.negate()).toList();
            openCase(one.group, one.name);
            if (!failing.isEmpty()) {
                out.printf(
                        "      <failure type=\"%s\" message=\"%s\">%s</failure>%n",
                        escaped(failing.get(0).rule), escaped(failing.get(0).text), textOf(failing));
            }
            if (!others.isEmpty()) {
                out.printf("      <system-out>%s</system-out>%n", textOf(others));
            }
            out.println("    </testcase>");
        }
        for (Failure failure : failures) {
            openCase(groupOf(failure.place()), failure.toString());
            out.printf(
                    "      <error type=\"not-judged\" message=\"%s\">%s</error>%n",
                    escaped(failure.message()), escaped(failure.toString()));
            out.println("    </testcase>");
        }
        out.println("  </testsuite>");
        out.println("</testsuites>");
    }

    private void openCase(String group, String name) {
        out.printf("    <testcase classname=\"%s\" name=\"%s\" time=\"0\">%n", escaped(group), escaped(name));
    }

    private static String groupOf(@Nullable Place place) {
        return place == null ? TOOL : place.file();
    }

    private static String textOf(List<Line> lines) {
        return lines.stream().map(line -> escaped(line.text)).collect(joining("\n"));
    }

    private static String escaped(String text) {
        return ESCAPER.translate(UserText.oneLine(text));
    }
}
