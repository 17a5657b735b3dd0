/** A document of any form, with its paths, types, quantities and edits. */
@NullMarked
package io.etcdadmission.document;

import org.jspecify.annotations.NullMarked;
