/** Chooses how to answer by the {@code Accept} header, and writes the answer. */
@NullMarked
package io.etcdadmission.apiserver.negotiation;

import org.jspecify.annotations.NullMarked;
