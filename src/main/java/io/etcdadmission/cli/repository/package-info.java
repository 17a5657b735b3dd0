/** Reads a GitOps repository: its Git history, its kustomizations and its Helm charts. */
@NullMarked
package io.etcdadmission.cli.repository;

import org.jspecify.annotations.NullMarked;
