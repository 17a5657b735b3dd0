/** The AdmissionReview protocol: two controllers, one frame, and the beans that decide. */
@NullMarked
package io.etcdadmission.admission;

import org.jspecify.annotations.NullMarked;
