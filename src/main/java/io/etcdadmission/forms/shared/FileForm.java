package io.etcdadmission.forms.shared;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.etcd.plan.DataVolume;
import io.etcdadmission.etcd.plan.Image;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Kind;
import io.etcdadmission.policy.RuleSet;
import io.etcdadmission.policy.rules.SharedRules;
import java.util.stream.Stream;

/** A form whose documents are files that configure one member, and that may hold much else. */
public abstract class FileForm extends Form {
    protected FileForm(String name, Kind kind) {
        super(name, kind, JsonNode.class);
    }

    @Override
    public boolean isShared() {
        return true;
    }

    @Override
    public boolean describesMembers() {
        return true;
    }

    @Override
    public void configure(RuleSet rules) {
        Stream.of(SharedRules.FOR_OPERATORS, SharedRules.FOR_PODS, SharedRules.FOR_OBJECTS, SharedRules.FOR_RUNNING)
                .forEach(rules::remove);
    }

    /** The plan of one member, which is taken to be new if it is one of a whole set of files that found a cluster. */
    protected static Plan planOfMember(ClusterDocument document, String key, Image image, Invocation invocation) {
        Plan plan = Plan.ofOneMember(image, invocation);
        return ClusterRules.foundsCluster(document, key) ? plan.withVolume(DataVolume.UNKNOWN_BUT_EMPTY) : plan;
    }

    /** The image that the field names or, if there is none, what is known without it. */
    protected static Image imageAt(FieldPath field, ClusterDocument document) {
        return document.text(field).isEmpty()
                ? Image.unstated(document.assumedRelease())
                : ImageName.parse(document.text(field)).at(field, document.assumedRelease());
    }
}
