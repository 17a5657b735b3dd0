package io.etcdadmission.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.mock.web.MockHttpServletResponse;

/** A request sent from inside another's chain is in flight beside it, with no threads needed. */
class BodyLimitFilterTest {
    private static final int MIB = 1024 * 1024;
    private static final FilterChain IGNORE = (request, response) -> {};

    private final BodyLimitFilter filter =
            new BodyLimitFilter(new BodyLimits(2 * MIB, 40 * MIB, Duration.ofMillis(20)));

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 32_767, 32_768, 32_769, 65_536, 65_537, 2 * MIB})
    void passesOnTheWholeBody(int size) throws Exception {
        byte[] body = new byte[size];
        new Random(size).nextBytes(body);
        FilterChain echo = (request, response) -> request.getInputStream().transferTo(response.getOutputStream());
        assertThat(send(declared(body), echo).getContentAsByteArray()).isEqualTo(body);
        assertThat(send(chunked(body), echo).getContentAsByteArray()).isEqualTo(body);
    }

    @Test
    void refusesADeclaredExcessWithoutReadingIt() throws Exception {
        MockHttpServletRequest request = declared(new byte[2 * MIB + 1]);
        assertThat(send(request, IGNORE).getStatus()).isEqualTo(413);
        assertThat(request.getInputStream().readAllBytes()).hasSize(2 * MIB + 1);
    }

    @Test
    void stopsReadingAChunkedBodyAtTheLimit() throws Exception {
        MockHttpServletRequest request = chunked(new byte[5 * MIB]);
        assertThat(send(request, IGNORE).getStatus()).isEqualTo(413);
        assertThat(request.getInputStream().readAllBytes()).hasSize(3 * MIB - 1);
    }

    @Test
    void aLargeBodyInFlightTurnsAwayAnotherButNotASmallOne() throws Exception {
        MockHttpServletResponse first = send(declared(new byte[MIB]), (request, response) -> {
            MockHttpServletResponse second = send(declared(new byte[MIB]), IGNORE);
            assertThat(second.getStatus()).isEqualTo(429);
            assertThat(second.getHeader("Retry-After")).isEqualTo("1");
            assertThat(send(declared(new byte[9000]), IGNORE).getStatus()).isEqualTo(200);
        });
        assertThat(first.getStatus()).isEqualTo(200);
    }

    @Test
    void twoLargeReviewsAreJudgedAtATimeAndOrdinaryOnesPassThem() throws Exception {
        byte[] ordinary = new byte[64 * 1024];
        byte[] large = new byte[ordinary.length + 1];
        // The heap has room for three. A second round fails if the refused one kept its memory.
        for (int round = 0; round < 2; round++) {
            List<Integer> statuses = new ArrayList<>();
            FilterChain besideTwo = (request, response) -> {
                statuses.add(send(declared(large), IGNORE).getStatus());
                statuses.add(send(declared(ordinary), IGNORE).getStatus());
            };
            send(declared(large), (request, response) -> send(declared(large), besideTwo));
            assertThat(statuses).containsExactly(429, 200);
        }
    }

    @Test
    void guestsTogetherLeaveRoomForAnOrdinaryReview() throws Exception {
        List<MemoryBudget.Share> shares = new ArrayList<>();
        assertThatThrownBy(() -> {
                    while (shares.size() < 1000) {
                        shares.add(filter.guestShareFor(1024, System.nanoTime()));
                    }
                })
                .isInstanceOf(MemoryBudget.Exhausted.class);
        assertThat(send(declared(new byte[9000]), IGNORE).getStatus()).isEqualTo(200);
        assertThat(send(declared(new byte[MIB]), IGNORE).getStatus()).isEqualTo(429);
        shares.forEach(MemoryBudget.Share::close);
        send(
                declared(new byte[MIB]),
                (request, response) -> assertThatThrownBy(() -> filter.guestShareFor(MIB, System.nanoTime()))
                        .isInstanceOf(MemoryBudget.Exhausted.class));
        filter.guestShareFor(MIB, System.nanoTime()).close();
    }

    @Test
    void theBudgetComesBackAfterFailures() throws Exception {
        for (int i = 0; i < 10; i++) {
            assertThatThrownBy(() -> send(declared(new byte[2 * MIB]), (request, response) -> {
                        throw new IOException("client gone");
                    }))
                    .hasMessage("client gone");
            assertThat(send(chunked(new byte[3 * MIB]), IGNORE).getStatus()).isEqualTo(413);
        }
    }

    private MockHttpServletResponse send(MockHttpServletRequest request, FilterChain chain)
            throws IOException, ServletException {
        MockHttpServletResponse response = new MockHttpServletResponse();
        filter.doFilter(request, response, chain);
        return response;
    }

    private static MockHttpServletRequest declared(byte[] body) {
        MockHttpServletRequest request = new MockHttpServletRequest();
        request.setContent(body);
        return request;
    }

    private static MockHttpServletRequest chunked(byte[] body) {
        MockHttpServletRequest request = new MockHttpServletRequest() {
            @Override
            public long getContentLengthLong() {
                return -1;
            }
        };
        request.setContent(body);
        return request;
    }

    @Test
    void largeReviewsThatWaitForATurnLeaveTheirMemoryToSmallOnes() throws Exception {
        BodyLimitFilter patient = new BodyLimitFilter(new BodyLimits(2 * MIB, 224 * MIB, Duration.ofMinutes(2)));
        CompletableFuture<Void> finish = new CompletableFuture<>();
        List<Thread> large = Stream.generate(() -> new Thread(() -> assertDoesNotThrow(() -> patient.doFilter(
                        declared(new byte[100_000]),
                        new MockHttpServletResponse(),
                        (request, response) -> finish.join()))))
                .limit(14)
                .toList();
        large.forEach(Thread::start);
        try {
            await().until(() ->
                    large.stream().allMatch(thread -> thread.getState().name().endsWith("WAITING")));

            MockHttpServletResponse small = new MockHttpServletResponse();
            patient.doFilter(declared(new byte[60_000]), small, IGNORE);
            assertThat(small.getStatus()).isEqualTo(200);
            assertThat(large).isNotEmpty().allMatch(Thread::isAlive);
        } finally {
            finish.complete(null);
        }
    }
}
