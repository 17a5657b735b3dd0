/** What users write: quoting it in messages, near misses, and the forms that Kubernetes demands of names. */
@NullMarked
package io.etcdadmission.text;

import org.jspecify.annotations.NullMarked;
