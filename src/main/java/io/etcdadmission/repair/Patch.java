package io.etcdadmission.repair;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Related;
import io.etcdadmission.etcd.Change;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A JSON Patch on a user's document. */
public record Patch(List<Step> steps) {
    public static final Patch EMPTY = new Patch(List.of());

    /** Returns the patch that makes the changes, or empty if the document spells a setting in a way that rules it out. */
    public static Optional<Patch> of(List<Change> changes, JsonNode document, Spellings spellings) {
        return new PatchMaker(document, spellings).make(changes);
    }

    public Patch then(Patch next) {
        return new Patch(Stream.concat(steps.stream(), next.steps.stream()).toList());
    }

    /** Returns a patched copy. */
    public ObjectNode appliedTo(JsonNode document) {
        ObjectNode copy = document.deepCopy();
        steps.forEach(step -> step.applyTo(copy));
        return copy;
    }

    public ClusterDocument appliedTo(ClusterDocument document) {
        return document.with(appliedTo(document.written(FieldPath.ROOT)));
    }

    /**
     * The same patch, which fails if the document no longer has the values that it was made for.
     *
     * @param field that of the finding. It is tested too, since it may hold the name of a value that is replaced.
     */
    public Patch guarded(FieldPath field, JsonNode document) {
        List<Step> tests = new ArrayList<>();
        FieldPath written = field;
        while (written.in(document).isMissingNode()) {
            written = written.parent();
        }
        Stream.concat(Stream.of(written.tokens()), steps.stream().map(Step::path))
                .forEach(path -> {
                    JsonNode value = document.at(Step.pointer(path));
                    if (!value.isMissingNode()
                            && tests.stream().noneMatch(test -> Collections.indexOfSubList(path, test.path()) == 0)) {
                        tests.add(new Step(Step.Op.TEST, path, value));
                    }
                });
        return new Patch(tests).then(this);
    }

    /** The steps below a field, as seen from there. */
    public Patch below(FieldPath field) {
        List<String> prefix = field.tokens();
        return new Patch(steps.stream()
                .filter(step -> Collections.indexOfSubList(step.path(), prefix) == 0)
                .map(step -> step.below(prefix.size()))
                .toList());
    }

    /** The steps that change the document as its author wrote it, and none of its {@link Related} parts. */
    public Patch own() {
        return new Patch(steps.stream()
                .filter(step -> !step.path().get(0).equals(Related.ALL.leaf()))
                .toList());
    }

    /** The field of the ConfigMap or the Service that it changes, if it changes nothing else. */
    public Optional<FieldPath> otherObject() {
        return Stream.of(Related.CONFIG_MAPS, Related.SERVICES)
                .flatMap(kind -> below(kind).steps.stream()
                        .limit(1)
                        .map(step -> kind.key(step.path().get(0))))
                .filter(object -> below(object).steps.size() == steps.size())
                .findFirst();
    }

    /** Whether a step gives the field, or something in it, a new value or its name. */
    boolean writes(FieldPath field) {
        return steps.stream()
                .anyMatch(step -> step.op() == Step.Op.MOVE
                        ? step.value().asText().equals(field.leaf())
                        : step.op() != Step.Op.REMOVE && Collections.indexOfSubList(step.path(), field.tokens()) == 0);
    }

    public ArrayNode toJson() {
        return JsonNodeFactory.instance
                .arrayNode()
                .addAll(steps.stream().map(Step::toJson).toList());
    }
}
