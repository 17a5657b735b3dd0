package io.etcdadmission.cli.serve;

import io.etcdadmission.cli.BadUsage;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of {@code serve}, and the Spring properties that they stand for. */
final class ServeOptions {
    enum LogFormat {
        TEXT,
        JSON
    }

    @Option(
            names = "--port",
            paramLabel = "N",
            converter = FlagValues.Port.class,
            description = "The port to serve on. Default: 8443 with a certificate, 8080 without.")
    private @Nullable Integer port;

    // Not an alias of --port, because picocli's errors would then say --secure-port whichever name was typed.
    @Option(
            names = "--secure-port",
            paramLabel = "N",
            converter = FlagValues.Port.class,
            description = "The same as --port.")
    void securePort(Integer number) {
        port = number;
    }

    @Option(
            names = "--bind-address",
            paramLabel = "ADDRESS",
            converter = FlagValues.Address.class,
            description = "The address to listen on. Default: all interfaces with a certificate, loopback without.")
    private @Nullable InetAddress bindAddress;

    @Option(
            names = CertificateFlags.CHAIN,
            paramLabel = "FILE",
            description =
                    "A PEM certificate chain, which is reloaded when it changes. Without one, the webhook serves plain HTTP on loopback only.")
    private @Nullable Path certificateFile;

    @Option(names = CertificateFlags.KEY, paramLabel = "FILE", description = "The certificate's private key, as PEM.")
    private @Nullable Path keyFile;

    @Option(
            names = "--metrics-port",
            paramLabel = "N",
            converter = FlagValues.Port.class,
            description = "The port for /metrics, which is served over plain HTTP. Default: ${DEFAULT-VALUE}.")
    private int metricsPort = 9090;

    @Option(
            names = "--shutdown-delay",
            paramLabel = "DURATION",
            converter = FlagValues.Delay.class,
            description = "How long to keep serving after SIGTERM, such as 10s. Default: 0s.")
    private Duration shutdownDelay = Duration.ZERO;

    @Option(
            names = "--v",
            paramLabel = "N",
            converter = FlagValues.Verbosity.class,
            description =
                    "How much to log: 0 for denials, 2 for every review, and 4 for the framework's messages too. Request bodies are never logged.")
    private int verbosity;

    @Option(
            names = "--log-format",
            paramLabel = "FORMAT",
            converter = FlagValues.LogFormatName.class,
            description = "text (the default), or json for one object per line.")
    private LogFormat logFormat = LogFormat.TEXT;

    Map<String, Object> springProperties() {
        Map<String, Object> properties = new HashMap<>(tlsProperties());
        if (port() == metricsPort && metricsPort != 0) {
            throw new BadUsage("--port and --metrics-port are both " + port() + "; change one");
        }
        properties.put("server.port", port());
        properties.put("management.server.port", metricsPort);
        InetAddress address = address();
        if (address != null) {
            properties.put("server.address", address.getHostAddress());
            properties.put("management.server.address", address.getHostAddress());
        }
        properties.put("etcd-admission.shutdown-delay", shutdownDelay);
        properties.put("logging.level.io.etcdadmission", verbosity >= 2 ? "debug" : "info");
        // The framework stops at info, because below that it logs bodies.
        properties.put("logging.level.root", verbosity >= 4 ? "info" : "warn");
        if (logFormat == LogFormat.JSON) {
            properties.put("logging.structured.format.console", "logstash");
        }
        // A stray application.properties in the working directory must not configure the webhook.
        properties.put("spring.config.location", "classpath:/application.properties");
        return properties;
    }

    private Map<String, Object> tlsProperties() {
        if (certificateFile != null || keyFile != null) {
            return CertificateFlags.springProperties(certificateFile, keyFile);
        }
        if (bindAddress != null && !bindAddress.isLoopbackAddress()) {
            throw new BadUsage(
                    "plain HTTP is served on loopback only, not on --bind-address " + bindAddress.getHostAddress()
                            + "; add " + CertificateFlags.CHAIN + " and " + CertificateFlags.KEY);
        }
        return Map.of();
    }

    boolean hasCertificate() {
        return certificateFile != null;
    }

    String host() {
        InetAddress address = address();
        if (address == null) {
            return "0.0.0.0";
        }
        return address instanceof Inet6Address ? "[" + address.getHostAddress() + "]" : address.getHostAddress();
    }

    String flagOfPort(int number) {
        return number == metricsPort ? "--metrics-port" : "--port";
    }

    private int port() {
        if (port != null) {
            return port;
        }
        return certificateFile != null ? 8443 : 8080;
    }

    /** Null for all interfaces, of both IP families. */
    private @Nullable InetAddress address() {
        return bindAddress == null && certificateFile == null ? InetAddress.getLoopbackAddress() : bindAddress;
    }
}
