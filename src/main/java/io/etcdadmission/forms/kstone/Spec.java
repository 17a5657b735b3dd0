package io.etcdadmission.forms.kstone;

import static java.util.Objects.requireNonNullElse;

import io.etcdadmission.document.ClusterDocument;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code spec} of an EtcdCluster. {@code size} counts voters and learners together. */
record Spec(
        String provider,
        int size,
        String version,
        String repository,
        @Nullable Integer clientPort,
        List<String> learners,
        Secure secure,
        Template template) {
    static final int MIN_SIZE = 1;
    static final int MAX_SIZE = 7;
    static final int DEFAULT_CLIENT_PORT = 2379;
    static final int PEER_PORT = 2380;

    static final Spec EMPTY = new Spec("", 0, "", "", null, List.of(), Secure.EMPTY, Template.EMPTY);

    public Spec {
        provider = requireNonNullElse(provider, "");
        version = requireNonNullElse(version, "");
        repository = requireNonNullElse(repository, "");
        learners = requireNonNullElse(learners, List.of());
        secure = requireNonNullElse(secure, Secure.EMPTY);
        template = requireNonNullElse(template, Template.EMPTY);
    }

    /** The model of a document's spec, in which an ill-typed value counts as absent. */
    static Spec of(ClusterDocument document) {
        return KstoneCluster.of(document).spec();
    }

    int effectiveClientPort() {
        return clientPort == null ? DEFAULT_CLIENT_PORT : clientPort;
    }

    boolean hasClaim() {
        return template.persistentVolumeClaimSpec() != null;
    }
}
