package io.etcdadmission.report;

import io.etcdadmission.text.UserText;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Workflow commands, which GitHub Actions shows beside the lines of a pull request. */
record GithubFormat(PrintWriter out) implements Format<Result, Summary> {
    @Override
    public void write(Result result) {
        result.remarks().forEach(remark -> annotate(remark, result.describe(remark)));
    }

    private void annotate(Remark remark, String message) {
        annotate(remark.level().called("error", "warning", "notice"), remark.place(), remark.rule(), message);
    }

    @Override
    public void finish(Summary summary, List<Failure> failures) {
        summary.remarks.forEach(remark -> annotate(remark, remark.message()));
        failures.forEach(failure -> annotate("error", failure.place(), "", failure.message()));
        out.println(summary.inWords(failures));
    }

    private void annotate(String command, @Nullable Place place, String rule, String message) {
        List<String> properties = new ArrayList<>();
        if (place != null && place.isOnDisk()) {
            properties.add("file=" + data(place.file()).replace(":", "%3A").replace(",", "%2C"));
            if (place.line() > 0) {
                properties.add("line=" + place.line());
            }
        }
        properties.add("title=" + (rule.isEmpty() ? "etcd-admission" : rule));
        out.println("::" + command + " " + String.join(",", properties) + "::" + data(message));
    }

    private static String data(String text) {
        return UserText.oneLine(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"));
    }
}
