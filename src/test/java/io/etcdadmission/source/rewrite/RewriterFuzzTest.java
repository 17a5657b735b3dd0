package io.etcdadmission.source.rewrite;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.Fuzzing;
import io.etcdadmission.document.ClusterReader;
import io.etcdadmission.etcd.Advice;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.policy.Write;
import io.etcdadmission.repair.RepairLoop;
import io.etcdadmission.repair.Repairs;
import io.etcdadmission.source.Manifest;
import io.etcdadmission.source.ManifestFile;
import io.etcdadmission.source.Reading;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** An input is a file, in which every fix is made. */
class RewriterFuzzTest extends Fuzzing {
    private static final ClusterReader READER =
            new ClusterReader(Fixtures.MAPPER, Optional.of(new Release(5, 33, false)));

    private Path path;

    @BeforeAll
    void chooseAFile(@TempDir Path folder) {
        path = folder.resolve("etcd.conf");
    }

    @Override
    protected Stream<String> seeds() {
        Stream<String> typed = IntStream.range(0, 60).mapToObj(Random::new).map(random -> {
            FaultyClusters clusters = new FaultyClusters(random);
            ObjectNode cluster = clusters.next();
            Typist typist = new Typist(random, random.nextInt(5) == 0, clusters.faulty);
            typist.document(cluster);
            return typist.text();
        });
        return Stream.concat(
                typed, Fixtures.yaml(Path.of("src/test/resources/forms/files.yaml")).findValuesAsText("text").stream());
    }

    @Override
    protected void check(byte[] input) throws IOException {
        ManifestFile file = new ManifestFile("etcd.conf", "", Optional.of(Files.write(path, input)), Forms.ALL, false);
        Reading before = Reading.of(file, input);
        List<JsonNode> intended = new ArrayList<>();

        FileRewriter.Outcome outcome = new FileRewriter(Optional.empty()).rewrite(file, edited -> {
            mend(edited);
            intended.add(Fixtures.json(edited.parts().stream()
                    .filter(part -> part.document().equals(edited.manifest()))
                    .findFirst()
                    .map(ManifestEdit.Part::result)
                    .orElse(edited.manifest().json())
                    .toString()));
        });

        byte[] written = Files.readAllBytes(path);
        if (outcome.failure().isPresent()) {
            assertIsAMessage(outcome.failure().get());
            assertThat(written).isEqualTo(input);
            return;
        }
        Reading after = Reading.of(file, written);
        assertThat(after.objects()).isEqualTo(intended);
        assertThat(after.errors()).hasSameSizeAs(before.errors());

        StringWriter diff = new StringWriter();
        new FileRewriter(Optional.of(new PrintWriter(diff))).rewrite(file, RewriterFuzzTest::mend);
        assertThat(diff.toString()).as("a second run").isEmpty();
    }

    private static void mend(ManifestEdit edited) {
        Manifest manifest = edited.manifest();
        Write write = Write.create(manifest.form(), manifest.form().read(READER, manifest.json(), "default"));
        new RepairLoop(
                        new Repairs(EVERY_FORM, write, true, edited),
                        Advice.Safety.GUESS,
                        finding -> true,
                        repair -> edited.apply(repair.patch()))
                .run();
    }
}
