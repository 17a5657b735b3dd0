/** The discovery and OpenAPI documents. */
@NullMarked
package io.etcdadmission.apiserver.openapi;

import org.jspecify.annotations.NullMarked;
