package io.etcdadmission.forms;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.cluster.ClusterDocument;
import io.etcdadmission.cluster.ClusterReader;
import io.etcdadmission.cluster.FieldPath;
import io.etcdadmission.cluster.Reference;
import io.etcdadmission.compatibility.Internal;
import io.etcdadmission.etcd.plan.Plan;
import java.util.Map;

/** One way of writing down an etcd cluster. It makes a plan, and that is all that the rules about etcd need. */
@Internal
public interface Form {
    /** The form's name in {@code --forms} and the policy file. It is public and permanent. */
    String name();

    Kind kind();

    /** A record whose components are the document's fields. It decides what has a wrong type, and what is unknown. */
    Class<?> model();

    /** Makes the document's plan. It must not fail, whatever the document holds. */
    Plan plan(ClusterDocument document);

    /** The Secrets and StorageClasses that {@code audit} should look for, by the field that names each. */
    default Map<FieldPath, Reference> references(ClusterDocument document) {
        return Map.of();
    }

    /** The document with the status that it would have if every member ran that version. */
    default ClusterDocument asIfRunning(ClusterDocument document, String version) {
        return document;
    }

    default ClusterDocument read(ClusterReader reader, ObjectNode json, String namespace) {
        return reader.read(json, namespace, model());
    }
}
