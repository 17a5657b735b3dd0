package io.etcdadmission.apiserver.storage;

import java.net.URI;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The address, key prefix and TLS settings of an {@link EtcdStore}.
 *
 * @param servers all http or all https
 * @param prefix the start of every key, without a trailing slash
 * @param authorities the CAs to trust; when empty, those that Java trusts
 * @param clientChain empty without a client certificate
 */
public record EtcdAccess(
        List<URI> servers,
        String prefix,
        List<X509Certificate> authorities,
        List<X509Certificate> clientChain,
        @Nullable PrivateKey clientKey) {}
