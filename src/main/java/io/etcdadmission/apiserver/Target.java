package io.etcdadmission.apiserver;

/**
 * What a request asks for, as Kubernetes' authorizers read it. Parts that the path does not name are empty.
 *
 * @param verb such as list or create; without a resource, the HTTP method in lower case
 */
public record Target(
        String verb,
        String path,
        String group,
        String version,
        String namespace,
        String resource,
        String name,
        String subresource) {

    public boolean isResource() {
        return !resource.isEmpty();
    }
}
