package io.etcdadmission.cli;

import io.etcdadmission.etcd.Url;
import io.etcdadmission.observe.EtcdCredentials;
import io.etcdadmission.report.Terminal;
import io.etcdadmission.text.UserText;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags with which audit names one etcd and logs in to it, as for etcdctl. */
final class EndpointOptions {
    @Option(
            names = "--endpoints",
            paramLabel = "URL,...",
            arity = "0..1",
            description =
                    "Audit the etcd at these URLs, without Kubernetes. The variables ETCDCTL_* then fill in for this value and for the flags below.")
    private @Nullable String endpoints;

    @Option(
            names = "--user",
            paramLabel = "NAME[:PASSWORD]",
            description =
                    "A user of etcd. It needs --endpoints or TYPE/NAME. Without a password, you are asked for it.")
    private @Nullable String user;

    @Option(names = "--password", paramLabel = "PASSWORD", description = "That user's password.")
    private @Nullable String password;

    static @Nullable String variable(String suffix) {
        return StringUtils.defaultIfEmpty(System.getenv("ETCDCTL_" + suffix), null);
    }

    boolean areGiven() {
        return endpoints != null;
    }

    boolean hasUser() {
        return user != null || password != null;
    }

    /** As for etcdctl, one without a scheme uses TLS if there are files for it. */
    List<Url> urls(boolean impliesTls) {
        String list = StringUtils.defaultIfEmpty(endpoints, variable("ENDPOINTS"));
        List<Url> urls = Stream.of(StringUtils.split(StringUtils.defaultString(list), ", "))
                .map(text -> Url.parseAll(text.contains("://") ? text : (impliesTls ? "https://" : "http://") + text)
                        .filter(url ->
                                url.scheme().startsWith("http") && !url.host().isEmpty() && url.portNumber() > 0)
                        .findFirst()
                        .orElseThrow(() -> new BadUsage("--endpoints: " + UserText.quoted(text)
                                + " is not a URL with a host and a port; write one such as https://10.0.0.1:2379")))
                .distinct()
                .toList();
        if (urls.isEmpty()) {
            throw new BadUsage("--endpoints needs a URL, unless ETCDCTL_ENDPOINTS is set");
        }
        return urls;
    }

    Optional<EtcdCredentials.Login> login(Function<String, @Nullable String> variables) {
        String name = user == null ? variables.apply("USER") : user;
        if (name == null) {
            if (password != null) {
                throw new BadUsage("--password needs --user");
            }
            return Optional.empty();
        }
        String apart = password == null ? variables.apply("PASSWORD") : password;
        if (apart != null) {
            return Optional.of(new EtcdCredentials.Login(name, apart));
        }
        String[] both = name.split(":", 2);
        return Optional.of(new EtcdCredentials.Login(both[0], both.length > 1 ? both[1] : askForPassword()));
    }

    @SuppressWarnings("SystemConsoleNull") // it can be null on Java 17
    private static String askForPassword() {
        char[] typed = System.console() == null || !Terminal.INPUT.isAttached()
                ? null
                : System.console().readPassword("Password: ");
        if (typed == null) {
            throw new BadUsage("--user has no password; write NAME:PASSWORD, or add --password");
        }
        return new String(typed);
    }
}
