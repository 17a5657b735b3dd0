/** How rules become a verdict. No Spring and no I/O, so that any caller gets the same answer. */
@NullMarked
package io.etcdadmission.policy;

import org.jspecify.annotations.NullMarked;
