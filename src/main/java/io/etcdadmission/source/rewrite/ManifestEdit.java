package io.etcdadmission.source.rewrite;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Related;
import io.etcdadmission.document.Sops;
import io.etcdadmission.repair.Patch;
import io.etcdadmission.repair.Spellings;
import io.etcdadmission.repair.Step;
import io.etcdadmission.report.Place;
import io.etcdadmission.source.Manifest;
import io.etcdadmission.source.Manifests;
import io.etcdadmission.source.Source;
import io.etcdadmission.source.SourceText;
import io.etcdadmission.source.TextEdit;
import io.etcdadmission.yaml.Located;
import io.etcdadmission.yaml.Span;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** One manifest and the patches that are to be made in its text. */
public final class ManifestEdit implements Spellings {
    private static final String SHARED =
            "the value has a YAML anchor or comes through an alias, so an edit could change other places too";
    private static final String IRREGULAR = "a repeated key, a merge, a tag or a continued line is in the way";

    /** The steps that fall to one document, which is the manifest or one that it takes settings from. */
    record Part(Manifest document, Node root, List<Step> steps) {
        Part(Manifest document) {
            this(document, new Node("", document.tree()), new ArrayList<>());
        }

        JsonNode result() {
            return new Patch(steps).appliedTo(document.json());
        }

        /** The edits that make the steps in the text that the document was read from, in order. */
        List<TextEdit> edits(SourceText source) {
            return new Editor(source, document.notation()).editsOf(root);
        }
    }

    private final Manifest manifest;
    private Patch patch = Patch.EMPTY;
    private IdentityHashMap<Manifest, Part> parts = new IdentityHashMap<>();

    public ManifestEdit(Manifest manifest) {
        this.manifest = manifest;
    }

    public Manifest manifest() {
        return manifest;
    }

    /** Why the text cannot take this patch after the earlier ones, in words that follow "as". */
    public Optional<String> obstacleTo(Patch next) {
        return replay(patch.then(next), new IdentityHashMap<>());
    }

    /** Takes the whole patch, or nothing of it. */
    public boolean apply(Patch next) {
        IdentityHashMap<Manifest, Part> revised = new IdentityHashMap<>();
        if (replay(patch.then(next), revised).isPresent()) {
            return false;
        }
        patch = patch.then(next);
        parts = revised;
        return true;
    }

    Collection<Part> parts() {
        return parts.values();
    }

    /** The edits that make the patches in a file's text, in order. There are none if another file has to change too. */
    public List<TextEdit> edits(String file, SourceText source) {
        return parts().stream().allMatch(part -> part.document.file().equals(file))
                ? parts().stream()
                        .flatMap(part -> part.edits(source).stream())
                        .sorted(Comparator.comparingInt(TextEdit::start))
                        .toList()
                : List.of();
    }

    @Override
    public Optional<String> at(FieldPath field) {
        return nodeAt(field)
                .filter(found -> found.replacement == null)
                .map(found -> found.original.span().spelling());
    }

    /** Where a field of the patched document was written, or else the nearest field above it. */
    Place placeOf(FieldPath field) {
        if (field.excerpt().isPresent() || field.isWithin(Related.ALL)) {
            return manifest.placeOf(field);
        }
        return nodeAt(field)
                .filter(found -> !found.isAdded())
                .map(found -> Manifests.placeOf(manifest.file(), found.original.line()))
                .orElseGet(() -> placeOf(field.parent()));
    }

    private Optional<Node> nodeAt(FieldPath field) {
        Optional<Node> node = Optional.of(parts.getOrDefault(manifest, new Part(manifest)).root);
        for (String token : field.tokens()) {
            node = node.flatMap(parent -> parent.child(token));
        }
        return node;
    }

    private Optional<String> replay(Patch whole, IdentityHashMap<Manifest, Part> into) {
        return Stream.concat(
                        Stream.of(obstacleIn(manifest)), whole.steps().stream().map(step -> route(step, into)))
                .filter(obstacle -> !obstacle.isEmpty())
                .findFirst();
    }

    private static String obstacleIn(Manifest document) {
        if (Sops.hasSealed(document.json())) {
            return "an edit would break the checksum that SOPS keeps of this file; make the change with sops edit";
        }
        return document.isRendered() ? Manifest.RENDERED : document.links().obstacle();
    }

    /** Takes a step in the document that holds its field. */
    private String route(Step step, IdentityHashMap<Manifest, Part> into) {
        Source source =
                manifest.sourceOf(step.path().stream().reduce(FieldPath.ROOT, FieldPath::key, (one, other) -> other));
        Manifest document = source.document();
        Step local = new Step(step.op(), source.field().tokens(), step.value());
        if (local.path().get(0).equals(Related.ALL.leaf())
                || (document.file().equals(Manifests.STDIN) && !manifest.file().equals(Manifests.STDIN))) {
            return "the setting is in no file of the input";
        }
        String obstacle = StringUtils.defaultIfEmpty(source.obstacle(), obstacleIn(document));
        if (!obstacle.isEmpty()) {
            return obstacle;
        }
        Part part = into.computeIfAbsent(document, Part::new);
        part.steps.add(local);
        return take(local, part.root);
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
