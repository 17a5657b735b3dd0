package io.etcdadmission.apiserver;

import java.util.function.Consumer;

/**
 * The caller and the scope of one call to a handler.
 *
 * @param namespace empty for all namespaces, or for a resource that has none
 * @param subresource the subresource through which the object is reached, or empty
 * @param isDryRun whether a write is to be checked and answered as usual, but change nothing
 * @param warnings takes lines for kubectl to show
 */
public record Call(User user, String namespace, String subresource, boolean isDryRun, Consumer<String> warnings) {
    public Call asDryRun() {
        return new Call(user, namespace, subresource, true, warnings);
    }
}
