package io.etcdadmission.e2e;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;

/** Loopback ports for programs that a test starts later. */
final class Ports {
    private static final int COUNT = 4_000;
    // Below those that the kernel hands out, and apart for each of the JVMs that run tests side by side.
    private static final int FIRST = 20_000 + COUNT * Integer.getInteger("fork", 0);
    private static final AtomicInteger TAKEN = new AtomicInteger(new Random().nextInt(COUNT));

    private Ports() {}

    static int free() throws IOException {
        for (int tries = 0; tries < COUNT; tries++) {
            int port = FIRST + TAKEN.getAndIncrement() % COUNT;
            try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
                return socket.getLocalPort();
            } catch (BindException inUse) {
                // The next one may be free.
            }
        }
        throw new BindException("no free port from " + FIRST);
    }
}
