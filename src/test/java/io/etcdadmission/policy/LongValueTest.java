package io.etcdadmission.policy;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.management.ThreadMXBean;
import io.etcdadmission.Fixtures;
import java.lang.management.ManagementFactory;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Measures work as allocated bytes, which unlike time do not depend on the machine's load. */
class LongValueTest {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final String URLS = IntStream.range(3_000, 65_000)
            .mapToObj(port -> "http://127.0.0.1:" + port)
            .collect(joining(","));

    @Test
    void aLongListOfListenersCostsOnlyAFewTimesAsMuchAsAnotherListOfUrls() {
        assertThat(URLS).hasSizeGreaterThan(1_400_000);
        long usual = allocatedFor("advertise-client-urls");

        assertThat(allocatedFor("listen-client-urls")).isLessThan(5 * usual);
    }

    private static long allocatedFor(String flag) {
        ObjectNode cluster = Fixtures.cluster("{}");
        Fixtures.POLICY.validate(Write.create(Fixtures.document(cluster.deepCopy())));
        cluster.withObject("/spec/template").putArray("extraArgs").add(flag + "=" + URLS);

        long before = THREADS.getCurrentThreadAllocatedBytes();
        Fixtures.POLICY.validate(Write.create(Fixtures.document(cluster)));
        return THREADS.getCurrentThreadAllocatedBytes() - before;
    }
}
