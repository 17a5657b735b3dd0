package io.etcdadmission.report;

import java.io.IOException;

/** Writes results as they come, so that none has to be kept. */
interface Format {
    void write(Result result) throws IOException;

    void finish(Summary summary) throws IOException;
}
