package io.etcdadmission.source.rewrite;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Sops;
import io.etcdadmission.repair.Patch;
import io.etcdadmission.repair.Spellings;
import io.etcdadmission.repair.Step;
import io.etcdadmission.source.Manifest;
import io.etcdadmission.source.SourceText;
import io.etcdadmission.source.TextEdit;
import io.etcdadmission.yaml.Located;
import io.etcdadmission.yaml.Span;
import java.util.List;
import java.util.Optional;

/** One manifest and the patches that are to be made in its text. */
public final class ManifestEdit implements Spellings {
    private static final String SHARED =
            "the value has a YAML anchor or comes through an alias, so an edit could change other places too";
    private static final String IRREGULAR = "a repeated key, a merge, a tag or a continued line is in the way";

    private final Manifest manifest;
    private Patch patch = Patch.EMPTY;
    private Node root;

    public ManifestEdit(Manifest manifest) {
        this.manifest = manifest;
        root = new Node("", manifest.tree());
    }

    public Manifest manifest() {
        return manifest;
    }

    /** Why the text cannot take this patch after the earlier ones, in words that follow "as". */
    public Optional<String> obstacleTo(Patch next) {
        return replay(patch.then(next), new Node("", manifest.tree()));
    }

    /** Takes the whole patch, or nothing of it. */
    public boolean apply(Patch next) {
        Node revised = new Node("", manifest.tree());
        if (replay(patch.then(next), revised).isPresent()) {
            return false;
        }
        patch = patch.then(next);
        root = revised;
        return true;
    }

    boolean isEmpty() {
        return patch.steps().isEmpty();
    }

    JsonNode result() {
        return patch.appliedTo(manifest.json());
    }

    /** The edits that make the patches in the text that the manifest was read from, in order. */
    public List<TextEdit> edits(SourceText source) {
        return new Editor(source, manifest.notation()).editsOf(root);
    }

    @Override
    public Optional<String> at(FieldPath field) {
        return nodeAt(field)
                .filter(found -> found.replacement == null)
                .map(found -> found.original.span().spelling());
    }

    /** The line on which a field of the patched document was written, or else the nearest field above it. */
    int lineOf(FieldPath field) {
        return nodeAt(field)
                .filter(found -> !found.isAdded())
                .map(found -> found.original.line())
                .orElseGet(() -> lineOf(field.parent()));
    }

    private Optional<Node> nodeAt(FieldPath field) {
        Optional<Node> node = Optional.of(root);
        for (String token : field.tokens()) {
            node = node.flatMap(parent -> parent.child(token));
        }
        return node;
    }

    private Optional<String> replay(Patch whole, Node top) {
        if (Sops.hasSealed(manifest.json())) {
            return Optional.of(
                    "an edit would break the checksum that SOPS keeps of this file; make the change with sops edit");
        }
        if (manifest.isRendered()) {
            return Optional.of("Helm or kustomize has rendered this text; make the change in its source");
        }
        return whole.steps().stream()
                .map(step -> take(step, top))
                .filter(obstacle -> !obstacle.isEmpty())
                .findFirst();
    }

    /** Returns the obstacle, or an empty text once the step is taken. */
    private static String take(Step step, Node parent) {
        if (parent.replacement != null) {
            step.applyTo(parent.replacement);
            return "";
        }
        if (parent.original.span().isShared()) {
            return SHARED;
        }
        Node child = parent.child(step.path().get(0)).orElse(null);
        if (step.path().size() > 1) {
            return take(step.below(1), requireNonNull(child));
        }
        // A member without a value is in the text, although the patch does not know of it.
        if (child != null && (step.op() == Step.Op.REPLACE || step.op() == Step.Op.ADD)) {
            child.replacement = step.value().deepCopy();
            return obstacleToReplacing(child.original.span(), step.value());
        }
        if (!parent.original.span().isRegular()) {
            return IRREGULAR;
        }
        if (child == null) {
            Node added = new Node(step.leaf(), Located.ABSENT);
            added.replacement = step.value().deepCopy();
            parent.children().add(added);
        } else if (step.op() == Step.Op.REMOVE) {
            child.isRemoved = true;
            return isAnyShared(child.original) ? SHARED : "";
        } else if (parent.child(step.value().asText()).isPresent()) {
            return IRREGULAR;
        } else {
            child.name = step.value().asText();
            child.isRenamed = true;
        }
        return "";
    }

    private static String obstacleToReplacing(Span span, JsonNode value) {
        if (span.isShared() || !span.isRegular()) {
            return span.isShared() ? SHARED : IRREGULAR;
        }
        if (value.toString().contains("\ufffd")) {
            return "the value holds bytes that are not UTF-8";
        }
        return span.style() == Span.Style.BLOCK_SCALAR && !Editor.fitsInBlock(span, value)
                ? "the value is a block of text"
                : "";
    }

    private static boolean isAnyShared(Located value) {
        return value.span().isShared() || value.children().values().stream().anyMatch(ManifestEdit::isAnyShared);
    }
}
