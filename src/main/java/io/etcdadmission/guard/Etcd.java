package io.etcdadmission.guard;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.policy.Context;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Verdict;
import io.etcdadmission.policy.Write;
import io.etcdadmission.running.Disruption;
import io.etcdadmission.running.PodLayout;
import java.util.Optional;

/** A stored object that describes an etcd. */
record Etcd(Form form, ClusterDocument document) {
    // No real cluster comes near this, and it bounds the reads for one request.
    private static final int MOST_MEMBERS = 31;

    static boolean isGuardOffFor(JsonNode object) {
        return Fields.GUARD.in(object).asText().equals("off");
    }

    String namespace() {
        return document.namespace();
    }

    String name() {
        return document.text(Fields.NAME);
    }

    ObjectNode json() {
        return (ObjectNode) document.written(FieldPath.ROOT);
    }

    Optional<PodLayout> layout() {
        return document.isTooLarge()
                ? Optional.empty()
                : form.layout(document).filter(layout -> layout.size() >= 0 && (layout.size() <= MOST_MEMBERS));
    }

    Verdict verdictOn(Disruption disruption, Context.Requester requester, Policy policy) {
        return policy.validate(Write.disrupt(form, document, Optional.of(requester), disruption));
    }

    Ruling ruling(Verdict verdict) {
        return Ruling.of(verdict, form.kind(), namespace(), name());
    }
}
