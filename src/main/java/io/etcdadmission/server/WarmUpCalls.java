package io.etcdadmission.server;

import java.io.IOException;
import java.util.List;

/** What the process sends itself before it is ready: each JSON body, posted to each path. */
public record WarmUpCalls(List<String> paths, List<String> bodies) {
    /** What the process keeps sending itself for a while after it is ready, so that the JVM compiles the code for it. */
    @FunctionalInterface
    public interface Everyday {
        List<WarmUpCalls> make() throws IOException;
    }
}
