/** The rules that come from how kstone's operator behaves. */
@NullMarked
package io.etcdadmission.policy.rules.kstone;

import org.jspecify.annotations.NullMarked;
