/** The rules, one file per topic. */
@NullMarked
package io.etcdadmission.policy.rules;

import org.jspecify.annotations.NullMarked;
