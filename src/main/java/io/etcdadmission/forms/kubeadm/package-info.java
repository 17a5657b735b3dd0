/** kubeadm's ClusterConfiguration, alone or inside Cluster API's KubeadmControlPlane. */
@NullMarked
package io.etcdadmission.forms.kubeadm;

import org.jspecify.annotations.NullMarked;
