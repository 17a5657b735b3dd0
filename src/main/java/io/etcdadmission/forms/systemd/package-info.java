/** A unit of systemd that runs etcd, with its drop-ins and its files of variables. */
@NullMarked
package io.etcdadmission.forms.systemd;

import org.jspecify.annotations.NullMarked;
