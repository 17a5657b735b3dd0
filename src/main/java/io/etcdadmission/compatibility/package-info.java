/** What tells the released API from the rest. */
@NullMarked
package io.etcdadmission.compatibility;

import org.jspecify.annotations.NullMarked;
