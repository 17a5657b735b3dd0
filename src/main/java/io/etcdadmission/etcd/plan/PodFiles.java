package io.etcdadmission.etcd.plan;

import io.etcdadmission.etcd.TlsHandshakes;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The files that a member finds outside its image and its data volume.
 *
 * @param areKnown false when any file may exist
 * @param mayHold whether something is mounted that may have this path
 * @param howToAdd the advice for a file that is missing
 * @param server the certificate for clients, if it is generated, so that its content is known
 * @param peer the certificate for peers, if it is generated
 * @param manager the client certificate of the tool that manages the cluster, if it is generated
 */
public record PodFiles(
        boolean areKnown,
        Predicate<String> mayHold,
        String howToAdd,
        Optional<Generated> server,
        Optional<Generated> peer,
        Optional<Generated> manager) {
    /** A certificate, and the folder that it is mounted in. */
    public record Generated(String folder, TlsHandshakes.Certificate certificate) {}

    public static final PodFiles UNKNOWN =
            new PodFiles(false, path -> true, "", Optional.empty(), Optional.empty(), Optional.empty());

    public static PodFiles none(String howToAdd) {
        return mounted(path -> false, howToAdd);
    }

    /** For a pod whose certificates are not generated. */
    public static PodFiles mounted(Predicate<String> mayHold, String howToAdd) {
        return new PodFiles(true, mayHold, howToAdd, Optional.empty(), Optional.empty(), Optional.empty());
    }
}
