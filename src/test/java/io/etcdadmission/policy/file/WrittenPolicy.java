package io.etcdadmission.policy.file;

import io.etcdadmission.forms.Forms;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A policy from the text of its file. */
public final class WrittenPolicy {

    private WrittenPolicy() {}

    public static Settings settings(Path folder, String text) {
        try {
            return new PolicyFile(Forms.CATALOG).read(Files.writeString(folder.resolve("policy.yaml"), text));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Policy of(Path folder, String text) {
        return Forms.CATALOG.policy(settings(folder, text));
    }
}
