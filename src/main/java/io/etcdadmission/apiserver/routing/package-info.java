/** Reads a request, and passes it to the right method of its handler. */
@NullMarked
package io.etcdadmission.apiserver.routing;

import org.jspecify.annotations.NullMarked;
