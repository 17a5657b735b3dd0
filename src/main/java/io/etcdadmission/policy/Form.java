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
import java.util.Map;
import java.util.Optional;

/**
 * One way of writing down an etcd cluster. It makes a plan, and that is all that the rules about etcd need. A form that
 * reads several kinds has one instance for each, all with the same name.
 */
public interface Form {
    /** The form's name in {@code --forms} and the policy file. It is public and permanent. */
    String name();

    Kind kind();

    /** A record whose components are the document's fields. It decides what has a wrong type, and what is unknown. */
    Class<?> model();

    /** Makes the document's plan. It must not fail, whatever the document holds. */
    Plan plan(ClusterDocument document);

    /** Adds the form's own rules, and adapts or removes shared ones. */
    default void configure(RuleSet rules) {}

    /** The plan of each etcd in the document, by a name that it keeps through a change. */
    default Map<String, Plan> plans(ClusterDocument document) {
        return Map.of("", document.readAs(Plan.class, this::plan));
    }

    /**
     * Whether the kind is made for more than etcd. Its documents then belong to everyone, and nothing about them is
     * refused but what the rules know about etcd.
     */
    default boolean isShared() {
        return false;
    }

    /** Whether a document of this kind describes an etcd. It is asked of every document, so it must be quick. */
    default boolean describesEtcd(JsonNode json) {
        return true;
    }

    /** The same question, for a document whose file may have a telling name. */
    default boolean describesEtcd(JsonNode json, String file) {
        return describesEtcd(json);
    }

    /** Whether another stored object stands for this one in an audit, as a StatefulSet does for its Pods. */
    default boolean isCoveredByOwner(JsonNode json) {
        return false;
    }

    /** Why no rule may deny this document, or empty if they may. */
    default String whyNeverDenied(ClusterDocument document) {
        return "";
    }

    /** The document with the status that it would have if every member ran that version. */
    default ClusterDocument asIfRunning(ClusterDocument document, String version) {
        return document;
    }

    /** When a change from one document to the other restarts the pods. */
    default Rollout.When restartsPods(ClusterDocument before, ClusterDocument after) {
        Rollout rollout = plan(after).rollout();
        return rollout.changesSince(plan(before).rollout()).isEmpty() ? Rollout.When.NEVER : rollout.settings();
    }

    /** The field in which the user can choose the image's release. */
    default Origin releaseField(ClusterDocument document, Image image) {
        return image.versionField();
    }

    /** What to know if a new release does not reach the members by a change of the document alone. */
    default Optional<String> howTheImageArrives() {
        return Optional.empty();
    }

    /** The field that a request to the subresource {@code scale} changes. Without one, such a request is not judged. */
    default Optional<FieldPath> scaleField() {
        return Optional.empty();
    }

    /** Whether a finding at this field may be different in another namespace. */
    default boolean dependsOnNamespace(FieldPath field) {
        return false;
    }

    /** Whether an object with this owner reference is a part of one of the form's clusters. */
    default boolean manages(JsonNode owner) {
        return !isShared()
                && kind().is(
                                owner.path("apiVersion").asText(),
                                owner.path("kind").asText());
    }

    /** Whether a patch of the stored object would be accepted, and not be undone. */
    default boolean keepsPatches(ClusterDocument document, boolean hasOwner) {
        return !hasOwner && whyNeverDenied(document).isEmpty();
    }

    /** What {@code audit} says about an object's owner, unless that is simply where to make changes. */
    default Optional<String> noteOnOwner(ClusterDocument document, String owner) {
        return Optional.empty();
    }

    /** What starts each line about a stored object, which has no file to tell it from one of another form. */
    default String linePrefix() {
        return (isShared() ? kind().name() : name()) + ": ";
    }

    /** Lets a document take over what has been worked out for an earlier version, to save time. */
    default void reuse(ClusterDocument document, ClusterDocument earlier) {}

    default ClusterDocument read(ClusterReader reader, ObjectNode json, String namespace) {
        return reader.read(json, namespace, model());
    }
}
