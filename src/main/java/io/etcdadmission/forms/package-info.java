/** The list of forms. Each has a package of its own below this one. */
@NullMarked
package io.etcdadmission.forms;

import org.jspecify.annotations.NullMarked;
