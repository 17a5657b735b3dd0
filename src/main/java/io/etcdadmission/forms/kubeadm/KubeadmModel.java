package io.etcdadmission.forms.kubeadm;

import java.util.List;
import java.util.Map;

/**
 * The types of the fields under {@code etcd.local}. Older versions of the API have the flags as a map, and newer ones
 * as a list.
 */
final class KubeadmModel {
    private KubeadmModel() {}

    record Named(String name, String value) {}

    record Local<A>(String dataDir, String imageRepository, String imageTag, A extraArgs, List<Named> extraEnvs) {}

    record Etcd<A>(Local<A> local) {}

    record WithMap(Etcd<Map<String, String>> etcd) {}

    record WithList(Etcd<List<Named>> etcd) {}

    record ConfigSpec<C>(C clusterConfiguration) {}

    record Spec<C>(ConfigSpec<C> kubeadmConfigSpec) {}

    record PlaneWithMap(Spec<WithMap> spec) {}

    record PlaneWithList(Spec<WithList> spec) {}
}
