package io.etcdadmission.kubeclient;

import static io.fabric8.kubernetes.client.utils.Utils.isNullOrEmpty;

import io.fabric8.kubernetes.client.Config;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Chooses the proxy as kubectl does. */
final class Proxies {
    private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d+){3}|\\[::1]");
    // fabric8 refuses the whole NO_PROXY list if one entry does not match this pattern.
    private static final Pattern EXEMPTION = Pattern.compile("[\\da-zA-Z./:-]+");

    private Proxies() {}

    /** Sets the proxy that the kubeconfig states, or else the one from the environment. */
    static void choose(@Nullable String stated, Config config) {
        URI server = URI.create(config.getMasterUrl());
        List<String> exemptions =
                isNullOrEmpty(stated) ? List.of(variable("NO_PROXY").strip().split("\\s*,\\s*", -1)) : List.of();
        boolean isExempt = exemptions.contains("*")
                || LOOPBACK.matcher(String.valueOf(server.getHost())).matches();
        String fromEnvironment = isExempt ? "" : variable(server.getScheme().toUpperCase(Locale.ROOT) + "_PROXY");
        String proxy = withPort(stated == null || stated.isEmpty() ? fromEnvironment : stated);
        config.setHttpProxy(proxy);
        config.setHttpsProxy(proxy);
        config.setNoProxy(exemptions.stream()
                .map(entry -> entry.replaceFirst("^\\*", ""))
                .filter(EXEMPTION.asMatchPredicate())
                .toArray(String[]::new));
        // Otherwise the JDK would not send the proxy the password from its URL.
        System.getProperties().putIfAbsent("jdk.http.auth.tunneling.disabledSchemes", "");
    }

    private static String variable(String name) {
        String value = System.getenv().getOrDefault(name, "");
        return value.isEmpty() ? System.getenv().getOrDefault(name.toLowerCase(Locale.ROOT), "") : value;
    }

    private static @Nullable String withPort(String proxy) {
        if (proxy.isEmpty()) {
            return null;
        }
        String url = proxy.contains("://") ? proxy : "http://" + proxy;
        try {
            URI parsed = new URI(url);
            if (parsed.getScheme().equalsIgnoreCase("http") && parsed.getHost() != null) {
                return parsed.getPort() < 0 ? "http://" + parsed.getRawAuthority() + ":80" : url;
            }
        } catch (URISyntaxException e) {
            // The exception is dropped, as its message would quote a password.
        }
        throw new ApiFailure(
                "the proxy is not an http:// URL, and only that kind is supported; run kubectl proxy, and use a kubeconfig with that as its server");
    }
}
