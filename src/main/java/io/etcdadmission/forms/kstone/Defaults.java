package io.etcdadmission.forms.kstone;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.Defaulted;
import io.etcdadmission.document.Edit;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Notice;
import io.etcdadmission.document.Versions;
import io.etcdadmission.policy.Defaulter;
import io.etcdadmission.policy.Write;
import io.etcdadmission.text.UserText;
import java.util.ArrayList;
import java.util.List;

/** What an EtcdCluster gets for the fields that it leaves absent, null or empty. */
record Defaults(String version, String repository) {
    /** The values that the operator itself falls back on. */
    static final Defaults OPERATOR = new Defaults("3.4.13", "quay.io/coreos/etcd");

    static final String PROVIDER = "TApp";

    static Defaults of(Defaulter.ImageDefaults chosen) {
        return new Defaults(
                chosen.version().orElse(OPERATOR.version), chosen.repository().orElse(OPERATOR.repository));
    }

    /**
     * In an update, an omitted field keeps its stored value, so that resending a short spec neither downgrades the
     * cluster nor changes its repository.
     */
    Defaulted appliedTo(Write write) {
        Draft draft = new Draft(write.object());
        fillSpec(draft, write.stored());
        if (write.operation() == Write.Operation.CREATE) {
            draft.set(KstoneFields.PHASE, "Creating");
        }
        return draft.finish();
    }

    private void fillSpec(Draft draft, ClusterDocument stored) {
        draft.fill(KstoneFields.PROVIDER, orElse(stored.text(KstoneFields.PROVIDER), PROVIDER));
        draft.fill(KstoneFields.VERSION, Versions.withoutPrefix(orElse(stored.text(KstoneFields.VERSION), version)));
        draft.fill(KstoneFields.REPOSITORY, orElse(stored.text(KstoneFields.REPOSITORY), repository));
        dropVersionPrefix(draft);
        fillCredentialNamespace(draft);
        fillExternalCerts(draft);
    }

    private static void dropVersionPrefix(Draft draft) {
        String written = draft.document.text(KstoneFields.VERSION);
        String version = Versions.withoutPrefix(written);
        if (!version.equals(written)) {
            draft.set(KstoneFields.VERSION, version);
            draft.notices.add(new Notice(
                    KstoneFields.VERSION,
                    "%s is stored as %s, which a GitOps tool will show as a difference; drop the v"
                            .formatted(UserText.quoted(written), UserText.quoted(version))));
        }
    }

    private static void fillCredentialNamespace(Draft draft) {
        String namespace = draft.document.namespace();
        if (!draft.document.text(KstoneFields.CREDENTIAL_NAME).isEmpty() && !namespace.isEmpty()) {
            draft.fill(KstoneFields.CREDENTIAL_NAMESPACE, namespace);
        }
    }

    // The operator's CRD requires all three keys, even when only one is used.
    private static void fillExternalCerts(Draft draft) {
        if (draft.document.written(KstoneFields.EXTERNAL_CERTS).isObject()) {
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

        Defaulted finish() {
            return new Defaulted(document, List.copyOf(edits), List.copyOf(notices));
        }
    }
}
