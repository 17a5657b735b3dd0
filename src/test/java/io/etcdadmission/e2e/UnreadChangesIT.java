package io.etcdadmission.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Under {@code --since}, an unread etcd fails the run only if the change may have touched it. */
@ExtendWith(KubeTools.class)
class UnreadChangesIT {
    private static final String RELEASE = """
            apiVersion: helm.toolkit.fluxcd.io/v2
            kind: HelmRelease
            metadata: {name: kv, labels: {admission.etcd.tkestack.io/protected: "true"}}
            spec: {chart: {spec: {chart: etcd, version: 10.0.0}}, valuesFrom: [{kind: ConfigMap, name: values}]}
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            echo >> pod.yaml; sed -i s/one/two/ other.yaml | 0 | it has not changed
            sed -i s/=a/=b/ pod.yaml                       | 2 | pod.yaml:1: default/etcd: this etcd is unread:
            sed -i s/one/two/ script.yaml                  | 2 | pod.yaml:1: default/etcd: this etcd is unread:
            sed -i s/10.0/9.0/ release.yaml                | 2 | default/kv: this etcd is unread:
            sed -i s/one/two/ values.yaml                  | 2 | default/kv: this etcd is unread:
            sed -i s/=a/=b/ etcd.service                   | 2 | etcd.service:1: this etcd is unread:
            cp etcd.service etcd2.service                  | 2 | etcd2.service:1: this etcd is unread:
            sed -i s/3/1/ chart/values.yaml                | 2 | chart/Chart.yaml: this etcd is unread:
            sed -i s/3/1/ application.yaml                 | 2 | chart/Chart.yaml: this etcd is unread:
            rm release.yaml                                | 2 | although it is labelled as protected
            rm -r chart                                    | 0 | warn: an etcd that was here is no longer in the manifests
            """)
    void afterThisChange(String change, int exitCode, String words) throws Exception {
        GitRepository repository = GitRepository.create(folder);
        repository.write("release.yaml", RELEASE);
        repository.write(
                "pod.yaml",
                "{apiVersion: v1, kind: Pod, metadata: {name: etcd}, spec: {containers: [{image: etcd, command: [/start.sh, --name=a], ports: [{containerPort: 2379}], envFrom: [{configMapRef: {name: script}}]}]}}\n");
        repository.write("etcd.service", "[Service]\nExecStart=/opt/start.sh --name=a\n");
        repository.write(
                "application.yaml",
                "{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: a}, spec: {source: {path: chart, helm: {valuesObject: {replicas: 3}}}}}");
        repository.write("chart/Chart.yaml", "name: etcd\n");
        repository.write("chart/values.yaml", "replicas: 3\n");
        for (String name : List.of("values", "script", "other")) {
            repository.write(
                    name + ".yaml",
                    "{apiVersion: v1, kind: ConfigMap, metadata: {name: " + name + "}, data: {a: one}}\n");
        }
        repository.commit();

        Child.Result result = repository.shell(change + "; $EA check --since HEAD");

        assertThat(result.output()).contains(words);
        assertThat(result.exitCode()).as(result.output()).isEqualTo(exitCode);
        assertThat(result.output().lines().filter(line -> line.startsWith("etcd-admission: ")))
                .hasSize(exitCode / 2);
    }
}
