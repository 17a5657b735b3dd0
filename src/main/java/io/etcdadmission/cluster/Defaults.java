package io.etcdadmission.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.etcdadmission.text.UserText;
import java.util.ArrayList;
import java.util.List;

/** What an EtcdCluster gets for the fields that it leaves absent, null or empty. */
public record Defaults(String version, String repository) {
    /** The values that the operator itself falls back on. */
    public static final Defaults OPERATOR = new Defaults("3.4.13", "quay.io/coreos/etcd");

    public static final String PROVIDER = "TApp";

    /**
     * An object with its defaults.
     *
     * @param edits the edits that were made to the object as written, in order
     * @param notices what its author should know about those edits
     */
    public record Applied(ClusterDocument document, List<Edit> edits, List<Notice> notices) {}

    public Applied onCreate(ClusterDocument object) {
        Draft draft = new Draft(object);
        fillSpec(draft, object);
        draft.set(Fields.PHASE, "Creating");
        return draft.finish();
    }

    /**
     * Applies the defaults to an update. An omitted field keeps its stored value, so that resending a short spec
     * neither downgrades the cluster nor changes its repository.
     */
    public Applied onUpdate(ClusterDocument object, ClusterDocument stored) {
        Draft draft = new Draft(object);
        fillSpec(draft, stored);
        return draft.finish();
    }

    private void fillSpec(Draft draft, ClusterDocument stored) {
        draft.fill(Fields.PROVIDER, orElse(stored.text(Fields.PROVIDER), PROVIDER));
        draft.fill(Fields.VERSION, Versions.withoutPrefix(orElse(stored.text(Fields.VERSION), version)));
        draft.fill(Fields.REPOSITORY, orElse(stored.text(Fields.REPOSITORY), repository));
        dropVersionPrefix(draft);
        fillCredentialNamespace(draft);
        fillExternalCerts(draft);
    }

    private static void dropVersionPrefix(Draft draft) {
        String written = draft.document.text(Fields.VERSION);
        String version = Versions.withoutPrefix(written);
        if (!version.equals(written)) {
            draft.set(Fields.VERSION, version);
            draft.notices.add(new Notice(
                    Fields.VERSION,
                    "%s is stored as %s, which a GitOps tool will show as a difference; drop the v"
                            .formatted(UserText.quoted(written), UserText.quoted(version))));
        }
    }

    private static void fillCredentialNamespace(Draft draft) {
        String namespace = draft.document.namespace();
        if (!draft.document.text(Fields.CREDENTIAL_NAME).isEmpty() && !namespace.isEmpty()) {
            draft.fill(Fields.CREDENTIAL_NAMESPACE, namespace);
        }
    }

    // The operator's CRD requires all three keys, even when only one is used.
    private static void fillExternalCerts(Draft draft) {
        if (draft.document.written(Fields.EXTERNAL_CERTS).isObject()) {
            for (CertificateRole role : CertificateRole.values()) {
                draft.fill(role.secretField(), "");
            }
        }
    }

    private static String orElse(String value, String fallback) {
        return value.isEmpty() ? fallback : value;
    }

    private static final class Draft {
        private final List<Edit> edits = new ArrayList<>();
        private final List<Notice> notices = new ArrayList<>();
        private ClusterDocument document;

        Draft(ClusterDocument document) {
            this.document = document;
        }

        void fill(FieldPath field, String value) {
            if (document.text(field).isEmpty()) {
                set(field, value);
            }
        }

        /** Leaves an ill-typed value alone: it is for its author to correct. */
        void set(FieldPath field, String text) {
            JsonNode value = TextNode.valueOf(text);
            if (!value.equals(document.written(field)) && document.isReadable(field)) {
                Edit edit = Edit.setting(field, value, document.written(FieldPath.ROOT));
                edits.add(edit);
                document = document.with(edit);
            }
        }

        Applied finish() {
            return new Applied(document, List.copyOf(edits), List.copyOf(notices));
        }
    }
}
