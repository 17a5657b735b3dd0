package io.etcdadmission.wire;

import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolHandler.ClientHandshakeStateEvent;
import io.netty.util.concurrent.Future;
import java.io.EOFException;
import java.io.IOException;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Hands what happens on a connection to the thread that waits for it. */
final class Inbox extends SimpleChannelInboundHandler<Object> {
    static final String NAME = "inbox";
    private static final Object DONE = new Object();

    // What a server sends beyond that was not asked for, and is dropped.
    private final BlockingQueue<Object> events = new ArrayBlockingQueue<>(4);

    void expect(Future<?> step) {
        var unused = step.addListener(done -> events.offer(done.isSuccess() ? DONE : done.cause()));
    }

    /** Like {@link #expect}, for a step whose success nobody waits for. */
    void watch(Future<?> step) {
        var unused = step.addListener(done -> {
            if (!done.isSuccess()) {
                events.offer(done.cause());
            }
        });
    }

    /** Returns null if nothing happens in time. */
    @Nullable
    Object take(long nanoseconds) throws InterruptedException {
        return events.poll(nanoseconds, TimeUnit.NANOSECONDS);
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, Object message) {
        if (message instanceof FullHttpResponse response) {
            events.offer(
                    response.decoderResult().isFailure()
                            ? new IOException("the answer is not HTTP")
                            : new Connection.Reply(
                                    response.status().code(),
                                    response.headers().copy().add(response.trailingHeaders()),
                                    ByteBufUtil.getBytes(response.content())));
        }
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event == ClientHandshakeStateEvent.HANDSHAKE_COMPLETE) {
            events.offer(DONE);
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        events.offer(cause);
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        events.offer(new EOFException("the connection was closed"));
    }
}
