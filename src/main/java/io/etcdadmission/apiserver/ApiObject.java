package io.etcdadmission.apiserver;

import io.fabric8.kubernetes.api.model.ObjectMeta;

/** A Java type that can be served. Its JSON leaves out {@code apiVersion} and {@code kind}, which the kit adds. */
public interface ApiObject {
    ObjectMeta metadata();
}
