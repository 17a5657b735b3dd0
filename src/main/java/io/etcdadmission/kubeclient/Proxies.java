package io.etcdadmission.kubeclient;

import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import java.math.BigInteger;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Chooses the proxy by the rules of Go, and so of kubectl. No name is ever resolved. */
final class Proxies {
    private Proxies() {}

    /** Returns the proxy that the kubeconfig states, or else the one from the environment. */
    static Optional<URI> choose(String stated, URI server) {
        String proxy = !stated.isEmpty() || isExempt(server, variable("NO_PROXY"))
                ? stated
                : variable(server.getScheme().toUpperCase(Locale.ROOT) + "_PROXY");
        return proxy.isEmpty()
                ? Optional.empty()
                : Optional.of(parse(proxy.contains("://") ? proxy : "http://" + proxy));
    }

    static boolean isExempt(URI server, String noProxy) {
        HostAndPort target = HostAndPort.fromString(server.getAuthority().toLowerCase(Locale.ROOT))
                .withDefaultPort(server.getScheme().equals("https") ? 443 : 80);
        return Stream.of(("127.0.0.0/8,::1," + noProxy).toLowerCase(Locale.ROOT).split(",", -1))
                        .anyMatch(entry -> covers(entry.strip(), target))
                || target.getHost().equals("localhost");
    }

    private static boolean covers(String entry, HostAndPort target) {
        try {
            String[] range = entry.split("/", 2);
            HostAndPort named = HostAndPort.fromString(range[0]);
            if (named.getPortOrDefault(target.getPort()) != target.getPort()
                    || named.getHost().isEmpty()) {
                return false;
            }
            if (InetAddresses.isInetAddress(named.getHost())) {
                byte[] network = InetAddresses.forString(named.getHost()).getAddress();
                byte[] address = InetAddresses.forString(target.getHost()).getAddress();
                int freeBits = range.length == 1 ? 0 : Byte.SIZE * network.length - Integer.parseInt(range[1]);
                return network.length == address.length
                        && new BigInteger(1, network)
                                        .xor(new BigInteger(1, address))
                                        .bitLength()
                                <= freeBits;
            }
            String suffix = named.getHost().replaceFirst("^(\\*?\\.)?", ".");
            return entry.equals("*")
                    || target.getHost().equals(named.getHost())
                    || target.getHost().endsWith(suffix);
        } catch (IllegalArgumentException malformedOrNoAddress) {
            return false;
        }
    }

    private static String variable(String name) {
        return Kubeconfig.variable(name, Kubeconfig.variable(name.toLowerCase(Locale.ROOT), ""));
    }

    private static URI parse(String url) {
        try {
            URI parsed = new URI(url);
            if (parsed.getScheme().equalsIgnoreCase("http") && parsed.getAuthority() != null) {
                return parsed;
            }
        } catch (URISyntaxException e) {
            // The exception is dropped, as its message would quote a password.
        }
        throw new ApiFailure(
                "the proxy is not an http:// URL, and only that kind is supported; run kubectl proxy, and use a kubeconfig with that as its server");
    }
}
