package io.etcdadmission.wire;

import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http2.DefaultHttp2Connection;
import io.netty.handler.codec.http2.Http2Connection;
import io.netty.handler.codec.http2.HttpToHttp2ConnectionHandlerBuilder;
import io.netty.handler.codec.http2.InboundHttp2ToHttpAdapterBuilder;
import io.netty.handler.ssl.SslHandler;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.SSLEngine;

/** One connection, for one thread. All its steps share one time limit. */
public final class Connection implements AutoCloseable {
    /** The headers include the trailers. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Reply(int code, HttpHeaders headers, byte[] body) {}

    private static final Duration LIMIT = Duration.ofSeconds(5);
    private static final int MOST_BYTES = 4 << 20;

    private final Channel channel;
    private final Inbox inbox;
    private final long deadline = System.nanoTime() + LIMIT.toNanos();
    private String scheme = "http";

    Connection(Channel channel, Inbox inbox) {
        this.channel = channel;
        this.inbox = inbox;
    }

    /** Waits for the next step, such as the connect or a WebSocket's handshake. */
    public Object await() throws IOException {
        try {
            Object event = inbox.take(deadline - System.nanoTime());
            if (event == null) {
                throw new SocketTimeoutException("there was no answer in " + LIMIT.toSeconds() + " s");
            }
            if (event instanceof Throwable failure) {
                throw failure instanceof IOException known ? known : new IOException(failure);
            }
            return event;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    /** Starts to speak HTTP/1.1 or HTTP/2, inside TLS if there is an engine. */
    public void speak(boolean isHttp2, Optional<SSLEngine> engine) {
        List<ChannelHandler> layers = new ArrayList<>();
        engine.map(SslHandler::new).ifPresent(tls -> {
            scheme = "https";
            inbox.watch(tls.handshakeFuture());
            layers.add(tls);
        });
        layers.addAll(
                isHttp2 ? List.of(http2()) : List.of(new HttpClientCodec(), new HttpObjectAggregator(MOST_BYTES)));
        // In one step, or the server's first words could pass a layer that is not there yet.
        channel.eventLoop().execute(() -> {
            if (channel.isActive()) {
                layers.forEach(layer -> channel.pipeline().addBefore(Inbox.NAME, null, layer));
            }
        });
    }

    private static ChannelHandler http2() {
        Http2Connection streams = new DefaultHttp2Connection(false);
        return new HttpToHttp2ConnectionHandlerBuilder()
                .connection(streams)
                .gracefulShutdownTimeoutMillis(0)
                .frameListener(new InboundHttp2ToHttpAdapterBuilder(streams)
                        .maxContentLength(MOST_BYTES)
                        .build())
                .build();
    }

    /** Sends a GET, or with a body a POST. */
    public Reply send(String host, String path, Map<String, String> headers, byte[] body) throws IOException {
        FullHttpRequest request = new DefaultFullHttpRequest(
                HttpVersion.HTTP_1_1,
                body.length == 0 ? HttpMethod.GET : HttpMethod.POST,
                scheme + "://" + host + path,
                Unpooled.wrappedBuffer(body));
        headers.forEach(request.headers().set("Host", host)::set);
        channel.eventLoop().execute(() -> inbox.watch(channel.writeAndFlush(request)));
        if (await() instanceof Reply reply) {
            return reply;
        }
        throw new IOException("the answer is not HTTP");
    }

    @Override
    public void close() {
        var unused = channel.close();
    }
}
