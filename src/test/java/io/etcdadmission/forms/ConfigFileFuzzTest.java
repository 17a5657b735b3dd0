package io.etcdadmission.forms;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.Fuzzing;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.Related;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.forms.compose.ComposeForm;
import io.etcdadmission.forms.systemd.SystemdForm;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Write;
import io.etcdadmission.source.Manifest;
import io.etcdadmission.source.ManifestFile;
import io.etcdadmission.source.Reading;
import io.etcdadmission.text.UserText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** An input is the text of etcd's own file, a file of variables, a unit, a Compose file, or the file of kubeadm or a distribution. */
class ConfigFileFuzzTest extends Fuzzing {
    private static final ManifestFile FILE = new ManifestFile("etcd.conf", "", Optional.empty(), Forms.ALL, false);

    @Override
    protected Stream<String> seeds() {
        return Stream.concat(
                Fixtures.yaml(Path.of("src/test/resources/forms/files.yaml")).findValuesAsText("text").stream(),
                Stream.of("units", "compose")
                        .flatMap(
                                name -> Fixtures.yaml(Path.of("src/test/resources/commands/" + name + ".yaml"))
                                        .findValues("files")
                                        .stream())
                        .flatMap(JsonNode::valueStream)
                        .map(JsonNode::asText));
    }

    @Override
    protected void check(byte[] input) throws IOException {
        Reading reading = Reading.of(FILE, input);

        reading.errors().forEach(error -> assertIsAMessage(UserText.oneLine(error)));
        // The same text also serves as the file of variables that a unit and a service name.
        assertIsJudged(withFiles(
                SystemdForm.FORM,
                "{unit: etcd.service}",
                Map.of(
                        "etcd.service",
                        "[Service]\nEnvironmentFile=/a.env\nExecStart=/bin/etcd $A ${B}",
                        "a.env",
                        text(input))));
        assertIsJudged(withFiles(
                ComposeForm.FORM,
                "services: {etcd: {image: 'bitnami/etcd:3.5.21', command: 'etcd $A', env_file: a.env}}",
                Map.of(".env", text(input), "a.env", text(input))));
        for (Manifest manifest : reading.manifests()) {
            ClusterDocument document = manifest.form().read(Fixtures.READER, manifest.whole(), "default");
            assertIsJudged(Write.create(manifest.form(), document));
            assertIsJudged(Write.create(manifest.form(), document.assuming(new Release(5, 33, false))));
        }
    }

    private static Write withFiles(Form form, String document, Map<String, String> files) {
        ObjectNode json = (ObjectNode) Fixtures.yaml(document);
        files.forEach(json.withObjectProperty(Related.ALL.leaf()).withObjectProperty(Related.FILES.leaf())::put);
        return Write.create(form, form.read(Fixtures.READER, json, "default"));
    }
}
