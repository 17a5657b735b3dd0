/** The AdmissionReview protocol: two controllers, their shared request handling, and the beans that decide. */
@NullMarked
package io.etcdadmission.admission;

import org.jspecify.annotations.NullMarked;
