package io.etcdadmission.cli.serve;

import java.net.BindException;
import java.util.function.IntFunction;
import org.springframework.boot.web.server.PortInUseException;
import org.springframework.core.NestedExceptionUtils;

/** Says in one line why Spring did not start. */
final class StartFailure {
    private StartFailure() {}

    static String explain(
            RuntimeException failure, IntFunction<String> flagOfPort, String host, String listeningFlags) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof PortInUseException busy) {
                return "port " + busy.getPort() + " is in use; stop what listens there, or choose another with "
                        + flagOfPort.apply(busy.getPort());
            }
            if (cause instanceof BindException) {
                return "cannot listen on " + host + ": " + cause.getMessage() + "; check " + listeningFlags;
            }
        }
        return "cannot start: "
                + NestedExceptionUtils.getMostSpecificCause(failure).getMessage();
    }
}
