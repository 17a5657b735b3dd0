package io.etcdadmission.resources;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.etcdadmission.admission.Hooks;
import io.etcdadmission.apiserver.storage.Storage;
import io.etcdadmission.cluster.ClusterReader;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.sandbox.store.ClusterStore;

/** {@link ClusterStore} under the name that is part of the released API. */
public final class StoredClusters extends ClusterStore {
    public StoredClusters(Storage storage, Hooks hooks, Policy policy, ClusterReader reader, ObjectMapper mapper) {
        super(storage, hooks, policy, reader, mapper);
    }
}
