package io.etcdadmission.kubeclient;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.etcdadmission.wire.Connection;
import io.etcdadmission.wire.Dialer;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.MessageToMessageCodec;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketClientHandshakeException;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolConfig;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolHandler;
import io.netty.handler.proxy.HttpProxyHandler;
import io.netty.handler.ssl.SslHandler;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.net.ssl.SSLEngine;
import org.apache.commons.lang3.StringUtils;
import org.apache.hc.core5.http.Header;

/** One connection to a port of a pod, through the API server. Unlike kubectl, it opens no port on this machine. */
record PortForward(URI url, List<Header> headers, Optional<SSLEngine> tls, Optional<URI> proxy) {
    private static final int MOST_FRAME_BYTES = 1 << 20;

    Connection open(Dialer dialer) throws IOException {
        Connection connection = dialer.open(
                proxy.isPresent()
                        ? InetSocketAddress.createUnresolved(url.getHost(), portOf(url))
                        : new InetSocketAddress(url.getHost(), portOf(url)),
                layers());
        try {
            connection.await();
            connection.await();
            return connection;
        } catch (IOException e) {
            connection.close();
            if (e.getCause() instanceof WebSocketClientHandshakeException refusal && refusal.response() != null) {
                int code = refusal.response().status().code();
                throw new IOException(
                        code == 403
                                ? "you may not forward ports; ask for get and create on pods/portforward"
                                : "the API server answered the port forwarding with HTTP " + code);
            }
            throw e;
        }
    }

    private ChannelHandler[] layers() {
        HttpHeaders handshake = new DefaultHttpHeaders();
        headers.forEach(header ->
                handshake.add(header.getName(), new String(header.getValue().getBytes(UTF_8), ISO_8859_1)));
        List<ChannelHandler> layers = new ArrayList<>();
        proxy.map(PortForward::tunnelThrough).ifPresent(layers::add);
        tls.map(SslHandler::new).ifPresent(layers::add);
        layers.add(new HttpClientCodec());
        layers.add(new HttpObjectAggregator(MOST_FRAME_BYTES));
        layers.add(new WebSocketClientProtocolHandler(WebSocketClientProtocolConfig.newBuilder()
                .webSocketUri(url)
                .subprotocol("v4.channel.k8s.io")
                .customHeaders(handshake)
                .maxFramePayloadLength(MOST_FRAME_BYTES)
                .sendCloseFrame(null)
                .build()));
        layers.add(new Channels());
        return layers.toArray(ChannelHandler[]::new);
    }

    private static HttpProxyHandler tunnelThrough(URI proxy) {
        InetSocketAddress address = new InetSocketAddress(proxy.getHost(), portOf(proxy));
        String user = proxy.getUserInfo();
        return user == null
                ? new HttpProxyHandler(address)
                : new HttpProxyHandler(
                        address, StringUtils.substringBefore(user, ':'), StringUtils.substringAfter(user, ':'));
    }

    static int portOf(URI url) {
        return url.getPort() >= 0 ? url.getPort() : url.getScheme().equals("https") ? 443 : 80;
    }

    /** A frame's first byte says whether it has data or an error. The first frame of each kind only repeats the port. */
    private static final class Channels extends MessageToMessageCodec<BinaryWebSocketFrame, ByteBuf> {
        private static final byte DATA = 0;
        private final Set<Byte> opened = new HashSet<>();

        @Override
        protected void encode(ChannelHandlerContext context, ByteBuf data, List<Object> frames) {
            frames.add(new BinaryWebSocketFrame(
                    Unpooled.wrappedBuffer(Unpooled.wrappedBuffer(new byte[] {DATA}), data.retain())));
        }

        @Override
        protected void decode(ChannelHandlerContext context, BinaryWebSocketFrame frame, List<Object> data)
                throws IOException {
            ByteBuf content = frame.content();
            if (!content.isReadable()) {
                return;
            }
            byte channel = content.readByte();
            if (opened.add(channel)) {
                return;
            }
            if (channel != DATA) {
                String error = content.toString(UTF_8);
                throw error.contains("connection refused") ? new ConnectException() : new IOException(error);
            }
            data.add(content.retain());
        }
    }
}
