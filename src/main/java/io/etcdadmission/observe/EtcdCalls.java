package io.etcdadmission.observe;

import io.etcd.jetcd.api.AuthenticateRequest;
import io.etcd.jetcd.api.AuthenticateResponse;
import io.etcd.jetcd.api.MemberListResponse;
import io.etcd.jetcd.api.StatusResponse;
import io.etcdadmission.running.Answer;
import io.etcdadmission.text.UserText;
import io.etcdadmission.wire.Connection;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/** The only calls of etcd's API that are ever made. None reads a key. They use gRPC, as the JSON gateway is often off. */
final class EtcdCalls {
    // A flag for compression, and the length.
    private static final int PREFIX_BYTES = 5;

    private final Connection connection;
    private final String host;
    private final Map<String, String> headers =
            new HashMap<>(Map.of("content-type", "application/grpc", "te", "trailers"));

    /** An error in which etcd itself answers. */
    static final class Refusal extends IOException {
        Refusal(String message) {
            super(message);
        }
    }

    EtcdCalls(Connection connection, String host) {
        this.connection = connection;
        this.host = host;
    }

    void logIn(EtcdCredentials.Login login) throws IOException {
        try {
            headers.put(
                    "token",
                    AuthenticateResponse.parseFrom(call(
                                    "Auth/Authenticate",
                                    AuthenticateRequest.newBuilder()
                                            .setName(login.user())
                                            .setPassword(login.password())
                                            .build()
                                            .toByteArray()))
                            .getToken());
        } catch (Refusal e) {
            // etcdctl goes on too.
            if (!String.valueOf(e.getMessage()).contains("authentication is not enabled")) {
                throw e;
            }
        }
    }

    StatusResponse status() throws IOException {
        return StatusResponse.parseFrom(call("Maintenance/Status", new byte[0]));
    }

    Answer.MemberList members() throws IOException {
        MemberListResponse list = MemberListResponse.parseFrom(call("Cluster/MemberList", new byte[0]));
        return new Answer.MemberList(
                Long.toHexString(list.getHeader().getClusterId()),
                list.getMembersList().stream()
                        .map(member -> new Answer.Listed(
                                Long.toHexString(member.getID()),
                                member.getName(),
                                member.getPeerURLsList(),
                                member.getClientURLsList(),
                                member.getIsLearner()))
                        .toList());
    }

    private ByteBuffer call(String method, byte[] request) throws IOException {
        Connection.Reply reply = connection.send(
                host,
                "/etcdserverpb." + method,
                headers,
                ByteBuffer.allocate(PREFIX_BYTES + request.length)
                        .put((byte) 0)
                        .putInt(request.length)
                        .put(request)
                        .array());
        String code = reply.headers().get("grpc-status");
        if (code != null && !code.equals("0")) {
            throw new Refusal(
                    "etcd answered " + UserText.quotedName(reply.headers().get("grpc-message", code)));
        }
        if (code == null || reply.body().length < PREFIX_BYTES) {
            throw new IOException("the answer is not etcd's");
        }
        return ByteBuffer.wrap(reply.body()).position(PREFIX_BYTES);
    }
}
