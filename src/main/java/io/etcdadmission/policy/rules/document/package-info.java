/** The rules on what the documents of all forms have in common: types, metadata and references. */
@NullMarked
package io.etcdadmission.policy.rules.document;

import org.jspecify.annotations.NullMarked;
