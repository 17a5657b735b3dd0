package io.etcdadmission.forms;

import io.etcdadmission.Fixtures;
import io.etcdadmission.Fuzzing;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.policy.Write;
import io.etcdadmission.source.Manifest;
import io.etcdadmission.source.ManifestFile;
import io.etcdadmission.source.Reading;
import io.etcdadmission.text.UserText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** An input is the text of etcd's own file, a file of variables, or the file of kubeadm or a distribution. */
class ConfigFileFuzzTest extends Fuzzing {
    private static final ManifestFile FILE = new ManifestFile("etcd.conf", "", Optional.empty(), Forms.ALL, false);

    @Override
    protected Stream<String> seeds() {
        return Fixtures.yaml(Path.of("src/test/resources/forms/files.yaml")).findValuesAsText("text").stream();
    }

    @Override
    protected void check(byte[] input) throws IOException {
        Reading reading = Reading.of(FILE, input);

        reading.errors().forEach(error -> assertIsAMessage(UserText.oneLine(error)));
        for (Manifest manifest : reading.manifests()) {
            ClusterDocument document = manifest.form().read(Fixtures.READER, manifest.json(), "default");
            assertIsJudged(Write.create(manifest.form(), document));
            assertIsJudged(Write.create(manifest.form(), document.assuming(new Release(5, 33, false))));
        }
    }
}
