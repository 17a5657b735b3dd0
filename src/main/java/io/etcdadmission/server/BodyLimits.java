package io.etcdadmission.server;

import java.time.Duration;

/**
 * What request bodies may cost.
 *
 * @param maxBodyBytes the largest body accepted
 * @param heapBytes the heap, of which bodies in flight get a share
 * @param maxWait how long a request waits for its share before it is turned away
 */
public record BodyLimits(int maxBodyBytes, long heapBytes, Duration maxWait) {}
