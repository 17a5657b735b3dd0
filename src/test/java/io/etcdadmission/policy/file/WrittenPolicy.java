package io.etcdadmission.policy.file;

import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Settings;
import io.etcdadmission.policy.rules.Rules;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A policy from the text of its file. */
public final class WrittenPolicy {

    private WrittenPolicy() {}

    public static Settings settings(Path folder, String text) {
        try {
            return PolicyFile.read(Files.writeString(folder.resolve("policy.yaml"), text));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Policy of(Path folder, String text) {
        return Rules.policy(settings(folder, text));
    }
}
