/** What check and audit found, in each output format. */
@NullMarked
package io.etcdadmission.report;

import org.jspecify.annotations.NullMarked;
