package io.etcdadmission.etcd;

import java.util.List;

/** Finding the other members through a service, in place of {@code initial-cluster}. */
public final class Discovery {
    /** The flags that switch discovery on. Every other {@code discovery-*} flag only tunes it. */
    public static final List<String> FLAGS =
            List.of("discovery", "discovery-srv", "discovery-endpoints", "discovery-token");

    private Discovery() {}
}
