package io.etcdadmission.policy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.RuleFixture;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.forms.Forms;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.yaml.snakeyaml.error.YAMLException;

/** Writes of every form, from the rules' fixtures and the cases of {@code forms/files.yaml}. */
final class SampleWrites {
    static final List<Write> ALL =
            Stream.concat(RuleFixture.all().map(RuleFixture::write), ofFiles()).toList();

    private static final List<String> EVERYDAY_CHANGES = List.of(
            "{}",
            "metadata: {labels: {team: other}}",
            "metadata: {annotations: {admission.etcd.tkestack.io/etcd-version: 3.4.1}}",
            "metadata: {name: renamed}",
            "metadata: {namespace: other}",
            "sops: {}",
            "status: null");

    private SampleWrites() {}

    /** An update of any sample's object, which takes a few values from another sample, or changes what no rule is about. */
    static Write randomUpdate(Random random) {
        Write sample = ALL.get(random.nextInt(ALL.size()));
        ObjectNode stored =
                (ObjectNode) (random.nextInt(3) == 0 ? sample.stored() : sample.object()).written(FieldPath.ROOT);
        ObjectNode object = Fixtures.merged(
                stored,
                Fixtures.yaml(
                        EVERYDAY_CHANGES.get(random.nextInt(random.nextBoolean() ? 2 : EVERYDAY_CHANGES.size()))));
        List<Write> ofForm =
                ALL.stream().filter(other -> other.form() == sample.form()).toList();
        for (int changes = random.nextInt(3); changes > 0; changes--) {
            Write donor = random.nextBoolean() ? sample : ofForm.get(random.nextInt(ofForm.size()));
            copyOneDifference(
                    (random.nextBoolean() ? donor.object() : donor.stored()).written(FieldPath.ROOT), object, random);
        }
        Form form = sample.form();
        ClusterDocument one = form.read(Fixtures.READER, object, "prod");
        ClusterDocument other = form.read(Fixtures.READER, stored, "prod");
        return random.nextBoolean() ? Write.update(form, one, other) : Write.update(form, other, one);
    }

    private static void copyOneDifference(JsonNode from, JsonNode into, Random random) {
        if (from.isArray()) {
            int index = random.nextInt(from.size());
            copyOneDifference(from.get(index), into.get(index), random);
            return;
        }
        if (!(into instanceof ObjectNode target) || !from.isObject()) {
            return;
        }
        List<String> names = Stream.concat(from.propertyStream(), into.propertyStream())
                .map(Map.Entry::getKey)
                .filter(name -> !from.path(name).equals(into.path(name)))
                .toList();
        if (names.isEmpty()) {
            return;
        }
        String name = names.get(random.nextInt(names.size()));
        JsonNode value = from.path(name);
        boolean areContainers = name.equals("containers")
                && value.isArray()
                && into.path(name).isArray()
                && !value.isEmpty()
                && value.size() == into.get(name).size();
        if (areContainers || (value.isObject() && into.path(name).isObject())) {
            copyOneDifference(value, into.get(name), random);
        } else if (value.isMissingNode()) {
            target.remove(name);
        } else {
            target.set(name, value.deepCopy());
        }
    }

    private static Stream<Write> ofFiles() {
        return Fixtures.yaml(Path.of("src/test/resources/forms/files.yaml"))
                .valueStream()
                .flatMap(entry -> {
                    ObjectNode object = parsed(entry.get("text").asText());
                    ObjectNode stored =
                            entry.has("old") ? parsed(entry.get("old").asText()) : object;
                    return Forms.find(
                                    Forms.ALL,
                                    object.path("apiVersion").asText(),
                                    object.path("kind").asText(),
                                    object,
                                    "etcd.yaml")
                            .stream()
                            .map(form -> Write.update(
                                    form,
                                    form.read(Fixtures.READER, object, "prod"),
                                    form.read(Fixtures.READER, stored, "prod")));
                });
    }

    /** A file of variables, or one that is broken on purpose, gives an object of no form. */
    private static ObjectNode parsed(String text) {
        try {
            return Fixtures.yaml(text) instanceof ObjectNode object ? object : Fixtures.MAPPER.createObjectNode();
        } catch (YAMLException e) {
            return Fixtures.MAPPER.createObjectNode();
        }
    }
}
