package io.etcdadmission.forms.kstone;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;

/**
 * An EtcdCluster as its operator reads it. As in Go, an absent field is its zero value, so only the fields whose
 * absence means something are nullable.
 */
public record EtcdCluster(Metadata metadata, Spec spec, Status status) {
    public static final String GROUP = "etcd.tkestack.io";
    public static final String API_VERSION = GROUP + "/v1alpha1";
    public static final String KIND = "EtcdCluster";
    public static final String RESOURCE = "etcdclusters";

    /** Only its types are checked. Rules read the metadata as it was written. */
    record Metadata(String name, String namespace, Map<String, String> labels, Map<String, String> annotations) {}

    record Status(String phase, List<Member> members) {
        static final Status EMPTY = new Status("", List.of());

        public Status {
            phase = requireNonNullElse(phase, "");
            members = requireNonNullElse(members, List.of());
        }
    }

    /**
     * A member as the status reports it. Its id is left out: half of all ids overflow a long, and some arrive rounded
     * past 2^64.
     */
    record Member(String name, String role, String version) {
        public Member {
            name = requireNonNullElse(name, "");
            role = requireNonNullElse(role, "");
            version = requireNonNullElse(version, "");
        }

        /** The text that the operator compares with an entry of {@code spec.learners}. */
        String index() {
            return name.substring(name.lastIndexOf('-') + 1);
        }

        /** The operator marks learners from the member list alone, so a member with no role yet is a voter. */
        boolean votes() {
            return !role.equals("Learner");
        }
    }
}
