package io.etcdadmission.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.zafarkhaja.semver.Version;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.etcd.plan.Amount;
import io.etcdadmission.schema.Schema;
import io.etcdadmission.schema.SchemaWalk;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A document that describes a cluster, in two views: the JSON as it was written, and what can be decoded of it. The
 * methods that return a model, a version or a launch are for kstone's EtcdCluster alone.
 */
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
    private volatile @Nullable Spec spec;
    private volatile EtcdCluster.@Nullable Status status;
    private volatile @Nullable MemberCommand launch;
    private volatile @Nullable Object reading;
    private volatile @Nullable Parsed version;
    private volatile @Nullable Parsed runningVersion;

    private record Decoded(SchemaWalk walk, boolean isWellTyped) {}

    private record Parsed(Optional<Version> version, Optional<Release> release) {
        Parsed(Optional<Version> version) {
            this(version, version.flatMap(Versions::releaseOf));
        }
    }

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

    /** The model, in which an ill-typed value counts as absent. */
    public Spec spec() {
        Spec bound = spec;
        if (bound == null) {
            bound = reader.specOf(decoded());
            spec = bound;
        }
        return bound;
    }

    public List<EtcdCluster.Member> members() {
        return status().members();
    }

    private EtcdCluster.Status status() {
        EtcdCluster.Status bound = status;
        if (bound == null) {
            bound = reader.statusOf(decoded());
            status = bound;
        }
        return bound;
    }

    public MemberCommand launch() {
        MemberCommand derived = launch;
        if (derived == null) {
            derived = new MemberCommand(this);
            launch = derived;
        }
        return derived;
    }

    /** Takes over an earlier version's model and launch, as far as their inputs are the same. For kstone alone. */
    public void reuseFrom(ClusterDocument earlier) {
        Predicate<FieldPath> isKept = field -> written(field).equals(earlier.written(field));
        if (isKept.test(Fields.MEMBERS)) {
            status = earlier.status();
        }
        if (!MemberCommand.INPUTS.stream().allMatch(isKept) || !namespace().equals(earlier.namespace())) {
            return;
        }
        launch = earlier.launch();
        spec = isKept.test(Fields.SPEC) ? earlier.spec() : reader.specWith(earlier.spec(), decoded());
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

    /** The value without its unknown, null and ill-typed members, or a missing node. */
    public JsonNode decoded(FieldPath field) {
        return field.in(decoded());
    }

    /** Returns the decoded value, bound to the class that the model has for that field. */
    public <T> Optional<T> decoded(FieldPath field, Class<T> type) {
        return Optional.of(decoded(field))
                .filter(value -> !value.isMissingNode())
                .map(value -> reader.bind(value, type));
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

    /** {@code spec.version}, when it can be read. */
    public Optional<Version> version() {
        return wanted().version();
    }

    /** The release that {@code spec.version} names, if that is a version of etcd 3. */
    public Optional<Release> release() {
        return wanted().release();
    }

    /** The lowest version that a member reports, else {@code spec.version}; empty when none can be read. */
    public Optional<Version> runningVersion() {
        return running().version();
    }

    public Optional<Release> runningRelease() {
        return running().release();
    }

    private Parsed wanted() {
        Parsed parsed = version;
        if (parsed == null) {
            parsed = new Parsed(Versions.parse(text(Fields.VERSION)));
            version = parsed;
        }
        return parsed;
    }

    private Parsed running() {
        Parsed parsed = runningVersion;
        if (parsed == null) {
            parsed = new Parsed(lowestReported().or(this::version));
            runningVersion = parsed;
        }
        return parsed;
    }

    private Optional<Version> lowestReported() {
        return Versions.lowest(members().stream().map(EtcdCluster.Member::version));
    }

    public String clusterDomain() {
        String written = text(Fields.CLUSTER_DOMAIN);
        return written.isEmpty() ? "cluster.local" : written;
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

    public void findTypeFaults(Consumer<TypeFault> report) {
        if (!decoding().isWellTyped) {
            Decoding.findTypeFaults(schema, json, report);
        }
    }

    /** Reports unknown fields under {@code spec}, and spec fields that were written beside {@code spec}. */
    public void findUnknownFields(Consumer<UnknownField> report) {
        UnknownField.findAll(schema, json, report);
    }

    /** Returns this cluster as it would be once every member runs that version and votes. */
    public ClusterDocument withVoters(String version) {
        ArrayNode members = json.arrayNode();
        for (int i = 0; i < Math.min(spec().size(), Spec.MAX_SIZE); i++) {
            members.addObject().put("name", "etcd-" + i).put("role", "Follower").put("version", version);
        }
        return with(Edit.setting(Fields.MEMBERS, members, json));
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

    /** The JSON of the model: without unknown or ill-typed members. */
    JsonNode decoded() {
        return decoding().walk.result();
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

    ClusterDocument with(Edit edit) {
        return with(edit.applyTo(json));
    }
}
