/** Ties the documents of a run together: ConfigMaps, the files beside a unit or a Compose file, members, and the objects of Helm releases. */
@NullMarked
package io.etcdadmission.source.related;

import org.jspecify.annotations.NullMarked;
