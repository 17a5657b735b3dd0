/** Turns the advice of a finding into a JSON Patch on the user's document, and tries that patch on the rules. */
@NullMarked
package io.etcdadmission.repair;

import org.jspecify.annotations.NullMarked;
