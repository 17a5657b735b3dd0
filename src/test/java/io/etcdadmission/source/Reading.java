package io.etcdadmission.source;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.forms.kstone.KstoneForm;
import io.etcdadmission.yaml.Unreadable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** All that a file gave. Each error is {@code <line>: <message>}. */
public record Reading(List<Manifest> manifests, List<String> errors) implements ManifestSink {
    public static Reading of(Path file) {
        Reading reading = new Reading(new ArrayList<>(), new ArrayList<>());
        Manifests.read(List.of(file.toString()), List.of(KstoneForm.FORM), reading);
        return reading;
    }

    /** Reads the bytes as if the file held them. */
    public static Reading of(ManifestFile file, byte[] content) throws IOException {
        Reading reading = new Reading(new ArrayList<>(), new ArrayList<>());
        try {
            file.read(new SourceText(content), reading);
        } catch (Unreadable e) {
            reading.unreadable(file.name(), e.line(), e.getMessage());
        }
        return reading;
    }

    /** Parsed again, so that numbers compare by value. */
    public List<JsonNode> objects() {
        return manifests.stream()
                .map(manifest -> Fixtures.json(manifest.json().toString()))
                .toList();
    }

    @Override
    public void cluster(Manifest manifest) {
        manifests.add(manifest);
    }

    @Override
    public void unreadable(String file, int line, String message) {
        errors.add(line + ": " + message);
    }
}
