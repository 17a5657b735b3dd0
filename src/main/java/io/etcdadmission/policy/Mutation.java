package io.etcdadmission.policy;

import io.etcdadmission.document.Defaulted;

/** The outcome of defaulting a write. When the verdict denies, nothing is edited. */
public record Mutation(Verdict verdict, Defaulted defaulted) {}
