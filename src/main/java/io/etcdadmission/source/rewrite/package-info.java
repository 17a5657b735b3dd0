/** Makes patches in the text of a file, and leaves every other byte as it is. */
@NullMarked
package io.etcdadmission.source.rewrite;

import org.jspecify.annotations.NullMarked;
