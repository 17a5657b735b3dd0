package io.etcdadmission.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/** Writes the kubeconfig for a sandbox. It never replaces a kubeconfig for any other cluster. */
public final class KubeconfigFile {
    private static final String NAME = "etcd-admission-sandbox";
    private static final String TEXT = """
            apiVersion: v1
            kind: Config
            clusters:
              - name: NAME
                cluster:
                  server: SERVER
            contexts:
              - name: NAME
                context:
                  cluster: NAME
                  user: NAME
            current-context: NAME
            users:
              - name: NAME
                user: {}
            """.replace("NAME", NAME);

    private KubeconfigFile() {}

    /**
     * Whether the file is absent, empty or a sandbox's kubeconfig. It compares entries, not text, because kubectl
     * rewrites the text when it changes the namespace.
     */
    public static boolean mayBeWritten(Path file) {
        try {
            if (!Files.exists(file) || (Files.isRegularFile(file) && Files.size(file) == 0)) {
                return true;
            }
            JsonNode config =
                    Files.isRegularFile(file) ? new YAMLMapper().readTree(file.toFile()) : MissingNode.getInstance();
            return Stream.of("clusters", "contexts", "users")
                    .map(config::path)
                    .allMatch(entries -> entries.size() == 1
                            && entries.at("/0/name").asText().equals(NAME));
        } catch (IOException notAKubeconfig) {
            return false;
        }
    }

    /** Writes the kubeconfig and returns its path. Without a chosen path, it uses a temporary file, deleted at exit. */
    public static Path write(@Nullable Path chosen, String server) throws IOException {
        Path file = chosen == null ? Files.createTempFile(NAME + "-", ".kubeconfig") : chosen.toAbsolutePath();
        if (chosen == null) {
            file.toFile().deleteOnExit();
        }
        PathUtils.createParentDirectories(file, (LinkOption) null);
        return Files.writeString(file, TEXT.replace("SERVER", server));
    }
}
