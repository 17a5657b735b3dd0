package io.etcdadmission.cli.serve;

import static org.assertj.core.api.Assertions.assertThat;

import io.etcdadmission.Application;
import io.etcdadmission.CommandRun;
import io.etcdadmission.e2e.TestCertificate;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class ServeOptionsTest {
    @TempDir
    Path folder;

    @Test
    void withoutACertificateItServesOnLoopback() {
        assertThat(properties())
                .containsEntry("server.port", 8080)
                .containsEntry("server.address", "127.0.0.1")
                .containsEntry("management.server.port", 9090)
                .containsEntry("management.server.address", "127.0.0.1")
                .containsEntry("etcd-admission.shutdown-delay", Duration.ZERO)
                .doesNotContainKey("server.ssl.bundle");
    }

    @Test
    void withACertificateItServesOnAllInterfaces() throws Exception {
        assertThat(properties(TestCertificate.writeTo(folder).flags().toArray(String[]::new)))
                .containsEntry("server.port", 8443)
                .containsKey("server.ssl.bundle")
                .doesNotContainKeys("server.address", "management.server.address");
    }

    @Test
    void flagsTakeBothSpellings() {
        assertThat(properties("--secure-port=1234", "--shutdown-delay=1m30s", "--v", "9"))
                .containsEntry("server.port", 1234)
                .containsEntry("etcd-admission.shutdown-delay", Duration.ofSeconds(90))
                .containsEntry("logging.level.io.etcdadmission", "debug")
                .containsEntry("logging.level.root", "info");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            --prot=1                                                  | Unknown option: '--prot=1'
            --port                                                    | --port
            --port=65536                                              | '--port': '65536' is not a port
            --metrics-port=x                                          | --metrics-port
            --port=9090                                               | --port and --metrics-port are both 9090
            --profile=lax                                             | 'lax' is not a profile; use standard, production, compatible or warn
            --shutdown-delay=10                                       | '10' is not a duration
            --shutdown-delay=-1s                                      | '-1s' is not a duration
            --log-format=yaml                                         | 'yaml' is not a log format; use text or json
            --v=-1                                                    | '-1' is not a verbosity
            --bind-address=0.0.0.0                                    | plain HTTP is served on loopback only
            --extension-api                                           | --extension-api needs TLS
            --kubeconfig=pom.xml                                      | --kubeconfig would be ignored
            --context=a                                               | --context would be ignored
            --guard-namespace=a                                       | --guard-namespace would be ignored
            --guard --kubeconfig=absent                               | --guard: --kubeconfig absent: there is no such file
            --tls-cert-file=pom.xml                                   | go together
            --tls-cert-file=absent.crt --tls-private-key-file=pom.xml | --tls-cert-file: 'absent.crt' does not exist
            --tls-cert-file=src --tls-private-key-file=pom.xml        | --tls-cert-file: 'src' cannot be read
            --tls-cert-file=pom.xml --tls-private-key-file=pom.xml    | --tls-cert-file: 'pom.xml' holds no PEM certificate
            """)
    void badUsageExitsWithTwoAndOneLine(String flags, String message) {
        StringWriter errors = new StringWriter();
        int exitCode =
                Application.commandLine("serve").setErr(new PrintWriter(errors)).execute(("serve " + flags).split(" "));
        assertThat(exitCode).isEqualTo(2);
        assertThat(errors.toString())
                .startsWith("etcd-admission: ")
                .contains(message)
                .hasLineCount(1);
    }

    @Test
    void theExtensionApiNeedsACluster() throws Exception {
        String[] certificate = TestCertificate.writeTo(folder).flags().toArray(String[]::new);
        assertThat(CommandRun.of("serve", certificate, "--extension-api", "--kubeconfig=absent")
                        .onlyError())
                .isEqualTo("--extension-api: --kubeconfig absent: there is no such file");
    }

    private static Map<String, Object> properties(String... flags) {
        ServeOptions options = new ServeOptions();
        new CommandLine(options).parseArgs(flags);
        return options.springProperties();
    }
}
