package io.etcdadmission.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Base64;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.ToIntBiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Forwards ports as a kubelet does, to ports on loopback. */
final class PlayedKubelet implements AutoCloseable {
    private static final Pattern REQUEST =
            Pattern.compile("(?is)GET /portForward/[^/]+/([^?]+)\\?port=(\\d+) .*Sec-WebSocket-Key: (\\S+).*");

    private final ServerSocket server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final ToIntBiFunction<String, Integer> ports;

    /** {@code ports} takes a pod's name and its port. */
    PlayedKubelet(TestCertificate certificate, ToIntBiFunction<String, Integer> ports) throws Exception {
        this.ports = ports;
        server = certificate
                .trustingContext(certificate.keyManagers())
                .getServerSocketFactory()
                .createServerSocket(0, 50, InetAddress.getLoopbackAddress());
        var unused = threads.submit(() -> {
            while (true) {
                Socket caller = server.accept();
                var ignored = threads.submit(() -> serve(caller));
            }
        });
    }

    void register(ControlPlane plane, String node) throws Exception {
        plane.kubectlOn(
                        "{apiVersion: v1, kind: Node, metadata: {name: %s}, status: {addresses: [{type: InternalIP, address: 127.0.0.1}], daemonEndpoints: {kubeletEndpoint: {Port: %d}}}}"
                                .formatted(node, server.getLocalPort())
                                .replaceFirst("^", "---\n"),
                        "create")
                .succeeded();
    }

    private Void serve(Socket caller) throws Exception {
        try (caller;
                Socket pod = new Socket()) {
            DataInputStream in = new DataInputStream(caller.getInputStream());
            OutputStream out = caller.getOutputStream();
            StringBuilder head = new StringBuilder();
            while (head.indexOf("\r\n\r\n") < 0) {
                head.append((char) in.readByte());
            }
            Matcher request = REQUEST.matcher(head);
            assertThat(request.matches()).isTrue();
            int port = Integer.parseInt(request.group(2));
            out.write(
                    "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Protocol: v4.channel.k8s.io\r\nSec-WebSocket-Accept: %s\r\n\r\n"
                            .formatted(Base64.getEncoder()
                                    .encodeToString(MessageDigest.getInstance("SHA-1")
                                            .digest((request.group(3) + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11")
                                                    .getBytes(UTF_8))))
                            .getBytes(UTF_8));
            for (int channel = 0; channel < 2; channel++) {
                send(out, channel, new byte[] {(byte) port, (byte) (port >> 8)});
            }
            try {
                pod.connect(new InetSocketAddress(
                        InetAddress.getLoopbackAddress(), ports.applyAsInt(request.group(1), port)));
            } catch (ConnectException e) {
                send(out, 1, "connect: connection refused".getBytes(UTF_8));
                return null;
            }
            var unused = threads.submit(() -> {
                try (caller) {
                    byte[] buffer = new byte[32_000];
                    for (int count; (count = pod.getInputStream().read(buffer)) > 0; ) {
                        send(out, 0, Arrays.copyOf(buffer, count));
                    }
                }
                return null;
            });
            while (true) {
                byte[] frame = receive(in);
                pod.getOutputStream().write(frame, 1, frame.length - 1);
            }
        }
    }

    private static void send(OutputStream out, int channel, byte[] data) throws IOException {
        int length = data.length + 1;
        out.write(
                length < 126
                        ? new byte[] {(byte) 0x82, (byte) length, (byte) channel}
                        : new byte[] {(byte) 0x82, 126, (byte) (length >> 8), (byte) length, (byte) channel});
        out.write(data);
    }

    private static byte[] receive(DataInputStream in) throws IOException {
        in.readByte();
        int length = in.readByte() & 0x7f;
        byte[] frame = new byte[length < 126 ? length : in.readUnsignedShort()];
        byte[] mask = in.readNBytes(4);
        in.readFully(frame);
        for (int i = 0; i < frame.length; i++) {
            frame[i] ^= mask[i % 4];
        }
        return frame;
    }

    @Override
    public void close() throws IOException {
        server.close();
        threads.shutdownNow();
    }
}
