package io.etcdadmission.kubeclient;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** An API server, for calls that must end soon and may write. */
@FunctionalInterface
public interface Calls {
    /** Makes one call, and does not wait when the server asks for that. Fails with an {@link ApiFailure}, at the latest after {@code limit}. */
    JsonNode call(String method, String path, @Nullable JsonNode body, Duration limit);
}
