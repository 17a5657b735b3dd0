/** Works out which programs a shell script starts, and with what arguments. It runs nothing, and knows nothing of etcd. */
@NullMarked
package io.etcdadmission.shell;

import org.jspecify.annotations.NullMarked;
