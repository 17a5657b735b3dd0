package io.etcdadmission.e2e;

import static io.etcdadmission.Fixtures.cluster;
import static io.etcdadmission.Fixtures.createReview;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.security.cert.Certificate;
import javax.net.SocketFactory;
import javax.net.ssl.SSLSocket;

/** A connection on which a test sends a request in pieces, as slowly as it likes. */
final class RawConnection implements AutoCloseable {
    static final String REVIEW = createReview(cluster("{}")).toString();
    static final String REQUEST = head(REVIEW.length()) + REVIEW;

    // Only there to end a hung test, and shorter than the server's own timeouts.
    private static final int PATIENCE_MILLIS = 60_000;

    private final Socket socket;

    RawConnection(SocketFactory sockets, URI server) throws IOException {
        socket = sockets.createSocket(server.getHost(), server.getPort());
        socket.setSoTimeout(PATIENCE_MILLIS);
        socket.setTcpNoDelay(true);
    }

    static String head(int bodyLength) {
        return "POST /validating-etcd HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: "
                + bodyLength + "\r\n\r\n";
    }

    RawConnection send(String text) throws IOException {
        socket.getOutputStream().write(text.getBytes(US_ASCII));
        return this;
    }

    /** Up to the end of a review, or else of the connection. */
    String readAnswer() throws IOException {
        StringBuilder answer = new StringBuilder();
        byte[] buffer = new byte[4096];
        int count;
        while (!answer.toString().endsWith("}}")
                && (count = socket.getInputStream().read(buffer)) >= 0) {
            answer.append(new String(buffer, 0, count, US_ASCII));
        }
        return answer.toString();
    }

    Certificate serversCertificate() throws IOException {
        return ((SSLSocket) socket).getSession().getPeerCertificates()[0];
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
