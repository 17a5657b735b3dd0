package io.etcdadmission.server;

import io.etcdadmission.compatibility.Internal;
import java.io.IOException;
import java.util.List;

/** What the process keeps sending itself for a while after it is ready, so that the JVM compiles the code for it. */
@Internal
@FunctionalInterface
public interface EverydayCalls {
    List<WarmUpCalls> make() throws IOException;
}
