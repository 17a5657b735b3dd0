package io.etcdadmission.apiserver.storage;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.commons.lang3.RandomStringUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Sets those parts of an object's metadata that are the server's to set. */
final class SystemFields {
    private static final int SUFFIX_LENGTH = 5;
    private static final int MAX_PREFIX = 63 - SUFFIX_LENGTH;
    // The alphabet that Kubernetes uses: no vowels, and no digits that look like vowels.
    private static final String SUFFIX_CHARACTERS = "bcdfghjklmnpqrstvwxz2456789";
    private static final Map<String, String> COLLECTOR_FINALIZERS =
            Map.of("Orphan", "orphan", "Foreground", "foregroundDeletion");

    private SystemFields() {}

    static boolean needsName(ObjectMeta metadata) {
        return StringUtils.isEmpty(metadata.getName()) && StringUtils.isNotEmpty(metadata.getGenerateName());
    }

    static void generateName(ObjectMeta metadata) {
        metadata.setName(StringUtils.left(metadata.getGenerateName(), MAX_PREFIX)
                + RandomStringUtils.insecure().next(SUFFIX_LENGTH, SUFFIX_CHARACTERS));
    }

    static void setForCreate(ObjectMeta metadata) {
        copy(new ObjectMeta(), metadata);
        fillGaps(metadata);
    }

    static void fillGaps(ObjectMeta metadata) {
        metadata.setUid(requireNonNullElse(metadata.getUid(), UUID.randomUUID().toString()));
        metadata.setCreationTimestamp(requireNonNullElse(metadata.getCreationTimestamp(), now()));
        metadata.setGeneration(requireNonNullElse(metadata.getGeneration(), 1L));
    }

    static void setForUpdate(ObjectMeta metadata, ObjectMeta stored, boolean isNewGeneration) {
        copy(stored, metadata);
        if (isNewGeneration) {
            advanceGeneration(metadata);
        }
    }

    /**
     * Marks the object as being deleted. A propagation policy, if given, replaces the garbage collector's finalizers.
     */
    static void setForDelete(ObjectMeta metadata, @Nullable String policy) {
        List<String> finalizers = new ArrayList<>(metadata.getFinalizers());
        if (StringUtils.isNotEmpty(policy)) {
            String wanted = COLLECTOR_FINALIZERS.get(policy);
            finalizers.removeIf(name -> COLLECTOR_FINALIZERS.containsValue(name) && !name.equals(wanted));
            if (wanted != null && !finalizers.contains(wanted)) {
                finalizers.add(wanted);
            }
        }
        metadata.setFinalizers(finalizers);
        if (metadata.getDeletionTimestamp() == null) {
            metadata.setDeletionTimestamp(now());
            metadata.setDeletionGracePeriodSeconds(0L);
            advanceGeneration(metadata);
        }
    }

    static boolean isFinalized(ObjectMeta metadata) {
        return metadata.getDeletionTimestamp() != null
                && metadata.getFinalizers().isEmpty();
    }

    private static void copy(ObjectMeta from, ObjectMeta to) {
        to.setUid(from.getUid());
        to.setResourceVersion(from.getResourceVersion());
        to.setGeneration(from.getGeneration());
        to.setCreationTimestamp(from.getCreationTimestamp());
        to.setDeletionTimestamp(from.getDeletionTimestamp());
        to.setDeletionGracePeriodSeconds(from.getDeletionGracePeriodSeconds());
        to.setSelfLink(null);
    }

    private static void advanceGeneration(ObjectMeta metadata) {
        metadata.setGeneration(requireNonNullElse(metadata.getGeneration(), 0L) + 1);
    }

    private static String now() {
        return Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
    }
}
