package io.etcdadmission.e2e;

import static io.etcdadmission.Fixtures.cluster;
import static io.etcdadmission.Fixtures.updateReview;
import static io.etcdadmission.e2e.RawConnection.REQUEST;
import static io.etcdadmission.e2e.RawConnection.REVIEW;
import static io.etcdadmission.e2e.RawConnection.head;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import javax.net.SocketFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** More stalled clients than the server has connections or memory for. None of them ever gives up by itself. */
@Timeout(90)
class SlowClientsIT {
    private static final int PAST_THE_LIMIT = 300;
    private static final String ADMITTED = "\"allowed\":true";
    private static final String CUT = "etcd_admission_connections_cut_total";

    @AutoClose
    private static WebhookProcess webhook;

    private static SocketFactory tls;

    private final List<RawConnection> crowd = new CopyOnWriteArrayList<>();
    private double cutBefore;

    enum Stall {
        BEFORE_THE_HANDSHAKE,
        IN_THE_HEADERS,
        IN_THE_BODY
    }

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        TestCertificate certificate = TestCertificate.writeTo(folder);
        tls = certificate.trustingContext().getSocketFactory();
        webhook = WebhookProcess.startAsInTheImage(certificate.flags());
    }

    @BeforeEach
    void countCuts() throws IOException {
        cutBefore = webhook.metric(CUT);
    }

    @AfterEach
    void disperse() throws IOException {
        for (RawConnection connection : crowd) {
            connection.close();
        }
        assertThat(webhook.process().output()).doesNotContain("\tat ", "ERROR");
    }

    @ParameterizedTest
    @EnumSource
    void aCrowdThatStallsLeavesRoomForANewCaller(Stall stall) throws Exception {
        for (int i = 0; i < PAST_THE_LIMIT; i++) {
            switch (stall) {
                case BEFORE_THE_HANDSHAKE -> join(SocketFactory.getDefault());
                case IN_THE_HEADERS -> join(tls).send(REQUEST.substring(0, 40));
                case IN_THE_BODY -> join(tls).send(head(99_999) + " ".repeat(40_000));
            }
        }
        assertThat(join(tls).send(REQUEST).readAnswer()).contains(ADMITTED);
        assertThat(webhook.metric(CUT)).isGreaterThan(cutBefore);
    }

    @Test
    void theLongestIdleGoWhenTheyFillTheServer() throws Exception {
        List<RawConnection> idle = new ArrayList<>();
        for (int i = 0; i < 250; i++) {
            idle.add(join(tls));
            idle.get(i).send(REQUEST).readAnswer();
        }
        for (int i = 0; i < 10; i++) {
            join(SocketFactory.getDefault());
        }
        assertThat(idle.get(0).readAnswer()).isEmpty();
        assertThat(idle.get(249).send(REQUEST).readAnswer()).contains(ADMITTED);
        assertThat(join(tls).send(REQUEST).readAnswer()).contains(ADMITTED);
    }

    @Test
    void clientsThatKeepTricklingGoBeforeAnIdleOne() throws Exception {
        try (RawConnection apiServer = new RawConnection(tls, webhook.url());
                Callers trickle = new Callers()) {
            apiServer.send(REQUEST).readAnswer();
            List<RawConnection> uploads = new CopyOnWriteArrayList<>();
            trickle.start(() -> {
                for (RawConnection upload : List.copyOf(uploads)) {
                    try {
                        upload.send(" ");
                    } catch (IOException cut) {
                        uploads.remove(upload);
                    }
                }
                Thread.sleep(200);
            });
            for (int i = 0; i < PAST_THE_LIMIT; i++) {
                uploads.add(join(tls).send(head(30_000)));
            }
            assertThat(join(tls).send(REQUEST).readAnswer()).contains(ADMITTED);
            assertThat(apiServer.send(REQUEST).readAnswer()).contains(ADMITTED);
        }
    }

    @Test
    void stalledLargeUploadsGiveUpTheirMemoryToAnother() throws Exception {
        for (int i = 0; i < 2; i++) {
            join(tls).send(head(7_000_000) + " ".repeat(6_900_000));
        }
        String large = REVIEW + " ".repeat(3_000_000);
        // The server may still be reading the second upload, and then has memory left for a moment.
        webhook.process().awaitUntil(() -> {
            assertThat(join(tls).send(head(large.length()) + large).readAnswer())
                    .contains(ADMITTED);
            return webhook.metric(CUT) > cutBefore;
        });
    }

    @Test
    void theDensestReviewFitsBesideStalledUploadsOnEveryConnection() throws Exception {
        for (int i = 0; i < 248; i++) {
            join(tls).send(head(99_999) + " ".repeat(60_000));
        }
        String labels = IntStream.range(0, 240_000)
                .mapToObj(i -> "\"" + i + "\":\"x\"")
                .collect(joining(",", "\"template\":{\"labels\":{", "},"));
        String dense = updateReview(cluster("{}"), cluster("{}")).toString().replace("\"template\":{", labels);
        assertThat(join(tls).send(head(dense.length()) + dense).readAnswer()).contains(ADMITTED);
    }

    @Test
    void aCrowdOnTheMetricsPortLeavesRoomForAScrape() throws Exception {
        for (int i = 0; i < 50; i++) {
            crowd.add(new RawConnection(SocketFactory.getDefault(), webhook.metricsUrl()).send("GET /metrics"));
        }
        try (RawConnection scrape = new RawConnection(SocketFactory.getDefault(), webhook.metricsUrl())) {
            assertThat(scrape.send("GET /metrics HTTP/1.0\r\n\r\n").readAnswer())
                    .startsWith("HTTP/1.1 200");
        }
        assertThat(webhook.metric(CUT)).isGreaterThan(cutBefore);
    }

    @Test
    void aSlowClientIsLeftAloneWhileThereIsRoom() throws Exception {
        RawConnection slow = join(tls).send(head(REVIEW.length()) + "{");
        // Longer than a client is tolerated when room is short.
        Thread.sleep(2500);
        assertThat(slow.send(REVIEW.substring(1)).readAnswer()).contains(ADMITTED);
    }

    @Test
    void whenNoConnectionIsFreeBusyCallersAreToldToTakeTurns() throws Exception {
        List<String> answers = new ArrayList<>();
        // Closing idle connections may make room just before an answer, so the server is filled more than once.
        for (int i = 0; i < 2 * PAST_THE_LIMIT; i++) {
            answers.add(join(tls).send(REQUEST).readAnswer());
        }
        assertThat(answers).isNotEmpty().allMatch(answer -> answer.contains(ADMITTED));
        assertThat(answers.subList(0, 200)).noneMatch(answer -> answer.contains("Connection: close"));
        assertThat(answers).anyMatch(answer -> answer.contains("Connection: close"));
    }

    private RawConnection join(SocketFactory sockets) throws IOException {
        RawConnection connection = new RawConnection(sockets, webhook.url());
        crowd.add(connection);
        return connection;
    }
}
