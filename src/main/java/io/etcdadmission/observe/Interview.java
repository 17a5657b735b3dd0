package io.etcdadmission.observe;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.etcd.jetcd.api.StatusResponse;
import io.etcdadmission.etcd.Url;
import io.etcdadmission.running.Answer;
import io.etcdadmission.text.UserText;
import io.etcdadmission.wire.Connection;
import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentSkipListMap;
import javax.net.ssl.SSLException;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Asks one member all that its ports will tell. Each of them may be closed, want a certificate, or never answer. */
final class Interview {
    static final String REFUSED = "nothing accepts the connection";
    private static final List<String> ALARMS = List.of("NOSPACE", "CORRUPT");
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String HTTP1 = "http/1.1";

    private final IOFunction<Url, Connection> route;
    private final boolean isForwarded;
    private final EtcdCredentials credentials;
    private final Set<Url> failed = new HashSet<>();
    private final Map<Integer, Answer.Certificate> certificates = new ConcurrentSkipListMap<>();
    private final Set<String> alarms = new TreeSet<>();
    private Optional<Answer.Status> status = Optional.empty();
    private Optional<Answer.Gauges> gauges = Optional.empty();
    private Optional<Answer.MemberList> list = Optional.empty();
    private String obstacle = "";
    private boolean isSilent;

    Interview(IOFunction<Url, Connection> route, boolean isForwarded, EtcdCredentials credentials) {
        this.route = route;
        this.isForwarded = isForwarded;
        this.credentials = credentials;
    }

    Answer ask(MemberPorts ports) {
        ports.client()
                .ifPresentOrElse(
                        url -> on(url, "h2", connection -> askApi(new EtcdCalls(connection, hostOf(url)))),
                        () -> obstacle =
                                "it takes no clients on the pod's loopback, which is all that port forwarding reaches");
        boolean knowsAlarms = status.isPresent();
        ports.metrics().ifPresent(url -> on(url, HTTP1, connection -> askMetrics(connection, url, knowsAlarms)));
        ports.peer()
                .filter(url -> list.isEmpty() || url.isTls())
                .ifPresent(url -> on(url, HTTP1, connection -> askPeerPort(connection, url)));
        return new Answer(status, gauges, list, alarms, List.copyOf(certificates.values()), obstacle);
    }

    /** Whether its client port has accepted a connection and then said nothing. */
    boolean isSilent() {
        return isSilent;
    }

    private void askApi(EtcdCalls calls) throws IOException {
        try {
            take(calls.status());
        } catch (EtcdCalls.Refusal e) {
            if (credentials.login().isEmpty()) {
                throw e;
            }
        }
        // A login needs a quorum, and most releases answer both calls without a login.
        if (credentials.login().isPresent()
                && status.map(Answer.Status::hasLeader).orElse(true)) {
            calls.logIn(credentials.login().get());
            take(calls.status());
        }
        list = Optional.of(calls.members());
    }

    private void take(StatusResponse answer) {
        long id = answer.getHeader().getMemberId();
        status = Optional.of(new Answer.Status(
                Long.toHexString(id),
                answer.getVersion(),
                answer.getLeader() != 0,
                answer.getLeader() == id,
                true,
                answer.getDbSize(),
                answer.getDbSizeInUse(),
                answer.getHeader().getRevision()));
        answer.getErrorsList().forEach(this::findAlarmsIn);
    }

    private void findAlarmsIn(String text) {
        ALARMS.stream().filter(text::contains).forEach(alarms::add);
    }

    private void askMetrics(Connection connection, Url url, boolean knowsAlarms) throws IOException {

        Metrics metrics = Metrics.of(new String(get(connection, url, "/metrics").body(), UTF_8));
        gauges = metrics.gauges();
        status = status.or(metrics::status);
        if (!knowsAlarms && status.filter(Answer.Status::hasLeader).isPresent()) {
            Connection.Reply health = get(connection, url, "/health?serializable=true");
            String text = new String(health.body(), UTF_8);
            findAlarmsIn(text);
            if (health.code() == 503 && !text.contains("reason")) {
                alarms.add(Answer.UNNAMED_ALARM);
            }
        }
    }

    private void askPeerPort(Connection connection, Url url) throws IOException {

        Connection.Reply reply = get(connection, url, "/members");
        String clusterId = reply.headers().get("X-Etcd-Cluster-ID");
        if (list.isEmpty() && reply.code() == 200 && clusterId != null) {
            list = Optional.of(new Answer.MemberList(
                    clusterId,
                    JSON.readTree(reply.body())
                            .valueStream()
                            .map(member -> new Answer.Listed(
                                    member.path("id").bigIntegerValue().toString(16),
                                    member.path("name").asText(),
                                    textsOf(member.path("peerURLs")),
                                    textsOf(member.path("clientURLs")),
                                    member.path("isLearner").asBoolean()))
                            .toList()));
        }
    }

    private static List<String> textsOf(JsonNode list) {
        return list.valueStream().map(JsonNode::asText).toList();
    }

    private Connection.Reply get(Connection connection, Url url, String path) throws IOException {
        return connection.send(hostOf(url), path, Map.of(), new byte[0]);
    }

    private String hostOf(Url url) {
        return (isForwarded ? "localhost" : url.host()) + ":" + url.port();
    }

    private void on(Url url, String protocol, IOConsumer<Connection> questions) {
        if (failed.contains(url)) {
            return;
        }
        try (Connection connection = route.apply(url)) {
            connection.speak(
                    !protocol.equals(HTTP1),
                    !url.isTls()
                            ? Optional.empty()
                            : Optional.of(credentials.engine(
                                    url,
                                    isForwarded,
                                    protocol,
                                    served -> certificates.put(
                                            url.portNumber(),
                                            new Answer.Certificate(
                                                    url.portNumber(),
                                                    served.getNotAfter().toInstant())))));
            questions.accept(connection);
        } catch (IOException | IllegalArgumentException e) {
            if (!(e instanceof EtcdCalls.Refusal)) {
                failed.add(url);
            }
            if (obstacle.isEmpty()) {
                obstacle = explain(e, url);
                isSilent = e instanceof SocketTimeoutException;
            }
        }
    }

    private String explain(Exception failure, Url url) {
        Throwable cause = ExceptionUtils.getRootCause(failure);
        String message = UserText.plainName(String.valueOf(cause.getMessage()));
        if (failure instanceof EtcdCalls.Refusal) {
            return failure.getMessage()
                    + (credentials.login().isEmpty() && message.contains("user") ? "; pass --user" : "");
        }
        if (cause instanceof ConnectException) {
            return REFUSED;
        }
        if (cause instanceof UnresolvedAddressException) {
            return "the host is unknown";
        }
        boolean isTlsFault = ExceptionUtils.indexOfType(failure, SSLException.class) >= 0;
        if (certificates.containsKey(url.portNumber())
                && (isTlsFault
                        ? message.contains("alert")
                        : !(failure instanceof SocketTimeoutException) && status.isEmpty())) {
            return credentials.identity().isEmpty()
                    ? "it wants a client certificate; pass --cert and --key"
                    : "it does not accept your client certificate";
        }
        return isTlsFault
                ? "TLS failed with " + UserText.quotedName(String.valueOf(cause.getMessage()))
                        + "; check the scheme and --cacert"
                : message;
    }
}
