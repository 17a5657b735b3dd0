package io.etcdadmission.yaml;

import java.io.Reader;
import org.apache.commons.io.input.ProxyReader;

/** Stops a parser that reads on and on without producing anything, before it has filled the heap. */
final class PacedReader extends ProxyReader {
    static final class Overrun extends RuntimeException {}

    private final int limit;
    private int sinceProgress;

    PacedReader(Reader text, int limit) {
        super(text);
        this.limit = limit;
    }

    void noteProgress() {
        sinceProgress = 0;
    }

    @Override
    protected void afterRead(int count) {
        sinceProgress += count;
        if (sinceProgress > limit) {
            throw new Overrun();
        }
    }
}
