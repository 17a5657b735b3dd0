package io.etcdadmission.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.etcdadmission.CommandRun;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import org.apache.commons.io.function.IOConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Answers that no sound etcd gives, and flags that do not fit together. */
class EndpointFaultsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    -A --user=root:secret                                   | --user would send the password to every pod
    sts --user=root:secret                                  | --user would send the password to every pod
    --endpoints=127.0.0.1:1 -A                              | --endpoints asks etcd without Kubernetes
    --endpoints=127.0.0.1                                   | "127.0.0.1" is not a URL with a host and a port
    --endpoints=unix://etcd:0                               | is not a URL with a host and a port
    --endpoints=127.0.0.1:1 --password=secret               | --password needs --user
    --endpoints=127.0.0.1:1 --cacert=absent                 | --cacert: "absent" cannot be read
    --endpoints=127.0.0.1:1 --cacert=pom.xml                | --cacert: "pom.xml" holds no certificate in PEM
    --endpoints=127.0.0.1:1 --key=pom.xml                   | --key: "pom.xml" holds no unencrypted private key
    """)
    void badUsageIsNamed(String flags, String message) {
        assertThat(CommandRun.of("audit", flags.split(" ")).onlyError())
                .contains(message)
                .doesNotContain("secret");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok", "\u001b[2J"})
    void anotherServerIsNotAHealthyEtcd(String answer) throws Exception {
        assertThat(auditOf(out -> out.write(answer.getBytes(UTF_8))).onlyError())
                .startsWith("cannot ask etcd at http://127.0.0.1:")
                .doesNotContain("\u001b");
    }

    @Test
    void anEndlessAnswerIsCutOff() throws Exception {
        CommandRun run = auditOf(out -> {
            out.write("HTTP/1.1 200 OK\r\n\r\netcd_server_id{server_id=\"a\"} 1\n".getBytes(UTF_8));
            for (int i = 0; i < 64; i++) {
                out.write(new byte[1 << 20]);
            }
        });
        assertThat(run.onlyError()).startsWith("cannot ask etcd");
    }

    private static CommandRun auditOf(IOConsumer<OutputStream> answer) throws IOException {
        try (ServerSocket server = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
            new Thread(() -> {
                        while (!server.isClosed()) {
                            try (Socket caller = server.accept()) {
                                answer.accept(caller.getOutputStream());
                            } catch (IOException gone) {
                                // The audit has hung up, or is over.
                            }
                        }
                    })
                    .start();
            return CommandRun.of("audit", "--endpoints=127.0.0.1:" + server.getLocalPort());
        }
    }
}
