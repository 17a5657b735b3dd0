package io.etcdadmission.e2e;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.source.Reading;
import io.etcdadmission.source.Savings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the reading of files to a real kubectl's. */
@ExtendWith(KubeTools.class)
class ManifestAgreementIT {
    private static final String SCALARS = """
            y Y yes Yes YES yEs n N no No NO on On ON oN off Off OFF true True TRUE tRUE false t f nil None nULL
            0 -0 +1 007 010 08 09.5 0o17 0O17 0x1F 0X1f -0x1F 0b101 -0b101 0b2 1_000 1__0 _1 1_ 0_7 0x_1 1:30 12:30:45
            2147483648 9223372036854775807 -9223372036854775808 1e3 1E3 1e+3 1e-3 1.e3 1.5e3 1e .5 -.5 +.5 5. . .e3
            ._5 .5_5 1_0.5 3.0 3.10 3.5.33 1,000 0x1p4 1e400 inf nan .Nan 1d 1f 1L 500m 1Gi 2026-12-26
            2026-12-26T10:00:00Z = << '1' "yes" '' !!str|1 !!int|"1" !!float|1 !!bool|"yes" !!binary|YQ== !custom|a
            "a\\x41\\u0042\\_\\e" 'it''s' a#b a:b -a ?a""";

    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource("io.etcdadmission.source.Savings#all")
    void kubectlReadsEverySavingAsWeDo(Savings.Saving saving) throws Exception {
        Path file = saving.writeTo(folder);
        assertThat(Reading.of(file).objects()).map(object -> object.get("spec")).containsExactly(specByKubectl(file));
    }

    @Test
    void kubectlReadsEveryScalarAsWeDo() throws Exception {
        List<String> scalars = Stream.of(SCALARS.split("\\s+"))
                .map(word -> word.replace('|', ' '))
                .toList();
        Path file = Files.writeString(
                folder.resolve("scalars.yaml"),
                scalars.stream()
                        .map(scalar -> "  - " + scalar + "\n")
                        .collect(joining(
                                "",
                                "apiVersion: etcd.tkestack.io/v1alpha1\nkind: EtcdCluster\nmetadata: {name: a}\nspec:\n",
                                "")));
        JsonNode ours = Reading.of(file).objects().get(0).get("spec");
        JsonNode kubectls = specByKubectl(file);
        assertThat(IntStream.range(0, scalars.size())
                        .filter(i -> !ours.required(i).equals(kubectls.required(i)))
                        .mapToObj(i -> scalars.get(i) + " is " + kubectls.get(i) + ", not " + ours.get(i)))
                .isEmpty();
    }

    private JsonNode specByKubectl(Path file) throws Exception {
        List<String> command = List.of(
                KubeTools.path("kubectl"),
                "--kubeconfig=/dev/null",
                "label",
                "--local",
                "a=b",
                "-o=json",
                "-f",
                file.toString());
        return Fixtures.json(Child.run(command, "").succeeded()).required("spec");
    }
}
