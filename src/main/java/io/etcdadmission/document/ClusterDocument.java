package io.etcdadmission.document;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.etcd.plan.Amount;
import io.etcdadmission.schema.Schema;
import io.etcdadmission.schema.SchemaWalk;
import java.math.BigDecimal;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A document that describes a cluster, in two views: the JSON as it was written, and what can be decoded of it. */
public final class ClusterDocument {
    /** What to say after the name of an object that {@link #isTooLarge}. */
    public static final String TOO_LARGE =
            "holds more than " + SchemaWalk.MAX_STRUCTS + " objects, too many to judge; shorten its lists";

    private final ObjectNode json;
    private final String fallbackNamespace;
    private final ClusterReader reader;
    private final Schema schema;

    // Each is worked out on first use: defaulting needs no model, and a dozen rules ask for the same things.
    private volatile @Nullable Decoded decoding;
    private volatile @Nullable Object reading;

    private record Decoded(SchemaWalk walk, boolean isWellTyped) {}

    ClusterDocument(ObjectNode json, String fallbackNamespace, ClusterReader reader, Schema schema) {
        this.schema = schema;
        this.json = json;
        this.fallbackNamespace = fallbackNamespace;
        this.reader = reader;
    }

    /** The value as written, or a missing node. Callers must not change it. */
    public JsonNode written(FieldPath field) {
        return field.in(json);
    }

    /** Returns what the document's form makes of it, such as its plan. That is made once and cached. */
    public <T> T readAs(Class<T> type, Function<ClusterDocument, T> form) {
        Object made = reading;
        if (!type.isInstance(made)) {
            made = form.apply(this);
            reading = made;
        }
        return Objects.requireNonNull(type.cast(made));
    }

    /** The release that the user has named for a document that states none, in an annotation or with a flag. */
    public Optional<Release> assumedRelease() {
        return Versions.releaseOfTag(text(Fields.ETCD_VERSION)).or(reader::assumedRelease);
    }

    /** The release of {@link #assuming}. It replaces one that the document states where no patch can reach it. */
    public Optional<Release> supposedRelease() {
        return reader.supposedRelease();
    }

    /** The value without its unknown, null and ill-typed members, or a missing node. */
    public JsonNode decoded(FieldPath field) {
        return field.in(decoding().walk.result());
    }

    /** Returns the decoded value, bound to the class that the model has for that field. */
    public <T> Optional<T> decoded(FieldPath field, Class<T> type) {
        return Optional.of(decoded(field))
                .filter(value -> !value.isMissingNode())
                .map(value -> bind(value, type));
    }

    /** Binds a value that has been decoded. */
    public <T> T bind(JsonNode decoded, Class<T> type) {
        return reader.bind(decoded, type);
    }

    /** The quantity at a field, if it is above zero. */
    public Optional<Amount> amount(FieldPath field) {
        JsonNode value = written(field);
        return value.isMissingNode()
                ? Optional.empty()
                : Quantities.parse(value)
                        .filter(bytes -> bytes.signum() > 0)
                        .map(bytes -> new Amount(
                                field,
                                value.asText(),
                                bytes.min(BigDecimal.valueOf(Long.MAX_VALUE)).longValue()));
    }

    public String namespace() {
        String own = text(Fields.NAMESPACE);
        return own.isEmpty() ? fallbackNamespace : own;
    }

    /**
     * Whether the model would be too large to build. This is checked first, as two bytes of JSON can stand for a struct
     * a hundred times as large.
     */
    public boolean isTooLarge() {
        return decoding().walk.isTooLarge();
    }

    /** Whether equal fields mean the same in both, and no value is ill-typed and so only looks absent. */
    public boolean isReadLike(ClusterDocument other) {
        return schema.equals(other.schema)
                && decoding().isWellTyped
                && other.decoding().isWellTyped
                && text(Fields.NAME).equals(other.text(Fields.NAME))
                && namespace().equals(other.namespace())
                && assumedRelease().equals(other.assumedRelease())
                && Sops.hasSealed(json) == Sops.hasSealed(other.json);
    }

    public void findTypeFaults(Consumer<TypeFault> report) {
        if (!decoding().isWellTyped) {
            Decoding.findTypeFaults(schema, json, report);
        }
    }

    /** Reports unknown fields under {@code spec}, and spec fields that were written beside {@code spec}. */
    public void findUnknownFields(Consumer<UnknownField> report) {
        UnknownField.findAll(schema, json, report);
    }

    /** False when the model's value for the field only stands in for one that could not be decoded. */
    public boolean isReadable(FieldPath field) {
        return Decoding.isReadable(field, schema, json);
    }

    /** The string at a field, or "" when there is none. */
    public String text(FieldPath field) {
        JsonNode value = written(field);
        return value.isTextual() ? value.textValue() : "";
    }

    private Decoded decoding() {
        Decoded done = decoding;
        if (done == null) {
            Decoding visitor = new Decoding();
            SchemaWalk walk = new SchemaWalk(schema, json, visitor);
            done = new Decoded(walk, visitor.isWellTyped());
            decoding = done;
        }
        return done;
    }

    /** Returns a copy with another value at the field. The field's path must not go through a list. */
    public ClusterDocument with(FieldPath field, Object value) {
        return with(Edit.setting(field, reader.treeOf(value), json));
    }

    /** Returns a document of the same form and namespace with other content. */
    public ClusterDocument with(ObjectNode content) {
        return new ClusterDocument(content, fallbackNamespace, reader, schema);
    }

    /** Returns the same document, taken to be of that release if it states none. */
    public ClusterDocument assuming(Release release) {
        return new ClusterDocument(json, fallbackNamespace, new ClusterReader(reader, release), schema);
    }

    public ClusterDocument with(Edit edit) {
        return with(edit.applyTo(json));
    }
}
