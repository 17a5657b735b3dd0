package io.etcdadmission.policy.rules;

import static io.etcdadmission.Fixtures.json;
import static io.etcdadmission.Fixtures.yaml;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.etcd.Flag;
import io.etcdadmission.forms.etcdoperator.OperatorCluster;
import io.etcdadmission.forms.kstone.KstoneFields;
import io.etcdadmission.forms.kstone.KstoneForm;
import io.etcdadmission.forms.shared.ImageName;
import io.etcdadmission.forms.workload.WorkloadForm;
import io.etcdadmission.policy.Finding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A copy of an object that a reader edits at the field of one finding. */
final class Draft {
    final Finding finding;
    final ObjectNode json;
    final boolean isKstone;
    private final JsonNode stored;
    private final FieldPath flags;
    final FieldPath env;
    private final String dashes;

    Draft(Finding finding, ObjectNode object, JsonNode stored) {
        this.finding = finding;
        this.json = object.deepCopy();
        this.stored = stored;
        isKstone = Fixtures.formOf(object) == KstoneForm.FORM;
        boolean isWorkload = Fixtures.formOf(object) instanceof WorkloadForm;
        FieldPath container = Fields.TEMPLATE.field("spec").field("containers").index(0);
        String list = finding.field().tokens().contains("command") ? "command" : "args";
        flags = isKstone ? KstoneFields.EXTRA_ARGS : isWorkload ? container.field(list) : OperatorCluster.OPTIONS;
        env = isWorkload ? container.field("env") : KstoneFields.ENV;
        dashes = isKstone ? "" : "--";
    }

    /** The value of a flag or variable, or else the field's own. */
    String value() {
        JsonNode value = finding.field().in(json);
        if (isInFlags()) {
            return value.asText().contains("=") ? value.asText().split("=", 2)[1] : "true";
        }
        return isIn(env) ? value.path("value").asText() : value.asText();
    }

    void setValue(String value) {
        if (finding.field().leaf().equals("image")) {
            set(
                    finding.field().tokens(),
                    TextNode.valueOf(ImageName.parse(value()).repository() + ":" + value));
        } else if (isInFlags() || isIn(env)) {
            setEntry(name(), value);
        } else if (List.of("size", "replicas", "clientPort", "weight", "maxSkew")
                        .contains(finding.field().leaf())
                || finding.field().leaf().startsWith("autoGenerate")) {
            set(finding.field().tokens(), yaml(value));
        } else {
            set(finding.field().tokens(), TextNode.valueOf(value));
        }
    }

    /** The part of a value that the finding quotes. */
    void replaceQuoted(String text) {
        Matcher quoted = Pattern.compile(", not (\"(?:[^\"\\\\]|\\\\.)*\")").matcher(finding.problem());
        setValue(quoted.find() ? value().replace(json(quoted.group(1)).asText(), text) : text);
    }

    String name() {
        JsonNode entry = finding.field().in(json);
        return isIn(env) ? entry.path("name").asText() : entry.asText().split("=", 2)[0];
    }

    void setEntry(String name, String value) {
        if (isInFlags()
                && !dashes.isEmpty()
                && !finding.field().in(json).asText().contains("=")) {
            // The value may be an entry of its own.
            int next = Integer.parseInt(finding.field().leaf()) + 1;
            if (!flagList().path(next).asText("-").startsWith("-")) {
                flagList().remove(next);
            }
        }
        set(
                finding.field().tokens(),
                isIn(env)
                        ? json.objectNode().put("name", name).put("value", value)
                        : TextNode.valueOf((name.startsWith("-") ? "" : dashes) + name + "=" + value));
    }

    ArrayNode variables() {
        return json.withArray("/" + String.join("/", env.tokens()));
    }

    boolean isInFlags() {
        return isIn(flags);
    }

    ArrayNode flagList() {
        return json.withArray("/" + String.join("/", flags.tokens()));
    }

    boolean isIn(FieldPath list) {
        return finding.field().withoutIndexes().equals(list.withoutIndexes())
                && !finding.field().leaf().equals(list.leaf());
    }

    /** Changes a flag wherever it is set, or adds it. The old value is empty in that case. */
    void changeFlag(String flag, UnaryOperator<String> change) {
        for (JsonNode variable : env.in(json)) {
            if (variable.path("name").asText().equals(Flag.variableOf(flag))) {
                ((ObjectNode) variable)
                        .put("value", change.apply(variable.path("value").asText()));
                return;
            }
        }
        String old = flags.in(json)
                .valueStream()
                .map(JsonNode::asText)
                .map(entry -> entry.replaceFirst("^" + dashes, ""))
                .filter(entry -> entry.startsWith(flag + "="))
                .findFirst()
                .orElse(flag + "=");
        removeFlag(flag);
        flagList().add(dashes + flag + "=" + change.apply(old.substring(flag.length() + 1)));
    }

    void removeFlag(String flag) {
        flagList().removeIf(entry -> entry.asText().matches("(--)?" + flag + "(=.*)?"));
    }

    /** Removes the entries of {@code extraArgs} and {@code env} that a text names, the last first. */
    void removeEntries(String text) {
        Pattern.compile("(extraArgs|etcdOptions|env)\\[(\\d+)]")
                .matcher(text)
                .results()
                .sorted(Comparator.comparing(entry -> -Integer.parseInt(entry.group(2))))
                .forEach(entry -> (entry.group(1).equals("env") ? variables() : flagList())
                        .remove(Integer.parseInt(entry.group(2))));
    }

    void remove() {
        set(finding.field().tokens(), MissingNode.getInstance());
    }

    /** Removes the nearest field of that name above the finding's. */
    void removeEnclosing(String name) {
        List<String> path = finding.field().tokens();
        set(path.subList(0, path.indexOf(name) + 1), MissingNode.getInstance());
    }

    void setSibling(String name, JsonNode value) {
        List<String> path = new ArrayList<>(finding.field().tokens());
        path.set(path.size() - 1, name);
        set(path, value);
    }

    void restore(FieldPath field) {
        set(field.tokens(), field.in(stored));
    }

    void merge(String patch) {
        ObjectNode merged = Fixtures.merged(json, yaml(patch));
        json.removeAll().setAll(merged);
    }

    /** A missing node removes the field. */
    void set(List<String> path, JsonNode value) {
        JsonNode parent = json;
        for (String step : path.subList(0, path.size() - 1)) {
            parent = parent.isArray()
                    ? parent.get(Integer.parseInt(step))
                    : parent.path(step).isContainerNode() ? parent.get(step) : ((ObjectNode) parent).putObject(step);
        }
        String last = path.get(path.size() - 1);
        if (parent instanceof ArrayNode list && value.isMissingNode()) {
            list.remove(Integer.parseInt(last));
        } else if (parent instanceof ArrayNode list) {
            list.set(Integer.parseInt(last), value);
        } else if (value.isMissingNode()) {
            ((ObjectNode) parent).remove(last);
        } else {
            ((ObjectNode) parent).set(last, value);
        }
    }
}
