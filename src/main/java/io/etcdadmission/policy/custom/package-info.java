/** Rules that users write in CEL. Nothing here is loaded unless the policy file has one. */
@NullMarked
package io.etcdadmission.policy.custom;

import org.jspecify.annotations.NullMarked;
