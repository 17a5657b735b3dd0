package io.etcdadmission.policy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.ClusterReader;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.etcd.Origin;
import io.etcdadmission.etcd.plan.Image;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.etcd.plan.Rollout;
import io.etcdadmission.running.PodLayout;
import java.util.Map;
import java.util.Optional;

/**
 * One way of writing down an etcd cluster. It makes a plan, and that is all that the rules about etcd need. A form that
 * reads several kinds has one instance for each, all with the same name.
 */
public abstract class Form {
    private final String name;
    private final Kind kind;
    private final Class<?> model;

    /**
     * States what the form reads.
     *
     * @param name the form's name in {@code --forms} and the policy file, which is public and permanent
     * @param model a record whose components are the document's fields; it decides what has a wrong type, and what is unknown
     */
    protected Form(String name, Kind kind, Class<?> model) {
        this.name = name;
        this.kind = kind;
        this.model = model;
    }

    public String name() {
        return name;
    }

    public Kind kind() {
        return kind;
    }

    /** Makes the document's plan. It must not fail, whatever the document holds. */
    public abstract Plan plan(ClusterDocument document);

    /** Adds the form's own rules, and adapts or removes shared ones. */
    public void configure(RuleSet rules) {}

    /** Asks for the objects and files that the document's etcd gets settings from. */
    public void gather(JsonNode json, Surroundings surroundings) {}

    /** Whether {@link #gather} may ask for a ConfigMap. */
    public boolean usesConfigMaps() {
        return false;
    }

    /** Whether each of its plans is that of one member, whose cluster may be spread over several documents. */
    public boolean describesMembers() {
        return false;
    }

    /** Whether API servers have objects of this kind and version. */
    public boolean isServed() {
        return kind.isInClusters();
    }

    /** The plan of each etcd in the document, by a name that it keeps through a change. */
    public Map<String, Plan> plans(ClusterDocument document) {
        return Map.of("", document.readAs(Plan.class, this::plan));
    }

    /**
     * Whether the kind is made for more than etcd. Its documents then belong to everyone, and nothing about them is
     * refused but what the rules know about etcd.
     */
    public boolean isShared() {
        return false;
    }

    /** Whether a document of this kind describes an etcd. It is asked of every document, so it must be quick. */
    public boolean describesEtcd(JsonNode json) {
        return true;
    }

    /** The same question, for a document whose file may have a telling name. */
    public boolean describesEtcd(JsonNode json, String file) {
        return describesEtcd(json);
    }

    /** Whether another stored object stands for this one in an audit, as a StatefulSet does for its Pods. */
    public boolean isCoveredByOwner(JsonNode json) {
        return false;
    }

    /** Why no rule may deny this document, or empty if they may. */
    public String whyNeverDenied(ClusterDocument document) {
        return "";
    }

    /** The same question about a write, which may also be spared for what it changes. */
    public String whyNeverDenied(Write write) {
        return whyNeverDenied(write.object());
    }

    /** The document with the status that it would have if every member ran that version. */
    public ClusterDocument asIfRunning(ClusterDocument document, String version) {
        return document;
    }

    /** When a change from one document to the other restarts the pods. */
    public Rollout.When restartsPods(ClusterDocument before, ClusterDocument after) {
        Rollout rollout = plan(after).rollout();
        return rollout.changesSince(plan(before).rollout()).isEmpty() ? Rollout.When.NEVER : rollout.settings();
    }

    /** The field in which the user can choose the image's release. */
    public Origin releaseField(ClusterDocument document, Image image) {
        return image.versionField();
    }

    /** Tells the user how a new release reaches the members. Empty if changing the document is enough. */
    public Optional<String> howTheImageArrives() {
        return Optional.empty();
    }

    /** The field that a request to the subresource {@code scale} changes. Without one, such a request is not judged. */
    public Optional<FieldPath> scaleField() {
        return Optional.empty();
    }

    /** Whether a finding at this field may be different in another namespace. */
    public boolean dependsOnNamespace(FieldPath field) {
        return false;
    }

    /** Whether an object with this owner reference is a part of one of the form's clusters. */
    public boolean manages(JsonNode owner) {
        return !isShared()
                && kind().is(
                                owner.path("apiVersion").asText(),
                                owner.path("kind").asText());
    }

    /** The name of the cluster that such an owner stands for. */
    public String clusterNameOf(JsonNode owner) {
        return owner.path("name").asText();
    }

    /** How the members of this stored object run, if they are numbered pods. */
    public Optional<PodLayout> layout(ClusterDocument document) {
        return Optional.empty();
    }

    /** Whether a patch of the stored object would be accepted, and not be undone. */
    public boolean keepsPatches(ClusterDocument document, boolean hasOwner) {
        return !hasOwner && whyNeverDenied(document).isEmpty();
    }

    /** What {@code audit} says about an object's owner, in place of the usual advice to make changes there. */
    public Optional<String> noteOnOwner(ClusterDocument document, String owner) {
        return Optional.empty();
    }

    /** What starts each line about a stored object, which has no file to tell it from one of another form. */
    public String linePrefix() {
        return (isShared() ? kind().name() : name()) + ": ";
    }

    /** Lets a document take over what has been worked out for an earlier version, to save time. */
    public void reuse(ClusterDocument document, ClusterDocument earlier) {}

    public ClusterDocument read(ClusterReader reader, ObjectNode json, String namespace) {
        return reader.read(json, namespace, model);
    }
}
