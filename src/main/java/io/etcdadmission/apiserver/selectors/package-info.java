/** Label selectors and field selectors. */
@NullMarked
package io.etcdadmission.apiserver.selectors;

import org.jspecify.annotations.NullMarked;
