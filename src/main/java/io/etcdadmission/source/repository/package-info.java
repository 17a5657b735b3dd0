/** Reads a GitOps repository: its Git history, its kustomizations and its Helm charts. */
@NullMarked
package io.etcdadmission.source.repository;

import org.jspecify.annotations.NullMarked;
