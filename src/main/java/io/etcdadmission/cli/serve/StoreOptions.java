package io.etcdadmission.cli.serve;

import static io.etcdadmission.text.UserText.quoted;
import static java.util.Objects.requireNonNullElse;

import io.etcdadmission.apiserver.storage.EmbeddedStore;
import io.etcdadmission.apiserver.storage.EtcdAccess;
import io.etcdadmission.apiserver.storage.EtcdStore;
import io.etcdadmission.apiserver.storage.Store;
import io.etcdadmission.cli.BadUsage;
import io.etcdadmission.server.PemFiles;
import io.etcdadmission.text.UserText;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;

/** The flags of {@code sandbox} that choose its store. */
final class StoreOptions {
    private static final String SERVERS = "--etcd-servers";
    private static final String DEFAULT_PREFIX = "/etcd-admission";
    private static final int ETCD_PORT = 2379;

    @Option(
            names = "--data-dir",
            paramLabel = "DIR",
            description = "Keeps the objects in this folder. Default: in memory, until the sandbox stops.")
    private @Nullable Path folder;

    @Option(
            names = SERVERS,
            paramLabel = "URLS",
            description =
                    "Keeps the objects in etcd, which several sandboxes can share. Separate the URLs with commas.")
    private @Nullable String servers;

    @Option(
            names = "--etcd-prefix",
            paramLabel = "PREFIX",
            description = "What every key in etcd starts with. Default: " + DEFAULT_PREFIX + ".")
    private @Nullable String prefix;

    @Option(
            names = "--etcd-cafile",
            paramLabel = "FILE",
            description = "The PEM certificates of etcd's CA. Default: the CAs that Java trusts.")
    private @Nullable Path authorities;

    @Option(names = "--etcd-certfile", paramLabel = "FILE", description = "PEM client certificate for etcd.")
    private @Nullable Path certificate;

    @Option(
            names = "--etcd-keyfile",
            paramLabel = "FILE",
            description = "The client certificate's private key, as PEM.")
    private @Nullable Path key;

    /** The chosen store, not yet opened. {@code place} completes the sentence "Objects are kept ...". */
    record Choice(Supplier<Store> opener, String place) {}

    Choice choose(ParseResult given) {
        if (servers != null) {
            require(folder == null, "--data-dir and " + SERVERS + " name two stores; keep one");
            EtcdAccess access = accessTo(servers);
            return new Choice(() -> EtcdStore.on(access), "in etcd, under " + UserText.oneLine(access.prefix()) + "/");
        }
        given.matchedOptions().stream()
                .map(OptionSpec::longestName)
                .forEach(name ->
                        require(!name.startsWith("--etcd-"), name + " would be ignored; remove it, or add " + SERVERS));
        Path chosen = folder;
        require(chosen == null || !chosen.toString().isEmpty(), "--data-dir is empty; name a folder");
        return chosen == null
                ? new Choice(EmbeddedStore::inMemory, "in memory, and go when it stops")
                : new Choice(() -> EmbeddedStore.in(chosen), "in " + UserText.oneLine(chosen.toString()));
    }

    private EtcdAccess accessTo(String list) {
        List<URI> urls =
                Stream.of(list.split(",", -1)).map(url -> server(url.strip())).toList();
        String scheme = urls.get(0).getScheme();
        require(
                urls.stream().allMatch(url -> url.getScheme().equals(scheme)),
                SERVERS + " mixes http and https; use one");
        require(
                scheme.equals("https") || (authorities == null && certificate == null && key == null),
                SERVERS + " is plain http, so the certificates would be ignored; use https");
        require((certificate == null) == (key == null), "--etcd-certfile and --etcd-keyfile go together; give both");
        String root = StringUtils.stripEnd(requireNonNullElse(prefix, DEFAULT_PREFIX), "/");
        require(!root.isEmpty(), "--etcd-prefix is empty; use one such as " + DEFAULT_PREFIX);
        try {
            return new EtcdAccess(
                    urls,
                    root,
                    chainIn(authorities),
                    chainIn(certificate),
                    key == null ? null : PemFiles.readKey(key).getPrivateKey());
        } catch (PemFiles.Unusable e) {
            throw new BadUsage(e.getMessage() + "; check --etcd-cafile, --etcd-certfile and --etcd-keyfile");
        }
    }

    private static URI server(String text) {
        try {
            URI url = new URI(text);
            if (text.matches("https?://[^/@?#]+/?") && url.getHost() != null && url.getPort() <= 65535) {
                return new URI(
                        url.getScheme(),
                        null,
                        url.getHost(),
                        url.getPort() < 0 ? ETCD_PORT : url.getPort(),
                        null,
                        null,
                        null);
            }
        } catch (URISyntaxException e) {
            // Refused below.
        }

        throw new BadUsage(SERVERS + ": " + quoted(text) + " is no URL of etcd; use one such as http://127.0.0.1:2379");
    }

    private static List<X509Certificate> chainIn(@Nullable Path file) {
        return file == null ? List.of() : PemFiles.readChain(file).getCertificates();
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new BadUsage(otherwise);
        }
    }
}
