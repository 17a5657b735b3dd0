package io.etcdadmission.forms;

import io.etcdadmission.compatibility.Internal;

/** Text that a tool such as clusterctl, cloud-init or a shell fills in before etcd gets it. */
@Internal
public final class Placeholders {
    private Placeholders() {}

    public static boolean areIn(String text) {
        return text.contains("${") || text.contains("{{");
    }
}
