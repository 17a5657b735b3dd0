/** A kit for Kubernetes-style APIs: register resources, and it serves them with discovery, OpenAPI and errors. */
@NullMarked
package io.etcdadmission.apiserver;

import org.jspecify.annotations.NullMarked;
