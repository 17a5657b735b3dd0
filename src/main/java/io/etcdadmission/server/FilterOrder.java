package io.etcdadmission.server;

import org.springframework.core.Ordered;

/** The order in which the servlet filters see a request, from first to last. */
public final class FilterOrder {
    /** While the process is stopping, every answer tells its caller to reconnect, even a refusal. */
    static final int DRAINING = Ordered.HIGHEST_PRECEDENCE;
    /** The sandbox turns web pages away before anything answers them. */
    public static final int LOCAL_CALLERS = DRAINING + 1;
    /** The sandbox answers the few calls that kubectl makes to a whole cluster. */
    public static final int CLUSTER_STAND_IN = DRAINING + 2;
    /** The extension API or the sandbox takes every path that is not the webhook's. Spring's own filters come before this. */
    public static final int GUEST_API = -2;
    /** Calls to the hooks are logged and counted, including those that the next two filters refuse. */
    public static final int RECORDING = -1;
    /** Only a POST of JSON gets as far as having its body read. */
    public static final int JSON_POST = 0;
    /** The body is read, within the limits on its size and on memory. */
    static final int BODY_LIMIT = Ordered.LOWEST_PRECEDENCE;

    private FilterOrder() {}
}
