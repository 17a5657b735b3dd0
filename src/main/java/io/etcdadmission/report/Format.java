package io.etcdadmission.report;

import java.io.IOException;
import java.util.List;

/** Writes entries as they come, so that none has to be kept, and then their summary. */
interface Format<E, S> {
    void write(E entry) throws IOException;

    void finish(S summary, List<Failure> failures) throws IOException;
}
