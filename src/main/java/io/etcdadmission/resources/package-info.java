/** The released entry points to the extension API and to the store of the sandbox. */
@NullMarked
package io.etcdadmission.resources;

import org.jspecify.annotations.NullMarked;
