package io.etcdadmission.report;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Notice;
import io.etcdadmission.policy.Action;
import io.etcdadmission.policy.Finding;
import io.etcdadmission.policy.Standing;
import io.etcdadmission.policy.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One thing said about an object, as the commands print it and the extension API serves it.
 *
 * @param rule empty when the remark comes from no rule
 * @param place null for a stored object
 */
@JsonPropertyOrder({"rule", "action", "field", "message"})
public record Remark(
        @JsonProperty("action")
        @JsonSerialize(using = ToStringSerializer.class)
        @JsonPropertyDescription("deny, warn or note.")
        Level level,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonPropertyDescription("The rule's id. A note may have none.")
        String rule,

        @JsonSerialize(using = ToStringSerializer.class)
        @JsonPropertyDescription("The cluster's field, such as spec.size.")
        FieldPath field,

        @JsonIgnore @Nullable Place place,

        @JsonPropertyDescription("What is wrong, and what to do.")
        String message,

        @JsonIgnore @Nullable Fix fix,
        @JsonIgnore boolean excepted) {
    /** What stands for the rule in formats that need one for every entry. */
    static final String NO_RULE = "notice";

    public Remark(Level level, String rule, FieldPath field, @Nullable Place place, String message) {
        this(level, rule, field, place, message, null, false);
    }

    public enum Level {
        DENY,
        WARN,
        /** Never changes the exit code. */
        NOTE;

        /** Chooses the word that a format has for this level. */
        String called(String deny, String warn, String note) {
            return this == DENY ? deny : this == WARN ? warn : note;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Returns the verdict's findings and notices as remarks, each with the place of its field. */
    public static List<Remark> of(Verdict verdict, Function<FieldPath, @Nullable Place> places) {
        return of(verdict, places, finding -> Optional.empty());
    }

    public static List<Remark> of(
            Verdict verdict, Function<FieldPath, @Nullable Place> places, Function<Finding, Optional<Fix>> fixes) {
        List<Remark> remarks = new ArrayList<>();
        for (Finding finding : verdict.findings()) {
            remarks.add(of(finding, places.apply(finding.field()), fixes.apply(finding)));
        }
        for (Notice notice : verdict.notices()) {
            remarks.add(new Remark(Level.WARN, "", notice.field(), places.apply(notice.field()), notice.message()));
        }
        return remarks;
    }

    public static Remark of(Finding finding, @Nullable Place place, Optional<Fix> fix) {
        Level level = finding.action() == Action.DENY ? Level.DENY : Level.WARN;
        return new Remark(
                level,
                finding.rule(),
                finding.field(),
                place,
                finding.message(),
                fix.orElse(null),
                finding.standing() == Standing.EXCEPTED);
    }

    /** The findings alone, for an object that comes from no file. */
    public static List<Remark> ofFindings(Verdict verdict) {
        return of(new Verdict(verdict.findings(), List.of()), field -> null);
    }

    public static Remark note(String rule, FieldPath field, String message) {
        return new Remark(Level.NOTE, rule, field, null, message);
    }

    /** A remark that is about no object. */
    public static Remark onTheRun(Level level, @Nullable Place place, String message) {
        return new Remark(level, "", FieldPath.ROOT, place, message);
    }

    /** The policy has accepted an excepted fault, so that one never fails a run. */
    boolean fails(boolean failsOnWarning) {
        return level == Level.DENY || (failsOnWarning && level == Level.WARN && !excepted);
    }

    String ruleOrNotice() {
        return rule.isEmpty() ? NO_RULE : rule;
    }

    boolean isFinding() {
        return level != Level.NOTE && !rule.isEmpty();
    }
}
