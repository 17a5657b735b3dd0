package io.etcdadmission.etcd;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;

/** A URL with a host and a port, which is the only kind that etcd's flags take. */
public record Url(String scheme, String host, String port) {
    /** Stands for the address that the member's pod will get. */
    public static final String POD_ADDRESS = "\u2039pod-IP\u203a";

    /** Stands for the address of the node that the pod will run on. */
    public static final String NODE_ADDRESS = "\u2039node-IP\u203a";

    private static final Pattern FORM = Pattern.compile("(?i)(?<scheme>https?|unixs?)://(?:[^/?#@]*@)?"
            + "(?<host>\\[[^\\]/?#]*]|[^\\[\\]:/?#\\s\\\\^`{|}]*):(?<port>\\d*)(?<path>/[^?#]*)?(?:[?#].*)?");
    private static final String OCTET = "0*(?:25[0-5]|2[0-4]\\d|1?\\d?\\d)";
    private static final Pattern BINDABLE = Pattern.compile("localhost|\\[?(?:" + POD_ADDRESS + "|" + NODE_ADDRESS
            + ")]?|" + OCTET + "(?:\\." + OCTET + "){3}|\\[[\\p{XDigit}.:]{2,45}]");

    private static final Pattern ALL_INTERFACES = Pattern.compile("[0.]++|\\[[0:]++]");
    private static final int MAX_HOST = 50;
    private static final int MAX_PORT = 65_535;

    /** The well-formed URLs of a list. */
    public static Stream<Url> parseAll(String list) {
        return GoValues.entries(list)
                .filter(entry -> entry.contains("://"))
                .map(entry -> FORM.matcher(GoValues.trim(entry)))
                .filter(Matcher::matches)
                .map(Url::of);
    }

    static Optional<ConfigError> checkAll(Setting setting, FlagType type, Release release) {
        return GoValues.entries(setting.text())
                .flatMap(entry -> check(setting, GoValues.trim(entry), type, release).stream())
                .findFirst();
    }

    public boolean isTls() {
        return scheme.equals("https") || scheme.equals("unixs");
    }

    boolean isTcp() {
        return scheme.startsWith("http");
    }

    public boolean isLoopback() {
        return host.equals("localhost") || host.startsWith("127.") || host.equals("[::1]");
    }

    /** Whether the host is a fixed IP address: not loopback, not all interfaces, and not the pod's own address. */
    public boolean hasFixedAddress() {
        return isTcp()
                && !isLoopback()
                && !host.contains(POD_ADDRESS)
                && !isEverywhere()
                && host.length() <= MAX_HOST
                && BINDABLE.matcher(host).matches();
    }

    public String shown() {
        return scheme + "://" + host + ":" + port;
    }

    /** Whether the host stands for every address of the machine. */
    public boolean isEverywhere() {
        return ALL_INTERFACES.matcher(host).matches();
    }

    /** Returns the port: 0 when any free port will do, and -1 when it is not a valid port. */
    public int portNumber() {
        int number = NumberUtils.toInt("0" + port, -1);
        return number <= MAX_PORT ? number : -1;
    }

    private static Url of(Matcher parts) {
        return new Url(parts.group("scheme").toLowerCase(Locale.ROOT), parts.group("host"), parts.group("port"));
    }

    static Optional<ConfigError> check(Setting setting, String text, FlagType type, Release release) {
        String lower = text.toLowerCase(Locale.ROOT);
        if (type != FlagType.ADVERTISED_URLS
                && !release.isBefore(3, 5, 13)
                && (lower.startsWith("unix:") || lower.startsWith("unixs:"))) {
            return Optional.empty();
        }
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            String fix = "write each as http://HOST:PORT or https://HOST:PORT, between commas";
            return Optional.of(ConfigError.toValue(setting, "takes URLs with a scheme, a host and a port", text, fix));
        }
        if (parts.group("path") != null) {
            return Optional.of(ConfigError.toValue(setting, "takes URLs without a path", text, "end each at its port"));
        }
        Url url = of(parts);
        if (type == FlagType.ADVERTISED_URLS && url.host.isEmpty()) {
            return Optional.of(ConfigError.toValue(
                    setting, "takes URLs with a host", text, "write the member's name before the port"));
        }
        if (type != FlagType.LISTEN_URLS || !url.isTcp()) {
            return Optional.empty();
        }
        if (url.host.length() > MAX_HOST || !BINDABLE.matcher(url.host).matches()) {
            return Optional.of(ConfigError.toValue(
                    setting,
                    "takes an IP address or localhost as the host",
                    url.host,
                    "use 0.0.0.0 for all interfaces"));
        }
        return url.portNumber() < 0
                ? Optional.of(
                        ConfigError.toValue(setting, "takes a port up to " + MAX_PORT, url.port, "use a lower one"))
                : Optional.empty();
    }
}
