/** Renders the charts of Flux, Argo CD and chart folders with the user's helm, and traces the result to its values. */
@NullMarked
package io.etcdadmission.source.helm;

import org.jspecify.annotations.NullMarked;
