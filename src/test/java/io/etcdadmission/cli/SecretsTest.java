package io.etcdadmission.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.CommandRun;
import io.etcdadmission.Fixtures;
import io.etcdadmission.policy.Verdict;
import io.etcdadmission.policy.Write;
import io.etcdadmission.text.UserText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A finding about a value that holds a password or a token must not repeat it, in any output. */
class SecretsTest {
    // Every secret below has these digits, also after a character that cuts it in two.
    private static final String SECRET = "19191919";

    @TempDir
    Path folder;

    static Stream<Named<ObjectNode>> documents() {
        Stream<String> flags = """
                ['--advertise-client-urls=https://root:x19191919@etcd.example']
                ['--listen-client-urls=https://root:x19191919@0.0.0.0:2379/path']
                ['--advertise-client-urls=https://root:19191919,19191919@etcd.example:2379']
                ['--advertise-client-urls=https://root:19191919/19191919@etcd.example:2379']
                ['--advertise-client-urls=root:x19191919@etcd.example:2379']
                ['--auth-token=x19191919']
                ['--auth-token=jwt,sign-method=HS256,priv-key=x19191919==']
                ['--auth-token=jwt,x19191919==']
                ['--auth-token=jwt,sign-method=HS256,priv-key=/x19191919']
                ['--discovery-password x19191919']
                ['--discovery-pasword x19191919']
                ['--user root:x19191919']
                ['--discovery https://discovery.example/x19191919']
                ['--discovery-pasword=x19191919']
                ['--discovery-password', 19191919]
                ['--max-wals=5 --discovery-password=x19191919']
                ['--discovery-token=x19191919', '--discovery-token=x19191919']
                """.lines();
        Stream<String> variables = """
                [{name: ETCD_ROOT_PASSWORD, value: 19191919}]
                [{name: AWS_SECRET_ACCESS_KEY, value: 19191919}]
                [{name: ETCD_AUTH_TOKEN, value: x19191919}]
                [{name: ETCD_DISCOVERY_PASWORD, value: x19191919}]
                [{name: PASSWORD, value: x19191919}, {name: ETCD_MAX_WALS, value: $(PASSWORD)}, {name: ETCD_MAX_SNAPSHOTS, value: x}]
                """.lines();
        return Stream.of(
                        flags.flatMap(list -> Stream.of(
                                pod("args", list), Fixtures.cluster("spec: {template: {extraArgs: " + list + "}}"))),
                        variables.flatMap(list ->
                                Stream.of(pod("env", list), Fixtures.cluster("spec: {template: {env: " + list + "}}"))),
                        Stream.of(
                                pod("args", "[discovery-password, x19191919]"),
                                pod("args", "['--discovery-password=a', x19191919]")))
                .flatMap(documents -> documents)
                .map(document -> Named.of(
                        document.get("kind").asText() + " " + document.findValues("args")
                                + document.findValues("extraArgs") + document.findValues("env"),
                        document));
    }

    private static ObjectNode pod(String key, String list) {
        ObjectNode pod = (ObjectNode) Fixtures.yaml(CommandCasesTest.POD);
        pod.withObject("/spec/containers/0").set(key, Fixtures.yaml(list));
        return pod;
    }

    @ParameterizedTest
    @MethodSource("documents")
    void noOutputHasIt(ObjectNode document) throws IOException {
        Path file = Files.writeString(folder.resolve("etcd.json"), document.toString());
        Verdict ofTheWebhook =
                Fixtures.POLICY.validate(Write.create(Fixtures.formOf(document), Fixtures.document(document)));

        assertThat(ofTheWebhook.findings())
                .isNotEmpty()
                .allSatisfy(finding -> assertThat(finding.toString()).doesNotContain(SECRET));
        for (String command : List.of(
                "check -o text",
                "check -o json",
                "check -o sarif",
                "check -o github",
                "check -o gitlab",
                "check -o junit",
                "upgrade --to 3.7",
                "upgrade --to 3.7 -o json",
                "check --fix --unsafe-fixes")) {
            CommandRun run = CommandRun.of(command.split(" ", -1), file);
            assertThat((run.out() + run.err()).replace(folder.toString(), ""))
                    .as(command)
                    .isNotEmpty()
                    .doesNotContain(SECRET);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {initial-cluster-token: 19191919, listen-client-urls: 'http://0.0.0.0:2379'}                  | is a whole number
            {apiVersion: v1, kind: Pod, spec: {env: [{name: ETCD_ROOT_PASSWORD, value: *x19191919 }]}}    | the alias has no
            {etcd-arg: [auth-token=x19191919]}                                                            | must start with simple or jwt
            """)
    void norDoesThatOfAFile(String text, String words) throws IOException {
        CommandRun run = CommandRun.of("check", "-o=json", Files.writeString(folder.resolve("etcd.yaml"), text));

        assertThat((run.out() + run.err()).replace(folder.toString(), ""))
                .contains(words)
                .doesNotContain(SECRET);
    }

    @Test
    void theFixIsStillMade() throws IOException {
        Path file = Files.writeString(
                folder.resolve("etcd.json"),
                pod("args", "['--initial-cluster-token x19191919']").toString());

        assertThat(CommandRun.of("check", "--fix", file).exitCode()).isZero();
        assertThat(file).content().contains("--initial-cluster-token=x19191919");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "auth-token-ttl=5m",
                "--cert-file=/a/token",
                "quay.io/coreos/etcd:v3.6.5@sha256:aa",
                "https://etcd.example:2379",
                "ETCD_ROOT_PASSWORD_FILE=/a"
            })
    void otherValuesAreShown(String text) {
        assertThat(UserText.plain(text)).isEqualTo(text);
    }
}
