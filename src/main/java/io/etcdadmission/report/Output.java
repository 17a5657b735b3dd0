package io.etcdadmission.report;

import io.etcdadmission.policy.Policy;
import java.io.PrintWriter;
import java.util.function.Supplier;

/** The formats that {@code -o} names. */
public enum Output {
    TEXT,
    JSON,
    SARIF,
    GITHUB,
    GITLAB,
    JUNIT;

    /** Starts a report in this format. Only SARIF uses the policy and the version, to describe this program. */
    public Report report(Console console, Policy policy, Supplier<String> version) {
        PrintWriter out = console.out();
        return new Report(console, () -> switch (this) {
            case TEXT -> new TextFormat(out, console.takesColour());
            case JSON -> new JsonFormat(new JsonResults(out));
            case SARIF -> new SarifFormat(out, policy, version.get());
            case GITHUB -> new GithubFormat(out);
            case GITLAB -> new GitlabFormat(out);
            case JUNIT -> new JunitFormat(out);
        });
    }
}
