package io.etcdadmission.forms;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.Fuzzing;
import io.etcdadmission.forms.shared.ImageName;
import io.etcdadmission.policy.Write;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** An input is two images on a line each: the stored one and the new one. */
class ImageNameFuzzTest extends Fuzzing {
    private static final ObjectNode WORKLOAD = (ObjectNode) Fixtures.yaml(Path.of("examples/statefulset.yaml"));
    private static final ObjectNode OPERATOR = (ObjectNode) Fixtures.yaml(Path.of("examples/etcd-operator.yaml"));
    private static final ObjectNode KUBEADM = (ObjectNode)
            Fixtures.yaml(
                    "{apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlane, metadata: {name: a}, spec: {version: v1.34.3}}");

    @Override
    protected Stream<String> seeds() {
        List<String> images = List.of(
                "quay.io/coreos/etcd:v3.5.21",
                "registry.k8s.io/etcd:3.6.5-0",
                "localhost:5000/etcd",
                "bitnami/etcd:3.6.4-debian-12-r3",
                "etcd:v3.7.0-rc.1@sha256:00ff",
                "rancher/hardened-etcd:v3.5.21-k3s1-build20250411",
                "etcd-arm64:3.4",
                "etcd:v2.3.8");
        return images.stream().flatMap(before -> images.stream().map(after -> before + "\n" + after));
    }

    @Override
    protected void check(byte[] input) {
        String before = StringUtils.substringBefore(text(input), '\n');
        String after = StringUtils.substringAfter(text(input), '\n');
        ImageName name = ImageName.parse(after);

        assertThat(after).startsWith(name.repository()).contains(name.tag()).endsWith(name.digest());
        assertThat(name.tag()).doesNotContain("/", ":", "@");
        assertThat(ImageName.parse(after + "@sha256:00ff").release()).isEmpty();
        name.release()
                .ifPresent(release -> assertThat(name.tag()).matches("(?s)v?3\\.0*" + release.minor() + "(\\D.*)?"));

        judgeChange(
                before,
                after,
                WORKLOAD,
                (object, image) ->
                        object.withObject("/spec/template/spec/containers/0").put("image", image));
        judgeChange(
                before,
                after,
                OPERATOR,
                (object, image) -> object.withObject("/spec")
                        .put("imageRegistry", ImageName.parse(image).repository())
                        .put("version", ImageName.parse(image).tag()));
        judgeChange(
                before,
                after,
                KUBEADM,
                (object, image) -> object.withObject("/spec/kubeadmConfigSpec/clusterConfiguration/etcd/local")
                        .put("imageRepository", ImageName.parse(image).repository())
                        .put("imageTag", ImageName.parse(image).tag()));
    }

    private static void judgeChange(
            String before, String after, ObjectNode base, BiConsumer<ObjectNode, String> setImage) {
        ObjectNode stored = base.deepCopy();
        ObjectNode object = base.deepCopy();
        setImage.accept(stored, before);
        setImage.accept(object, after);
        assertIsJudged(Write.update(Fixtures.formOf(base), Fixtures.document(object), Fixtures.document(stored)));
    }
}
