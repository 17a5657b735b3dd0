/** Reads the policy file. */
@NullMarked
package io.etcdadmission.policy.file;

import org.jspecify.annotations.NullMarked;
