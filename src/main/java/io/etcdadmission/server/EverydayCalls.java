package io.etcdadmission.server;

import java.io.IOException;
import java.util.List;

/** What the process keeps sending itself for a while after it is ready, so that the JVM compiles the code for it. */
@FunctionalInterface
public interface EverydayCalls {
    List<WarmUpCalls> make() throws IOException;
}
