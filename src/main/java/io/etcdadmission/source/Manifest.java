package io.etcdadmission.source;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.document.Related;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.forms.configfile.ConfigFileForm;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Kind;
import io.etcdadmission.report.Place;
import io.etcdadmission.yaml.Located;
import io.etcdadmission.yaml.Notation;
import io.etcdadmission.yaml.Span;
import java.io.BufferedReader;
import java.io.StringReader;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;

/**
 * One document from a file.
 *
 * @param template the one that Helm has named as its source
 * @param originNote the annotation in which kustomize has named its source, or empty
 */
public record Manifest(
        String file,
        Located tree,
        Form form,
        Notation notation,
        Optional<String> template,
        String originNote,
        Links links) {
    public static final String RENDERED = "Helm or kustomize has rendered this text; make the change in its source";

    private static final String ORIGIN = "config.kubernetes.io/origin";

    private static final int MOST_WEIGHT = 32 * 1024;
    /** The one field of a file of plain text. */
    public static final FieldPath TEXT = FieldPath.ROOT.field("text");

    /** The form of a document that describes no etcd. */
    static final Form NO_FORM = new Form("", Kind.ofFile(""), JsonNode.class) {
        @Override
        public Plan plan(ClusterDocument document) {
            throw new IllegalStateException("a document of no form has no plan");
        }
    };

    static Manifest of(String file, Located tree, Form form, Notation notation, Optional<String> template) {
        dropNullMembers(tree.json().path("spec"));
        String originNote = Fields.ANNOTATIONS.in(tree.json()).path(ORIGIN).asText();
        return new Manifest(file, tree, form, notation, template, originNote, Links.NONE);
    }

    /** A document that is made up here, and stands on one line. */
    public static Manifest madeUp(String file, ObjectNode json, int line, Form form) {
        return of(file, new Located(json, line, Map.of()), form, Notation.JSON, Optional.empty());
    }

    /** A document of any kind, which only serves others. */
    public static Manifest ofAnyKind(String file, Located tree) {
        return of(file, tree, NO_FORM, Notation.YAML, Optional.empty());
    }

    /** A whole file as one string, with the same line ends however it was saved. */
    public static Manifest ofText(String file, String text) {
        TextNode value = TextNode.valueOf(text.replaceAll("\\r\\n?", "\n"));
        Located only = new Located(
                value, 0, Map.of(), new Span(0, text.length(), Span.Style.BLOCK_SCALAR, value.textValue()), Span.NONE);
        ObjectNode json = JsonNodeFactory.instance.objectNode().set(TEXT.leaf(), value);
        return of(
                file,
                new Located(json, 1, Map.of(TEXT.leaf(), only), new Span(0, 0, Span.Style.BLOCK, ""), Span.NONE),
                NO_FORM,
                Notation.TEXT,
                Optional.empty());
    }

    /** A file of {@code NAME=value} lines. */
    public static Manifest ofVariables(String file, String text) {
        return of(
                file,
                Uncheck.get(() -> VariableFile.read(new BufferedReader(new StringReader(text))))
                        .variables(),
                NO_FORM,
                Notation.VARIABLES,
                Optional.empty());
    }

    private Manifest with(Links other) {
        return new Manifest(file, tree, form, notation, template, originNote, other);
    }

    /** The same manifest as the output of a program, whose fields were written elsewhere. */
    public Manifest tracedBy(Function<FieldPath, Place> places, String obstacle) {
        return with(new Links(Optional.of(places), obstacle, links.related(), links.sources()));
    }

    /** The same manifest with more {@link Related} parts. */
    public Manifest attached(Map<FieldPath, JsonNode> related, Map<List<String>, Source> sources) {
        Map<FieldPath, JsonNode> allRelated = new LinkedHashMap<>(links.related());
        allRelated.putAll(related);
        Map<List<String>, Source> allSources = new LinkedHashMap<>(links.sources());
        allSources.putAll(sources);
        return with(new Links(links.places(), links.obstacle(), allRelated, allSources));
    }

    public String kind() {
        return tree.text("kind");
    }

    /** The string at a field, or "". */
    public String text(FieldPath field) {
        return requireNonNullElse(field.in(json()).textValue(), "");
    }

    /** Follows a field to the document that holds it, which is this one unless the field is of another file. */
    public Source sourceOf(FieldPath field) {
        List<String> tokens = links.sources().isEmpty() ? List.of() : field.tokens();
        for (int steps = tokens.size(); steps >= 0; steps--) {
            Source near = links.sources().get(tokens.subList(0, steps));
            if (near != null) {
                Source far = near.document().sourceOf(field.rebased(steps, near.field()));
                return near.obstacle().isEmpty() ? far : new Source(far.document(), far.field(), near.obstacle());
            }
        }
        return new Source(this, field, "");
    }

    public Place placeOf(FieldPath field) {
        Source source = sourceOf(field);
        Manifest holder = source.document();
        return holder.links
                .places()
                .map(places -> places.apply(source.field()))
                .orElseGet(() -> Manifests.placeOf(holder.file, holder.lineOf(source.field())));
    }

    /** The files that it is read from, with its own first. */
    public Stream<String> files() {
        return Stream.concat(
                        Stream.of(placeOf(FieldPath.ROOT).file()),
                        links.sources().values().stream()
                                .flatMap(source -> source.document().files()))
                .distinct();
    }

    /** Whether it is etcd's own file, or a file of variables. */
    public boolean isSettingsFile() {
        return form.name().equals(ConfigFileForm.FORM.name());
    }

    /** Whether Helm or kustomize has marked it as their output. */
    public boolean isRendered() {
        return template.isPresent() || !originNote.isEmpty();
    }

    /** The local file that kustomize has named as its source, relative to the kustomization that was built. */
    public Optional<String> origin() {
        try {
            JsonNode parts = new YAMLMapper().readTree(originNote);
            return Optional.ofNullable(parts.path("path").textValue()).filter(path -> !parts.has("repo"));
        } catch (JsonProcessingException notKustomizes) {
            return Optional.empty();
        }
    }

    /** Removes the annotation behind {@link #origin}, for an object that would be applied without it. */
    public void dropOriginAnnotation() {
        if (Fields.ANNOTATIONS.in(json()) instanceof ObjectNode annotations
                && annotations.remove(ORIGIN) != null
                && annotations.isEmpty()) {
            json().withObjectProperty("metadata").remove("annotations");
        }
    }

    /** Whether it is of an ordinary size and shares no value with others, so that many like it can be judged at once. */
    public boolean isLight() {
        return weightOf(tree) < MOST_WEIGHT;
    }

    /** About as much as its characters in JSON. */
    private static long weightOf(Located value) {
        if (value.span().isShared()) {
            return MOST_WEIGHT;
        }
        long weight =
                16L + value.span().spelling().length() + value.key().spelling().length();
        for (Located child : value.children().values()) {
            weight += weightOf(child);
        }
        return weight;
    }

    public int line() {
        return tree.line();
    }

    public int lineOf(FieldPath field) {
        Located value = tree.nearest(field.tokens());
        return Math.max(
                1,
                field.excerpt().map(excerpt -> value.lineAfter(excerpt.line())).orElse(value.line()));
    }

    /**
     * Returns the object as the hooks would receive it. The API server first drops the spec's null members, which no
     * schema allows.
     */
    public ObjectNode json() {
        return (ObjectNode) tree.json();
    }

    /** The object with its {@link Related} parts, as the rules judge it. */
    public ObjectNode whole() {
        return Related.with(json(), links.related());
    }

    private static void dropNullMembers(JsonNode value) {
        if (value instanceof ObjectNode object) {
            object.removeNulls();
        }
        value.forEach(Manifest::dropNullMembers);
    }
}
