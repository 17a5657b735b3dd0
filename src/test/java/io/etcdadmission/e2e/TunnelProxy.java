package io.etcdadmission.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Joins every caller to one port on loopback, after an opening that the test chooses. */
final class TunnelProxy implements AutoCloseable {
    interface Opening {
        void run(Socket caller) throws IOException, InterruptedException;
    }

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<String> heard = new CopyOnWriteArrayList<>();

    /** An HTTP proxy, which ignores the address that it is asked for. */
    TunnelProxy(int target) throws IOException {
        threads.execute(() -> accept(target, this::grantTunnel));
    }

    TunnelProxy(int target, Opening opening) throws IOException {
        threads.execute(() -> accept(target, opening));
    }

    int port() {
        return listener.getLocalPort();
    }

    List<String> heard() {
        return heard;
    }

    private void grantTunnel(Socket caller) throws IOException {
        new BufferedReader(new InputStreamReader(caller.getInputStream(), UTF_8))
                .lines()
                .takeWhile(line -> !line.isEmpty())
                .forEach(heard::add);
        caller.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(UTF_8));
    }

    private void accept(int target, Opening opening) {
        try {
            while (true) {
                Socket caller = listener.accept();
                threads.execute(() -> {
                    try (caller) {
                        opening.run(caller);
                        ServiceProxy.join(caller, target, threads);
                    } catch (IOException | InterruptedException ended) {
                        // The caller sees its connection close.
                    }
                });
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
    }
}
