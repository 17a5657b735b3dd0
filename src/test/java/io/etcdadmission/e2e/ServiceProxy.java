package io.etcdadmission.e2e;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Plays kube-proxy on loopback: new connections go to the endpoints in turn, and then stick to theirs. */
final class ServiceProxy implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private volatile List<WebhookProcess> endpoints = List.of();

    ServiceProxy() throws IOException {
        threads.execute(this::accept);
    }

    int port() {
        return listener.getLocalPort();
    }

    void routeTo(WebhookProcess... replicas) {
        endpoints = List.of(replicas);
    }

    private void accept() {
        try {
            for (int turn = 0; ; turn++) {
                Socket caller = listener.accept();
                List<WebhookProcess> current = endpoints;
                int port = current.get(turn % current.size()).url().getPort();
                threads.execute(() -> join(caller, port, threads));
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }

    static void join(Socket caller, int port, ExecutorService threads) {
        try (caller;
                Socket replica = new Socket(InetAddress.getLoopbackAddress(), port)) {
            caller.setTcpNoDelay(true);
            replica.setTcpNoDelay(true);
            threads.execute(() -> copy(caller, replica));
            copy(replica, caller);
        } catch (IOException refused) {
            // The caller sees its connection close, and fails.
        }
    }

    private static void copy(Socket from, Socket to) {
        try {
            from.getInputStream().transferTo(to.getOutputStream());
            to.shutdownOutput();
        } catch (IOException closed) {
            // The other direction has ended the connection.
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
    }
}
