/** Judges files, as the changes that applying them would make. */
@NullMarked
package io.etcdadmission.check;

import org.jspecify.annotations.NullMarked;
