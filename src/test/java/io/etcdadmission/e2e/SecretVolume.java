package io.etcdadmission.e2e;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Base64;
import java.util.Map;
import org.springframework.util.FileSystemUtils;

/** A Secret as the kubelet mounts it: each key is a link through {@code ..data}, and an update swaps that link. */
record SecretVolume(Path folder) {
    void update(JsonNode secret) throws IOException {
        Path data = folder.resolve("..data");
        Path old = Files.exists(data) ? data.toRealPath() : null;
        Path fresh = Files.createTempDirectory(folder, "..");
        for (Map.Entry<String, JsonNode> entry : secret.get("data").properties()) {
            Files.write(
                    fresh.resolve(entry.getKey()),
                    Base64.getDecoder().decode(entry.getValue().asText()));
            Path link = folder.resolve(entry.getKey());
            if (Files.notExists(link, LinkOption.NOFOLLOW_LINKS)) {
                Files.createSymbolicLink(link, Path.of("..data", entry.getKey()));
            }
        }
        Path swap = Files.createSymbolicLink(folder.resolve("..data_tmp"), fresh.getFileName());
        Files.move(swap, data, StandardCopyOption.ATOMIC_MOVE);
        FileSystemUtils.deleteRecursively(old);
    }
}
