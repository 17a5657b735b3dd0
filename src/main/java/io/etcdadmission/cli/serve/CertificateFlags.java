package io.etcdadmission.cli.serve;

import io.etcdadmission.cli.BadUsage;
import io.etcdadmission.server.PemFiles;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Hands the PEM files to the server, after reading them once so that an error can name the flag at fault. */
final class CertificateFlags {
    static final String CHAIN = "--tls-cert-file";
    static final String KEY = "--tls-private-key-file";

    private CertificateFlags() {}

    static Map<String, Object> springProperties(@Nullable Path chain, @Nullable Path key) {
        if (chain == null || key == null) {
            throw new BadUsage(CHAIN + " and " + KEY + " go together; give both");
        }
        check(CHAIN, () -> PemFiles.readChain(chain));
        check(KEY, () -> PemFiles.readKey(key));
        return Map.of("server.ssl.bundle", "serving", "etcd-admission.tls.chain", chain, "etcd-admission.tls.key", key);
    }

    private static void check(String flag, Runnable read) {
        try {
            read.run();
        } catch (PemFiles.Unusable e) {
            throw new BadUsage(flag + ": " + e.getMessage());
        }
    }
}
