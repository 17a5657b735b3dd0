package io.etcdadmission.server;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.ssl.SslBundleRegistry;

/**
 * The certificate in use, which follows its files. It polls them, because Spring's own watcher tells nobody of a
 * renewal that fails, and waits for as long as any other file in the folder is being written.
 */
final class ServingCertificate {
    static final Duration POLL_PERIOD = Duration.ofSeconds(1);

    private static final Logger LOG = LoggerFactory.getLogger(ServingCertificate.class);

    /** The result of reading the files: a certificate pair, or the reason why there is none. */
    private record Reading(@Nullable CertificatePair pair, String problem) {}

    private final Path chainFile;
    private final Path keyFile;
    private final String name;
    private final SslBundleRegistry bundles;
    private final Counter loaded;
    private final Counter failed;
    private volatile CertificatePair serving;
    private volatile @Nullable Reading rejected;
    private @Nullable Reading previous;
    private @Nullable CertificatePair loggedAsExpired;

    ServingCertificate(Path chainFile, Path keyFile, String name, SslBundleRegistry bundles, MeterRegistry meters) {
        this.chainFile = chainFile;
        this.keyFile = keyFile;
        this.name = name;
        this.bundles = bundles;
        serving = CertificatePair.read(chainFile, keyFile);
        bundles.registerBundle(name, serving.toBundle());
        loaded = renewals("loaded", meters);
        failed = renewals("failed", meters);
        Gauge.builder(
                        "etcd_admission.certificate.expiry.timestamp",
                        () -> serving.expiry().getEpochSecond())
                .description("When the serving certificate expires, in Unix time")
                .baseUnit("seconds")
                .register(meters);
        Gauge.builder("etcd_admission.certificate.renewal.failing", () -> rejected == null ? 0 : 1)
                .description("1 while the certificate files hold a pair that cannot be served")
                .register(meters);
    }

    private static Counter renewals(String result, MeterRegistry meters) {
        return Counter.builder("etcd_admission.certificate.renewals")
                .description("Changes to the certificate files")
                .tag("result", result)
                .register(meters);
    }

    /** Acts once two polls agree, since the files may be written one after the other. */
    void poll() {
        Reading reading = read();
        if (reading.equals(previous)) {
            adopt(reading);
        }
        previous = reading;
        if (Instant.now().isAfter(serving.expiry()) && !serving.equals(loggedAsExpired)) {
            loggedAsExpired = serving;
            LOG.error(
                    "the serving certificate expired at {}, so every call fails; renew '{}'",
                    serving.expiry(),
                    chainFile);
        }
    }

    private Reading read() {
        try {
            return new Reading(CertificatePair.read(chainFile, keyFile), "");
        } catch (PemFiles.Unusable e) {
            return new Reading(null, String.valueOf(e.getMessage()));
        }
    }

    private void adopt(Reading reading) {
        CertificatePair pair = reading.pair();
        if (pair == null) {
            reject(reading, reading.problem());
            return;
        }
        try {
            if (!pair.equals(serving)) {
                bundles.updateBundle(name, pair.toBundle());
                serving = pair;
                loaded.increment();
                LOG.info("certificate renewed: now serving {}", pair);
            }
            rejected = null;
        } catch (RuntimeException e) {
            reject(reading, String.valueOf(e.getMessage()));
        }
    }

    // A rejected pair is retried at every poll, as it may not be valid yet, but it is reported only once.
    private void reject(Reading reading, String problem) {
        if (!reading.equals(rejected)) {
            rejected = reading;
            failed.increment();
            LOG.error("certificate not renewed: {}; still serving {}", problem, serving);
        }
    }
}
