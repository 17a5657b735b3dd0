package io.etcdadmission.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.zafarkhaja.semver.Version;
import io.etcdadmission.compatibility.Internal;
import io.etcdadmission.etcd.Release;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One EtcdCluster in two views: the JSON as it was written, and the model of all in it that can be decoded. */
public final class ClusterDocument {
    /** What to say after the name of an object that {@link #isTooLarge}. */
    public static final String TOO_LARGE =
            "holds more than " + Decoding.MAX_STRUCTS + " objects, too many to judge; shorten its lists";

    private final ObjectNode json;
    private final String fallbackNamespace;
    private final ClusterReader reader;

    // Each is worked out on first use: defaulting needs no model, and a dozen rules ask for the same things.
    private volatile @Nullable Decoding decoding;
    private volatile @Nullable Spec spec;
    private volatile EtcdCluster.@Nullable Status status;
    private volatile @Nullable Launch launch;
    private volatile @Nullable Parsed version;
    private volatile @Nullable Parsed runningVersion;

    private record Parsed(Optional<Version> version, Optional<Release> release) {
        Parsed(Optional<Version> version) {
            this(version, version.flatMap(Versions::releaseOf));
        }
    }

    ClusterDocument(ObjectNode json, String fallbackNamespace, ClusterReader reader) {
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
        EtcdCluster.Status bound = status;
        if (bound == null) {
            bound = reader.statusOf(decoded());
            status = bound;
        }
        return bound.members();
    }

    public Launch launch() {
        Launch derived = launch;
        if (derived == null) {
            derived = new Launch(this);
            launch = derived;
        }
        return derived;
    }

    /** {@code spec.version}, when it can be read. */
    public Optional<Version> version() {
        return wanted().version();
    }

    /** The same, when it is of etcd 3. */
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
        Set<String> seen = new HashSet<>();
        Version lowest = null;
        for (EtcdCluster.Member member : members()) {
            Version reported = seen.add(member.version())
                    ? Versions.parse(member.version()).orElse(null)
                    : null;
            if (reported != null && (lowest == null || Versions.PRECEDENCE.compare(reported, lowest) < 0)) {
                lowest = reported;
            }
        }
        return Optional.ofNullable(lowest);
    }

    public String clusterDomain() {
        String written = text(Fields.CLUSTER_DOMAIN);
        return written.isEmpty() ? "cluster.local" : written;
    }

    public String namespace() {
        String own = text(Fields.NAMESPACE);
        return own.isEmpty() ? fallbackNamespace : own;
    }

    /** Known before the model is built, as two bytes of JSON can stand for a struct a hundred times as large. */
    public boolean isTooLarge() {
        return decoding().isTooLarge();
    }

    public void findTypeFaults(Consumer<TypeFault> report) {
        if (decoding().mayHaveTypeFaults()) {
            reader.shape().findFaults(json, FieldPath.ROOT, report);
        }
    }

    /** Those under {@code spec}, and those of the spec that stand beside it. */
    public void findUnknownFields(Consumer<UnknownField> report) {
        UnknownField.findAll(reader.shape(), json, report);
    }

    /** As it would be once every member has started at that version, and votes. */
    public ClusterDocument withVoters(String version) {
        ArrayNode members = json.arrayNode();
        for (int i = 0; i < Math.min(spec().size(), Spec.MAX_SIZE); i++) {
            members.addObject().put("name", "etcd-" + i).put("role", "Follower").put("version", version);
        }
        return with(Edit.setting(Fields.MEMBERS, members, json));
    }

    /** False when the model's value for the field only stands in for one that could not be decoded. */
    public boolean isReadable(FieldPath field) {
        return reader.shape().acceptsAlong(field, json);
    }

    /** The string at a field, or "" when there is none. */
    public String text(FieldPath field) {
        JsonNode value = written(field);
        return value.isTextual() ? value.textValue() : "";
    }

    /** The JSON of the model: without unknown or ill-typed members. */
    JsonNode decoded() {
        return decoding().result();
    }

    private Decoding decoding() {
        Decoding done = decoding;
        if (done == null) {
            done = new Decoding(reader.shape(), json);
            decoding = done;
        }
        return done;
    }

    /** The same cluster with another value at a field that no list leads to. */
    @Internal
    public ClusterDocument with(FieldPath field, Object value) {
        return with(Edit.setting(field, reader.treeOf(value), json));
    }

    ClusterDocument with(Edit edit) {
        return new ClusterDocument(edit.applyTo(json), fallbackNamespace, reader);
    }
}
