/** What several forms need to read command lines, variables and image names. */
@NullMarked
package io.etcdadmission.forms.shared;

import org.jspecify.annotations.NullMarked;
