package io.etcdadmission.report;

import io.etcdadmission.policy.Rule;
import java.io.PrintWriter;
import java.util.List;
import java.util.function.Supplier;

/** The formats that {@code -o} names. */
public enum Output {
    TEXT,
    JSON,
    SARIF,
    GITHUB,
    GITLAB,
    JUNIT;

    /** Starts a report in this format. Only SARIF uses the rules and the version, to describe this program. */
    public Report report(PrintWriter out, PrintWriter err, List<Rule> rules, Supplier<String> version) {
        return new Report(
                () -> switch (this) {
                    case TEXT -> new TextFormat(out, Terminal.of(out, err).takesColour());
                    case JSON -> new JsonFormat(out);
                    case SARIF -> new SarifFormat(out, rules, version.get());
                    case GITHUB -> new GithubFormat(out);
                    case GITLAB -> new GitlabFormat(out);
                    case JUNIT -> new JunitFormat(out);
                },
                out,
                err);
    }
}
