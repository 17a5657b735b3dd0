/** The files with which k3s, RKE2, Talos and k0s pass settings to their etcd. */
@NullMarked
package io.etcdadmission.forms.distribution;

import org.jspecify.annotations.NullMarked;
