/** etcd's own configuration file, and files of ETCD_* variables. */
@NullMarked
package io.etcdadmission.forms.configfile;

import org.jspecify.annotations.NullMarked;
