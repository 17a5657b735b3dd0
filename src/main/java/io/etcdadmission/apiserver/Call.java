package io.etcdadmission.apiserver;

import java.util.function.Consumer;

/**
 * Who asks a handler, and where.
 *
 * @param namespace empty for all namespaces, or for a resource that has none
 * @param warnings takes lines for kubectl to show
 */
public record Call(User user, String namespace, Consumer<String> warnings) {}
