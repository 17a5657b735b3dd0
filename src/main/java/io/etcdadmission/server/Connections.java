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

/** The open connections of one port. All that depends on how Tomcat keeps them is here. */
final class Connections {
    /**
     * A connection on which the next move is the client's. Two are equal while no answer has gone out between them.
     *
     * @param lastAnswer when, in milliseconds, or when the connection was opened
     * @param idle between requests, not in a handshake, a request or an answer
     */
    record Wait(NioSocketWrapper socket, long lastAnswer, boolean idle) {
        /** From a request's headers to the end of its answer. */
        boolean holdsThread() {
            return socket.getLock().isLocked();
        }

        /** Tomcat sees an end of input and closes the connection itself, so a request that is whole is answered. */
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

    /** At the limit, Tomcat accepts no more connections. */
    boolean isFull() {
        return endpoint.getConnectionCount() >= endpoint.getMaxConnections();
    }

    /** How many must close for a quarter of the limit to be free. */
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

    // Only between requests does Tomcat read with the keep-alive timeout, which is set apart from its other one.
    private boolean isIdle(NioSocketWrapper socket) {
        return socket.getReadTimeout() == endpoint.getKeepAliveTimeout();
    }
}
