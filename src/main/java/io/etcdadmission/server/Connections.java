package io.etcdadmission.server;

import java.io.IOException;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.util.List;
import org.apache.coyote.ProtocolHandler;
import org.apache.tomcat.util.net.NioEndpoint;
import org.apache.tomcat.util.net.NioEndpoint.NioSocketWrapper;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.util.Assert;

/** The open connections of one port. All code that depends on how Tomcat tracks them is in this class. */
final class Connections {
    /**
     * A connection that is waiting for its client. Two waits on it are equal if no answer was sent between them.
     *
     * @param lastAnswer when the last answer was sent, or else when the connection was opened, in milliseconds
     * @param idle whether it is between requests, and not in a handshake, a request or an answer
     */
    record Wait(NioSocketWrapper socket, long lastAnswer, boolean idle) {
        /** Whether the connection holds a thread, as it does from a request's headers to the end of the answer. */
        boolean holdsThread() {
            return socket.getLock().isLocked();
        }

        /** Shuts the input, so that Tomcat closes the connection itself and still answers a complete request. */
        void cutOff() {
            SocketChannel channel = socket.getSocket().getIOChannel();
            try {
                if (channel != null) {
                    channel.shutdownInput();
                    if (socket.interestOpsHas(SelectionKey.OP_WRITE)) {
                        channel.shutdownOutput();
                    }
                }
            } catch (IOException alreadyClosed) {
                // Nothing is left to do.
            }
        }
    }

    private final NioEndpoint endpoint;

    Connections(ProtocolHandler protocol) {
        // Tomcat shows a protocol's endpoint only to subclasses, and Spring chooses the class.
        Object field = new DirectFieldAccessor(protocol).getPropertyValue("endpoint");
        Assert.state(field instanceof NioEndpoint, "Tomcat's protocol has no NIO endpoint");
        endpoint = (NioEndpoint) field;
    }

    int number() {
        return endpoint.getLocalPort();
    }

    /** Whether the port is at its limit, where Tomcat accepts no more connections. */
    boolean isFull() {
        return endpoint.getConnectionCount() >= endpoint.getMaxConnections();
    }

    /** How many connections must close for a quarter of the limit to be free. */
    long surplus() {
        return Math.max(0, endpoint.getConnectionCount() - endpoint.getMaxConnections() * 3L / 4);
    }

    List<Wait> waits() {
        return endpoint.getConnections().stream()
                .map(NioSocketWrapper.class::cast)
                .filter(socket -> socket.interestOps() != 0)
                .map(socket -> new Wait(socket, socket.getLastWrite(), isIdle(socket)))
                .toList();
    }

    // Tomcat reads with the keep-alive timeout only between requests, and we set it to differ from the read timeout.
    private boolean isIdle(NioSocketWrapper socket) {
        return socket.getReadTimeout() == endpoint.getKeepAliveTimeout();
    }
}
