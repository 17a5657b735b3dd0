/** Plans the upgrades of all etcds in some files or in a cluster. */
@NullMarked
package io.etcdadmission.upgrade.run;

import org.jspecify.annotations.NullMarked;
