package io.etcdadmission.source;

import io.etcdadmission.yaml.Limits;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.output.DeferredFileOutputStream;
import org.jspecify.annotations.Nullable;

/** Keeps what comes through a pipe, so that it can be read again. */
final class Spool implements IOSupplier<InputStream> {
    private static final int MOST_IN_MEMORY = 8 << 20;

    private final IOSupplier<InputStream> pipe;
    private @Nullable DeferredFileOutputStream kept;

    Spool(IOSupplier<InputStream> pipe) {
        this.pipe = pipe;
    }

    @Override
    public InputStream get() throws IOException {
        if (kept == null) {
            DeferredFileOutputStream copy = DeferredFileOutputStream.builder()
                    .setThreshold(MOST_IN_MEMORY)
                    .setPrefix("etcd-admission")
                    .get();
            kept = copy;
            // One byte past the limit lets the reader refuse it.
            try (copy;
                    InputStream bytes = pipe.get()) {
                IOUtils.copyLarge(bytes, copy, 0, Limits.FILE_BYTES + 1);
            } finally {
                Optional.ofNullable(copy.getFile()).ifPresent(File::deleteOnExit);
            }
        }
        return kept.toInputStream();
    }
}
