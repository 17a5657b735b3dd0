package io.etcdadmission.policy;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.management.ThreadMXBean;
import io.etcdadmission.Fixtures;
import io.etcdadmission.forms.kstone.KstoneForm;
import java.lang.management.ManagementFactory;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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
        Fixtures.POLICY.validate(Write.create(KstoneForm.FORM, Fixtures.document(cluster.deepCopy())));
        cluster.withObject("/spec/template").putArray("extraArgs").add(flag + "=" + URLS);

        long before = THREADS.getCurrentThreadAllocatedBytes();
        Fixtures.POLICY.validate(Write.create(KstoneForm.FORM, Fixtures.document(cluster)));
        return THREADS.getCurrentThreadAllocatedBytes() - before;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{apiVersion: kubeadm.k8s.io/v1beta4, kind: ClusterConfiguration, kubernetesVersion: v1.34.0, etcd: {local: {extraArgs: []}}}",
                "{apiVersion: v1, kind: Pod, spec: {containers: [{image: 'quay.io/coreos/etcd:v3.6.5', command: [etcd], args: []}]}}"
            })
    void theWorkGrowsInStepWithTheNumberOfRepeatedFlags(String document) {
        long[] allocated = IntStream.of(2_000, 2_000, 8_000)
                .mapToLong(count -> {
                    ObjectNode json = (ObjectNode) Fixtures.yaml(document);
                    for (int i = 0; i < count; i++) {
                        if (json.has("etcd")) {
                            json.withArray("/etcd/local/extraArgs")
                                    .addObject()
                                    .put("name", "x" + i / 2)
                                    .put("value", "" + i);
                        } else {
                            json.withArray("/spec/containers/0/args").add("--x" + i / 2 + "=" + i);
                        }
                    }
                    long before = THREADS.getCurrentThreadAllocatedBytes();
                    Fixtures.POLICY.validate(Write.create(Fixtures.formOf(json), Fixtures.document(json)));
                    return THREADS.getCurrentThreadAllocatedBytes() - before;
                })
                .toArray();

        assertThat(allocated[2]).isLessThan(6 * allocated[1]);
    }
}
