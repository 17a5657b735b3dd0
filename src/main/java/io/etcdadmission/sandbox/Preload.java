package io.etcdadmission.sandbox;

import static io.etcdadmission.text.UserText.quoted;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.apiserver.ApiError;
import io.etcdadmission.apiserver.storage.UnusableStore;
import io.etcdadmission.forms.kstone.KstoneForm;
import io.etcdadmission.sandbox.store.ClusterStore;
import io.etcdadmission.source.Manifest;
import io.etcdadmission.source.ManifestSink;
import io.etcdadmission.source.Manifests;
import io.etcdadmission.text.UserText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;
import org.springframework.http.HttpStatus;

/** The EtcdClusters in the files of {@code --load}. A fault in any file stops all of them from being stored. */
public final class Preload implements ManifestSink {
    /** Thrown when a file cannot be loaded. The message is one line that names the file. */
    public static final class Refused extends RuntimeException {
        Refused(String file, int line, String message) {
            super(
                    "--load " + UserText.oneLine(file) + (line > 0 ? ":" + line : "") + ": " + message,
                    null,
                    false,
                    false);
        }
    }

    private final Map<List<String>, Manifest> byName = new LinkedHashMap<>();
    private int ofOtherKinds;

    private Preload() {}

    public static Preload read(List<String> paths) {
        Preload preload = new Preload();
        Manifests.read(paths, List.of(KstoneForm.FORM), preload);
        return preload;
    }

    @Override
    public void cluster(Manifest manifest) {
        JsonNode metadata = manifest.json().path("metadata");
        String name = metadata.path("name").asText();
        String namespace = StringUtils.defaultIfEmpty(metadata.path("namespace").textValue(), "default");
        Manifest first = byName.putIfAbsent(List.of(namespace, name), manifest);
        if (first != null && !name.isEmpty() && !first.json().equals(manifest.json())) {
            throw new Refused(
                    manifest.file(),
                    manifest.line(),
                    quoted(namespace + "/" + name) + " is also at " + UserText.oneLine(first.file()) + ":"
                            + first.line() + ", and differs; keep one");
        }
    }

    @Override
    public void skipped() {
        ofOtherKinds++;
    }

    @Override
    public void unreadable(String file, int line, String message) {
        throw new Refused(file, line, message);
    }

    /**
     * Stores the clusters, and returns lines that say what was done. A cluster that is already stored is kept, as it
     * may hold the user's changes.
     */
    public List<String> storeIn(ClusterStore clusters) {
        // A field from a newer operator appears in every cluster, so only its first occurrence is reported.
        Map<String, String> notices = new LinkedHashMap<>();
        for (Manifest manifest : byName.values()) {
            String place = UserText.oneLine(manifest.file()) + ":" + manifest.line();
            restore(
                    manifest,
                    clusters,
                    true,
                    field -> notices.putIfAbsent(
                            field, place + ": left out the " + field + ", here and in any other cluster."));
        }
        List<String> lines = new ArrayList<>(notices.values());
        int loaded = 0;
        for (Manifest manifest : byName.values()) {
            loaded += restore(manifest, clusters, false, field -> {}) ? 1 : 0;
        }
        lines.add("Loaded " + count(loaded, "EtcdCluster") + ", without admission.");
        if (loaded < byName.size()) {
            lines.add("Kept " + count(byName.size() - loaded, "stored EtcdCluster")
                    + " of the same name; delete one to load it afresh.");
        }
        if (ofOtherKinds > 0) {
            lines.add("Skipped " + count(ofOtherKinds, "object") + " of another kind.");
        }
        return lines;
    }

    private static boolean restore(
            Manifest manifest, ClusterStore clusters, boolean isDryRun, Consumer<String> dropped) {
        try {
            return clusters.restore(manifest.json(), isDryRun, dropped);
        } catch (ApiError e) {
            if (e.code() >= HttpStatus.INTERNAL_SERVER_ERROR.value()) {
                throw new UnusableStore("--load did not finish, and can be run again: " + e.getMessage());
            }
            throw new Refused(manifest.file(), manifest.line(), String.valueOf(e.getMessage()));
        }
    }

    private static String count(int number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
