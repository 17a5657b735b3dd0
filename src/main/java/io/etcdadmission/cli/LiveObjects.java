package io.etcdadmission.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.kubeclient.Api;
import io.etcdadmission.restmapper.ApiResource;
import io.etcdadmission.restmapper.RestMapper;
import java.util.List;
import java.util.Optional;

/** The objects that the cluster has now, fetched one by one so that {@code get} is all the permission needed. */
final class LiveObjects implements OldObjects {
    private final Api api;
    private final ApiResource resource;

    LiveObjects(Api api) {
        this.api = api;
        this.resource = EtcdClusterResource.find(new RestMapper(api));
    }

    @Override
    public List<Old> find(String namespace, String name) {
        return resource.in(namespace).find(api, name, Api.JSON).stream()
                .map(json -> new Old("the cluster", (ObjectNode) json))
                .toList();
    }

    @Override
    public Optional<String> whyNew(String name) {
        return Optional.of("the cluster has none of this namespace and name");
    }

    @Override
    public boolean areStored() {
        return true;
    }
}
