package io.etcdadmission.restmapper;

import static java.util.stream.Collectors.joining;

import io.etcdadmission.kubeclient.Api;
import io.etcdadmission.kubeclient.ApiFailure;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Resolves names against a cluster's discovery, which it loads on first use. It reloads discovery when a name has no
 * match, or when discovery failed for a group that could hold a better match. Thread-safe.
 *
 * <p>A lookup fails with {@link NoMatch}, or with an {@link ApiFailure} when there is no discovery at all.
 */
public final class RestMapper {
    private record Loaded(Catalog catalog, long number) {}

    private final Api api;
    private final AtomicLong loadsBegun = new AtomicLong();
    private volatile @Nullable Loaded loaded;

    public RestMapper(Api api) {
        this.api = api;
    }

    /** Takes a TYPE as kubectl does: {@code etcd}, {@code deployments.v1.apps}, {@code Ingress.networking}, {@code all}. */
    public Matches resolve(String argument) {
        return lookUp("resource type \"" + argument + "\"", catalog -> catalog.byArgument(argument));
    }

    /** Maps a kind, or its List kind, to its resource and scope. An empty version stands for any. */
    public Matches forKind(String kind, String group, String version) {
        return lookUp("kind " + qualified(kind, version, group), catalog -> catalog.byKind(kind, group, version));
    }

    private static String qualified(String... parts) {
        return Stream.of(parts).filter(part -> !part.isEmpty()).collect(joining(".", "\"", "\""));
    }

    private Matches lookUp(String wanted, Function<Catalog, Matches> query) {
        long begunBefore = loadsBegun.get();
        Loaded known = loaded;
        Matches remembered = known == null ? null : query.apply(known.catalog);
        if (remembered != null
                && !remembered.all().isEmpty()
                && remembered.undiscovered().isEmpty()) {
            return remembered;
        }
        Matches fresh = query.apply(loadAfter(begunBefore));
        if (fresh.all().isEmpty()) {
            throw new NoMatch(wanted, fresh.undiscovered());
        }
        return fresh;
    }

    // Waiting lookups share one load, unless that load began before they did and so could have missed a new CRD.
    private synchronized Catalog loadAfter(long begunBefore) {
        Loaded latest = loaded;
        if (latest == null || latest.number <= begunBefore) {
            long number = loadsBegun.incrementAndGet();
            latest = new Loaded(Discovery.load(api), number);
            loaded = latest;
        }
        return latest.catalog;
    }
}
