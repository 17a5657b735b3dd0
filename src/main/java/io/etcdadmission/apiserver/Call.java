package io.etcdadmission.apiserver;

import java.util.function.Consumer;

/**
 * Who asks a handler, and where.
 *
 * @param namespace empty for all namespaces, or for a resource that has none
 * @param subresource through which the object is reached, or empty
 * @param isDryRun a write is to be judged and answered as usual, and change nothing
 * @param warnings takes lines for kubectl to show
 */
public record Call(User user, String namespace, String subresource, boolean isDryRun, Consumer<String> warnings) {
    Call asDryRun() {
        return new Call(user, namespace, subresource, true, warnings);
    }
}
