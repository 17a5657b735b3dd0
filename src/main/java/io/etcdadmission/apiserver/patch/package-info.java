/** JSON patches and merge patches. */
@NullMarked
package io.etcdadmission.apiserver.patch;

import org.jspecify.annotations.NullMarked;
