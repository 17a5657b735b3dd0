package io.etcdadmission.policy;

import io.etcdadmission.cluster.Defaults;

/** The outcome of defaulting a write. When the verdict denies, nothing is edited. */
public record Mutation(Verdict verdict, Defaults.Applied defaulted) {}
