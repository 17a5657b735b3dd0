package io.etcdadmission.source;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.hash.Hashing;
import io.etcdadmission.document.Fields;
import io.etcdadmission.document.Sops;
import io.etcdadmission.etcd.plan.UnseenSettings;

/**
 * An etcd that is plainly there, in a shape that no form reads.
 *
 * @param name empty if it is no object, or its name cannot be read
 * @param digest changes whenever the text that describes it does
 * @param object a missing node if it could not be parsed
 * @param isOutOfReach whether its chart could not be fetched, which is no fault of the files
 */
public record UnreadEtcd(
        String file,
        int line,
        String namespace,
        String name,
        UnseenSettings reason,
        String digest,
        JsonNode object,
        boolean isOutOfReach) {

    public static UnreadEtcd of(String file, int line, JsonNode object, UnseenSettings reason) {
        return new UnreadEtcd(
                file,
                line,
                plainText(Fields.NAMESPACE.in(object)),
                plainText(Fields.NAME.in(object)),
                reason,
                digestOf(object.toString()),
                object,
                false);
    }

    /** For a file or a folder that is unread as a whole. */
    public static UnreadEtcd ofText(String file, String text, UnseenSettings reason) {
        return new UnreadEtcd(file, 0, "", "", reason, digestOf(text), MissingNode.getInstance(), false);
    }

    /** The same etcd, in a release that could not be rendered or that stands on this line. */
    public UnreadEtcd because(UnseenSettings other, int otherLine, boolean cannotBeFetched) {
        return new UnreadEtcd(file, otherLine, namespace, name, other, digest, object, cannotBeFetched);
    }

    public String namespaceOr(String defaultNamespace) {
        return namespace.isEmpty() ? defaultNamespace : namespace;
    }

    private static String plainText(JsonNode value) {
        return Sops.isCiphertext(value.asText()) ? "" : value.asText("");
    }

    public static String digestOf(String text) {
        return Hashing.sha256().hashUnencodedChars(text).toString();
    }
}
