package io.etcdadmission.cli.serve;

import static org.assertj.core.api.Assertions.assertThat;

import io.etcdadmission.CommandRun;
import io.etcdadmission.sandbox.KubeconfigFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SandboxOptionsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --data-dir d --etcd-servers http://127.0.0.1:1                  | name two stores
            --data-dir=                                                     | --data-dir is empty
            --etcd-prefix /a                                                | --etcd-prefix would be ignored
            --etcd-servers 127.0.0.1:1                                      | "127.0.0.1:1" is no URL of etcd
            --etcd-servers http://127.0.0.1:1,                              | "" is no URL of etcd
            --etcd-servers http://127.0.0.1:99999                           | is no URL of etcd
            --etcd-servers http://root:secret@127.0.0.1:1                   | "http://***@127.0.0.1:1" is no URL
            --etcd-servers http://127.0.0.1:1,https://127.0.0.1:2           | mixes http and https
            --etcd-servers http://127.0.0.1:1 --etcd-cafile ca              | use https
            --etcd-servers https://127.0.0.1:1 --etcd-certfile c            | go together
            --etcd-servers https://127.0.0.1:1 --etcd-cafile absent         | absent' does not exist; check
            --etcd-servers http://127.0.0.1:1 --etcd-prefix /               | --etcd-prefix is empty
            --bind-address 127.0.0.1                                        | Unknown option
            --port http                                                     | --port
            --load absent.yaml                                              | --load absent.yaml: there is no such file
            --write-kubeconfig pom.xml                                      | is not a sandbox's kubeconfig
            --write-kubeconfig src                                          | is not a sandbox's kubeconfig
            """)
    void aBadFlagIsNamedBeforeAnythingStarts(String flags, String message) {
        assertThat(CommandRun.of("sandbox", flags.split(" ", -1)).onlyError()).contains(message);
    }

    @Test
    void aKubeconfigThatAlsoLeadsElsewhereIsNotReplaced(@TempDir Path folder) throws IOException {
        Path file = KubeconfigFile.write(folder.resolve("new/config"), "http://127.0.0.1:1");
        assertThat(KubeconfigFile.mayBeWritten(file)).isTrue();
        String merged = Files.readString(file).replace("clusters:\n", "clusters:\n  - {name: production}\n");
        Files.writeString(file, merged);
        assertThat(CommandRun.of("sandbox", "--write-kubeconfig", file).onlyError())
                .endsWith("name a new file");
        assertThat(file).hasContent(merged);
    }
}
