package io.etcdadmission.source;

import static org.assertj.core.api.Assertions.assertThat;

import io.etcdadmission.Fixtures;
import io.etcdadmission.Fuzzing;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.forms.kstone.EtcdCluster;
import io.etcdadmission.forms.kstone.KstoneFields;
import io.etcdadmission.forms.kstone.KstoneForm;
import io.etcdadmission.policy.Write;
import io.etcdadmission.text.UserText;
import java.io.IOException;
import java.util.Optional;
import java.util.stream.Stream;

class ManifestsFuzzTest extends Fuzzing {
    @Override
    protected Stream<String> seeds() {
        return Stream.concat(
                Savings.all().map(Savings.Saving::text),
                Stream.of(
                        "a: [0x1f, 1_000, .5, 1e3, ~, !!binary YQ==, !!int '3', \"\\U0001F600\\'\"]\n? b\n: |+\n  c\n...\n"));
    }

    @Override
    protected void check(byte[] input) throws IOException {
        Reading reading = read(input);
        // As they are printed, which escapes them.
        reading.errors().forEach(error -> assertIsAMessage(UserText.oneLine(error)));
        for (Manifest manifest : reading.manifests()) {
            assertThat(manifest.lineOf(KstoneFields.SIZE)).isPositive();
            Fixtures.POLICY
                    .preview(Write.create(KstoneForm.FORM, Fixtures.document(manifest.json())))
                    .findings()
                    .forEach(finding -> assertIsAMessage(finding.toString()));
            checkAsJson(manifest);
        }
    }

    /** The same object comes back from its JSON, but for an item that took its kind from its list. */
    private static void checkAsJson(Manifest manifest) throws IOException {
        if (!manifest.json().path("kind").asText().equals(EtcdCluster.KIND)) {
            return;
        }
        byte[] json = Fixtures.MAPPER.writeValueAsBytes(manifest.json());
        assertThat(read(json).objects()).containsExactly(Fixtures.MAPPER.readTree(json));
    }

    private static Reading read(byte[] input) throws IOException {
        return Reading.of(new ManifestFile("input", "", Optional.empty(), Forms.ALL, false), input);
    }
}
