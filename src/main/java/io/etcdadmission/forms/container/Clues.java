package io.etcdadmission.forms.container;

import java.util.Set;

/**
 * What tells a member from a client when a program that is out of sight starts it.
 *
 * @param setsAListener whether a variable says where etcd listens
 */
public record Clues(String name, boolean setsAListener, boolean opensEtcdsPort) {
    private static final Set<String> LISTENER_VARIABLES = Set.of("ETCD_LISTEN_CLIENT_URLS", "ETCD_LISTEN_PEER_URLS");

    public static boolean isListener(String variable) {
        return LISTENER_VARIABLES.contains(variable);
    }

    public static boolean isEtcdsPort(int port) {
        return port == 2379 || port == 2380;
    }
}
