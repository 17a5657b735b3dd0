package io.etcdadmission.apiserver.storage;

import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.apiserver.ApiError;
import io.etcdadmission.text.Names;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.OwnerReference;
import java.nio.charset.StandardCharsets;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What Kubernetes demands of every object's metadata. */
final class MetadataRules {
    private static final int MAX_ANNOTATION_BYTES = 256 * 1024;
    private static final int MAX_LISTED = 25;
    private static final String USE_A_KEY = "use up to 63 letters, digits, -, _ and ., after an optional domain and /";

    private static final DateTimeFormatter RFC_3339 = new DateTimeFormatterBuilder()
            .appendValue(ChronoField.YEAR, 4)
            .appendPattern("-MM-dd'T'HH:mm:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
            .appendPattern("XXX")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private final List<ApiError.Cause> faults = new ArrayList<>();

    private MetadataRules() {}

    /** Checks only what storing and listing need: the name, the namespace and the times. */
    static void requireOnRestore(ObjectMeta metadata) {
        MetadataRules rules = new MetadataRules();
        rules.checkAddress(metadata);
        rules.checkTimes(metadata);
        rules.refuseIfFaulty();
    }

    static void requireOnCreate(ObjectMeta metadata) {
        if (StringUtils.isNotEmpty(metadata.getResourceVersion())) {
            throw ApiError.badRequest("metadata.resourceVersion must not be set on a new object; remove it");
        }
        MetadataRules rules = new MetadataRules();
        rules.checkAddress(metadata);
        rules.checkContent(metadata);
        rules.refuseIfFaulty();
    }

    static void requireOnUpdate(ObjectMeta metadata, ObjectMeta stored) {
        MetadataRules rules = new MetadataRules();
        rules.checkContent(metadata);
        if (stored.getDeletionTimestamp() == null && metadata.getDeletionTimestamp() != null) {
            rules.report(
                    "deletionTimestamp",
                    "is set by the server when the object is deleted; remove it, and delete the object instead");
        }
        if (stored.getDeletionTimestamp() != null
                && !Set.copyOf(stored.getFinalizers()).containsAll(metadata.getFinalizers())) {
            rules.report("finalizers", "the object is being deleted, so no finalizer can be added; only remove them");
        }
        rules.refuseIfFaulty();
    }

    private void checkAddress(ObjectMeta metadata) {
        if (StringUtils.isEmpty(metadata.getName())) {
            report("name", "is required; add it, or a generateName");
        } else if (!Names.isDnsSubdomain(metadata.getName())) {
            report(
                    "name",
                    quoted(metadata.getName())
                            + " is not a valid name; use up to 253 lower-case letters, digits, - and ., with a letter or digit at each end");
        }
        if (metadata.getNamespace() != null && !Names.isDnsLabel(metadata.getNamespace())) {
            report(
                    "namespace",
                    quoted(metadata.getNamespace())
                            + " is not a valid namespace; use up to 63 lower-case letters, digits and -");
        }
    }

    private void checkContent(ObjectMeta metadata) {
        metadata.getLabels().forEach((key, value) -> {
            if (!Names.isQualifiedName(key)) {
                report("labels", quoted(key) + " is no key; " + USE_A_KEY);
            }
            if (!Names.isLabelValue(value)) {
                report("labels", quoted(value) + " is not a valid value; use up to 63 letters, digits, -, _ and .");
            }
        });
        checkAnnotations(metadata.getAnnotations());
        checkFinalizers(metadata.getFinalizers());
        checkOwners(metadata.getOwnerReferences());
        checkTimes(metadata);
    }

    // A client in Go cannot read a list in which one time is malformed.
    private void checkTimes(ObjectMeta metadata) {
        checkTime("creationTimestamp", metadata.getCreationTimestamp());
        checkTime("deletionTimestamp", metadata.getDeletionTimestamp());
        metadata.getManagedFields().forEach(entry -> checkTime("managedFields", entry.getTime()));
    }

    private void checkTime(String field, @Nullable String time) {
        try {
            if (time != null) {
                RFC_3339.parse(time);
            }
        } catch (DateTimeParseException e) {
            report(field, quoted(e.getParsedString()) + " is not a valid time; write it like 2024-05-02T11:04:10Z");
        }
    }

    private void checkAnnotations(Map<String, String> annotations) {
        long bytes = 0;
        for (Map.Entry<String, String> annotation : annotations.entrySet()) {
            bytes += (annotation.getKey() + annotation.getValue()).getBytes(StandardCharsets.UTF_8).length;
            if (!Names.isQualifiedName(annotation.getKey().toLowerCase(Locale.ROOT))) {
                report("annotations", quoted(annotation.getKey()) + " is no key; " + USE_A_KEY);
            }
        }
        if (bytes > MAX_ANNOTATION_BYTES) {
            report("annotations", "take more than 256 KiB; shorten them");
        }
    }

    private void checkFinalizers(List<String> finalizers) {
        finalizers.stream()
                .filter(name -> !Names.isQualifiedName(name))
                .forEach(name -> report("finalizers", quoted(name) + " is no finalizer; " + USE_A_KEY));
        if (finalizers.containsAll(List.of("orphan", "foregroundDeletion"))) {
            report("finalizers", "orphan and foregroundDeletion contradict each other; keep one");
        }
    }

    private void checkOwners(List<OwnerReference> owners) {
        if (owners.stream()
                .anyMatch(owner -> StringUtils.isAnyEmpty(
                        owner.getApiVersion(), owner.getKind(), owner.getName(), owner.getUid()))) {
            report("ownerReferences", "an owner reference is incomplete; give each an apiVersion, kind, name and uid");
        }
        if (owners.stream()
                        .filter(owner -> Boolean.TRUE.equals(owner.getController()))
                        .count()
                > 1) {
            report("ownerReferences", "more than one owner is marked as the controller; keep one");
        }
    }

    private void report(String field, String message) {
        if (faults.size() < MAX_LISTED) {
            faults.add(new ApiError.Cause("metadata." + field, message));
        }
    }

    private void refuseIfFaulty() {
        if (!faults.isEmpty()) {
            throw ApiError.invalid(faults);
        }
    }
}
