/** What is served with the kit: reports on stored EtcdClusters, and reviews of changes. */
@NullMarked
package io.etcdadmission.resources;

import org.jspecify.annotations.NullMarked;
