package io.etcdadmission.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The counts of a run, with the remarks that are about no object. */
final class Summary {
    /** How many objects one rule denies, and how many others it warns about. */
    record RuleCount(String rule, int denied, int warned) {
        RuleCount plus(RuleCount other) {
            return new RuleCount(rule, denied + other.denied, warned + other.warned);
        }
    }

    final List<Remark> remarks = new ArrayList<>();
    // The cells of the line that an audit has for each etcd.
    final List<List<String>> etcds = new ArrayList<>();
    int checked;
    int denied;
    // Allowed, but with a warning.
    int warned;
    int skipped;
    int unread;
    boolean failsOnWarning;

    private final Map<String, RuleCount> byRule = new TreeMap<>();

    void count(Result result) {
        result.health().ifPresent(health -> etcds.add(health.rowOf(result)));
        checked += result.unread().isEmpty() ? 1 : 0;
        unread += result.unread().isEmpty() ? 0 : 1;
        if (result.has(Remark.Level.DENY)) {
            denied++;
        } else if (result.has(Remark.Level.WARN)) {
            warned++;
        }
    }

    void countRulesOf(Result result) {
        Map<String, Boolean> denies = new HashMap<>();
        result.remarks().stream()
                .filter(Remark::isFinding)
                .forEach(found -> denies.merge(found.rule(), found.level() == Remark.Level.DENY, Boolean::logicalOr));
        denies.forEach((rule, isDenied) ->
                byRule.merge(rule, new RuleCount(rule, isDenied ? 1 : 0, isDenied ? 0 : 1), RuleCount::plus));
    }

    /** The worst comes first. Empty unless the command asks for these counts. */
    List<RuleCount> byRule() {
        return byRule.values().stream()
                .sorted(Comparator.comparingInt(RuleCount::denied)
                        .thenComparingInt(RuleCount::warned)
                        .reversed())
                .toList();
    }

    String inWords(List<Failure> failures) {
        long errors = failures.stream().filter(failure -> !failure.isUnread()).count();
        return checked + " checked, " + denied + " denied, " + warned + " warned, " + skipped + " skipped"
                + (unread == 0 ? "" : ", " + unread + " unread")
                + (errors == 0 ? "" : ", " + errors + (errors == 1 ? " error" : " errors"));
    }
}
