package io.etcdadmission.server;

import java.util.List;

/** What the process sends itself before it is ready: each JSON body, posted to each path. */
public record WarmUpCalls(List<String> paths, List<String> bodies) {}
