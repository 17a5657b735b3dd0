package io.etcdadmission.policy.rules;

import static io.etcdadmission.policy.Check.onFields;
import static io.etcdadmission.policy.Scope.MANIFEST;
import static io.etcdadmission.policy.Scope.TYPES;
import static io.etcdadmission.policy.Severity.CORE;
import static io.etcdadmission.policy.Severity.HARMFUL;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.TypeFault;
import io.etcdadmission.document.UnknownField;
import io.etcdadmission.etcd.Advice;
import io.etcdadmission.etcd.Change;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.PlannedWrite;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Write;
import io.etcdadmission.policy.rules.etcd.ReleaseRules;
import io.etcdadmission.schema.Schema;
import io.etcdadmission.text.Secrets;
import io.etcdadmission.text.UserText;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.BooleanUtils;

public final class TypeRules {
    public static final Rule FIELD_TYPE = new Rule(
            "field-type",
            CORE,
            TYPES,
            onFields(
                    (write, report) -> write.object().findTypeFaults(fault -> report.accept(explain(fault, write))),
                    FieldPath.ROOT));

    public static final Rule FIELD_UNKNOWN = new Rule(
            "field-unknown",
            HARMFUL,
            MANIFEST,
            onFields(
                    (write, report) -> write.object()
                            .findUnknownFields(unknown -> report.accept(Fault.advised(
                                    unknown.field(), "there is no such field", () -> fixFor(unknown), List.of()))),
                    FieldPath.ROOT));

    private static final Set<String> BYTE_RESOURCES =
            Set.of("storage", "memory", "ephemeral-storage", "volumeSizeRequest", "volumeSizeLimit");
    private static final Pattern BYTE_SIZE = Pattern.compile("(?i)(\\d{1,18}(?:\\.\\d{1,9})?) ?([kmgt])(i?)b?");
    private static final Pattern WHOLE_NUMBER = Pattern.compile("-?\\d+");

    private TypeRules() {}

    private static Advice fixFor(UnknownField unknown) {
        return unknown.nearMiss()
                .map(name -> Advice.guess("write " + name, new Change.FieldName(unknown.field(), name)))
                .orElseGet(() -> Advice.of(
                        unknown.home().map(place -> "move it under " + place).orElse("remove it")));
    }

    private static Fault explain(TypeFault fault, Write write) {
        JsonNode value = fault.value();
        boolean isSecret = Secrets.areAt(
                write.object().written(FieldPath.ROOT), fault.field().tokens());
        if (isSecret && fault.expected() == Schema.Type.STRING && value.isValueNode()) {
            return withValue(fault, "expected a string but found a " + typeOf(value), stringFix(fault, write));
        }
        return switch (fault.expected()) {
            case STRING -> mismatch(fault, "a string", stringFix(fault, write));
            case BOOLEAN -> mismatch(fault, "a boolean", booleanFix(fault));
            case INT32 -> notAnInteger(fault, Integer.SIZE);
            case INT64 -> notAnInteger(fault, Long.SIZE);
            case NUMBER, CUSTOM ->
                withValue(fault, UserText.describe(value) + " is not a quantity", quantityFix(fault));
            case LIST -> mismatch(fault, "a list", listFix(fault));
            case MAP, STRUCT, FREE -> mismatch(fault, "an object", Advice.of("write it as name: value pairs"));
        };
    }

    private static Advice stringFix(TypeFault fault, Write write) {
        PlannedWrite planned = write.planned();
        if (fault.field().equals(FieldPath.of(planned.plan().image().versionField()))) {
            return Advice.of("write a full version in quotes, such as \"" + ReleaseRules.example(planned) + "\"");
        }
        return fault.value().isContainerNode()
                ? Advice.of("write a single string")
                : Advice.safe("put it in quotes", new Change.Quoting(fault.field()));
    }

    private static Advice booleanFix(TypeFault fault) {
        String sentence = "write true or false, without quotes";
        return Optional.ofNullable(BooleanUtils.toBooleanObject(fault.value().asText()))
                .map(meant -> Advice.safe(sentence, new Change.FieldValue(fault.field(), meant)))
                .orElse(Advice.of(sentence));
    }

    /** A string with a comma or a space may be meant as several entries. */
    private static Advice listFix(TypeFault fault) {
        String sentence = "write its entries in square brackets, or one per line after a dash";
        String text = fault.value().asText();
        return fault.value().isTextual() && text.matches("[^\\s,]+")
                ? Advice.safe(sentence, new Change.FieldValue(fault.field(), List.of(text)))
                : Advice.of(sentence);
    }

    private static Fault notAnInteger(TypeFault fault, int bits) {
        JsonNode value = fault.value();
        if (value.isIntegralNumber()) {
            String problem = UserText.describe(value) + " does not fit in a " + bits + "-bit integer";
            return withValue(fault, problem, Advice.of("use a number nearer to zero"));
        }
        boolean onlyQuoted =
                value.isTextual() && WHOLE_NUMBER.matcher(value.textValue()).matches();
        return mismatch(
                fault,
                "an integer",
                onlyQuoted ? unquoted(fault) : Advice.of("write a whole number, with no decimal point"));
    }

    private static Advice unquoted(TypeFault fault) {
        String sentence = "remove the quotes";
        // YAML reads a leading zero as octal.
        return fault.value().textValue().matches("0|-?[1-9]\\d{0,17}")
                ? Advice.safe(
                        sentence,
                        new Change.FieldValue(fault.field(), fault.value().asLong()))
                : Advice.of(sentence);
    }

    private static Advice quantityFix(TypeFault fault) {
        if (!BYTE_RESOURCES.contains(fault.field().leaf())) {
            return Advice.of("write a number with an optional suffix, such as 2 or 500m");
        }
        Matcher size = BYTE_SIZE.matcher(fault.value().asText());
        if (!size.matches()) {
            return Advice.of("write a number with an optional suffix, such as 512Mi or 20Gi");
        }
        return Advice.toWrite(
                fault.field(),
                size.group(1) + size.group(2).toUpperCase(Locale.ROOT) + "i",
                !size.group(3).isEmpty());
    }

    private static Fault mismatch(TypeFault fault, String expected, Advice fix) {
        JsonNode value = fault.value();
        String kind = value.isContainerNode() ? "" : "the " + typeOf(value) + " ";
        return withValue(fault, "expected " + expected + " but found " + kind + UserText.describe(value), fix);
    }

    private static Fault withValue(TypeFault fault, String problem, Advice fix) {
        return Fault.advised(fault.field(), problem, () -> fix, List.of(fault.value()));
    }

    private static String typeOf(JsonNode value) {
        return value.getNodeType().name().toLowerCase(Locale.ROOT);
    }
}
