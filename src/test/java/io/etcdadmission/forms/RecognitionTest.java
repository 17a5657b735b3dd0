package io.etcdadmission.forms;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.forms.container.Command;
import io.etcdadmission.forms.shared.ImageName;
import io.etcdadmission.forms.workload.WorkloadForm;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which containers count as an etcd server, and which tags as a release. */
class RecognitionTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            image: quay.io/coreos/etcd:v3.6.1                                             | DIRECT
            image: cilium/apiserver:v1, command: [/usr/bin/etcd]                          | DIRECT
            image: bitnami/etcd, command: [etcd]                                          | DIRECT
            image: bitnamilegacy/etcd                                                     | BITNAMI_SETUP
            image: mirror/etcd:3.6.4-debian-12-r3                                         | BITNAMI_SETUP
            image: bitnami/etcd, args: [etcd]                                             | BITNAMI_VARIABLES
            image: milvusdb/etcd:3.5.25-r1                                                | BITNAMI_SETUP
            image: example.com/etcd:3.5.25-r1                                             | UNKNOWN_IMAGE
            image: own, command: [sh, -c, 'A=1 exec /bin/etcd --name $A']                 | SCRIPT
            image: own, command: [bash, -ec], args: ['if true; then etcd; fi']            | SCRIPT
            image: own, command: [tini, --, etcd]                                         | SCRIPT
            image: a/etcd, command: [/setup.sh], ports: [{containerPort: 2380}]           | SCRIPT
            image: a/etcd, command: [/backup.sh]                                          |
            image: a/etcd, command: [sleep, '9']                                          |
            image: a/etcd, command: [etcdctl, get, etcd]                                  |
            image: a/etcd, command: [etcd, grpc-proxy, start]                             |
            image: a/etcd, args: [etcd, gateway, start]                                   |
            image: a/etcd, command: [etcd, --version]                                     |
            image: a/etcd, command: [sh, -c, 'rm -rf /var/lib/etcd; etcd --version']      |
            name: etcd, image: nginx                                                      |
            image: backup/tool, args: [etcd]                                              |
            image: a/etcd-operator                                                        |
            image: etcd/exporter                                                          |
            image: [1], command: {a: b}, args: 7                                          |
            """)
    void theExecutableDecides(String container, Command.Start start) {
        ObjectNode pod = (ObjectNode) Fixtures.yaml("spec: {containers: [{" + container + "}]}");

        assertThat(WorkloadForm.POD.describesEtcd(pod)).isEqualTo(start != null);
        assertThat(WorkloadForm.POD
                        .workload(WorkloadForm.POD.read(Fixtures.READER, pod, "prod"))
                        .containers()
                        .values())
                .map(found -> found.command().start())
                .containsExactlyElementsOf(Stream.ofNullable(start).toList());
    }

    @Test
    void anInitContainerThatEndsIsNoServer() {
        assertThat(WorkloadForm.POD.describesEtcd(Fixtures.yaml("spec: {initContainers: [{image: a/etcd}]}")))
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            quay.io/coreos/etcd:v3.5.21                             | 3.5.21
            registry.k8s.io/etcd:3.7.0-rc.0-0                       | 3.7.0 (pre-release)
            localhost:5000/etcd-arm64:3.5.9-0                       | 3.5.9
            bitnami/etcd:3.6.4-debian-12-r3                         | 3.6.4
            bitnami/etcd:3.5                                        | 3.5.35
            rancher/hardened-etcd:v3.5.21-k3s1-build20250411        | 3.5.21
            bitnami/etcd:3                                          |
            localhost:5000/etcd                                     |
            quay.io/coreos/etcd:latest                              |
            quay.io/coreos/etcd:v3.5.21@sha256:0a                   |
            quay.io/cilium/apiserver:v3.5.21                        |
            etcd/wrapper:v3.5.21                                    |
            """)
    void aTagIsTrustedOnlyWhereItIsEtcdsOwn(String image, String release) {
        assertThat(ImageName.parse(image).release().map(Release::toString)).isEqualTo(Optional.ofNullable(release));
    }
}
