package io.etcdadmission.policy.kubernetes;

import static io.etcdadmission.cluster.Fields.ACCESS_MODES;
import static io.etcdadmission.cluster.Fields.STORAGE_CLASS;
import static io.etcdadmission.cluster.Fields.VOLUME_MODE;
import static io.etcdadmission.policy.kubernetes.Checks.text;
import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.cluster.FieldPath;
import io.etcdadmission.cluster.Fields;
import io.etcdadmission.cluster.Quantities;
import io.etcdadmission.policy.Fault;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaimSpec;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.TypedLocalObjectReference;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** A member's volume claim. */
public final class Claims {

    private static final FieldPath STORAGE =
            Fields.CLAIM.field("resources").field("requests").key("storage");
    private static final String ONE_POD = "ReadWriteOncePod";
    private static final List<String> MODES = List.of("ReadWriteOnce", ONE_POD, "ReadWriteMany", "ReadOnlyMany");
    // Kubernetes drops a source of any other kind.
    private static final Set<String> DATA_SOURCES =
            Set.of("/PersistentVolumeClaim", "snapshot.storage.k8s.io/VolumeSnapshot");

    private Claims() {}

    public static Optional<Quantity> sizeOf(PersistentVolumeClaimSpec claim) {
        return Optional.ofNullable(claim.getResources())
                .map(resources -> resources.getRequests().get("storage"));
    }

    public static void check(PersistentVolumeClaimSpec claim, Consumer<Fault> report) {
        checkAccessModes(claim.getAccessModes(), report);
        Quantity size = sizeOf(claim).orElse(null);
        if (size == null) {
            report.accept(new Fault(STORAGE, "is required", "request a size, such as 20Gi"));
        } else if (Quantities.amountOf(size).signum() <= 0) {
            String problem = quoted(size.getAmount()) + " is not above zero";
            report.accept(
                    new Fault(STORAGE, problem, "request a size, such as 20Gi", List.of(Quantities.amountOf(size))));
        }
        if (!text(claim.getStorageClassName()).isEmpty()) {
            Syntax.DNS_SUBDOMAIN.require(STORAGE_CLASS, claim.getStorageClassName(), report);
        }
        if (claim.getVolumeMode() != null && !claim.getVolumeMode().equals("Block")) {
            Checks.requireOneOf(VOLUME_MODE, claim.getVolumeMode(), List.of("Filesystem"), report);
        }
        Labels.checkSelector(Fields.CLAIM.field("selector"), claim.getSelector(), report);
        TypedLocalObjectReference source = claim.getDataSource();
        if (source != null
                && text(source.getName()).isEmpty()
                && DATA_SOURCES.contains(text(source.getApiGroup()) + "/" + text(source.getKind()))) {
            report.accept(new Fault(Fields.CLAIM.field("dataSource").field("name"), "is required", "name the source"));
        }
    }

    private static void checkAccessModes(List<String> modes, Consumer<Fault> report) {
        if (modes.isEmpty()) {
            report.accept(new Fault(ACCESS_MODES, "is required", "write [ReadWriteOnce]"));
        }
        Checks.forEach(ACCESS_MODES, modes, (field, mode) -> Checks.requireOneOf(field, mode, MODES, report));
        if (modes.contains(ONE_POD) && modes.stream().anyMatch(mode -> !mode.equals(ONE_POD) && MODES.contains(mode))) {
            report.accept(new Fault(
                    ACCESS_MODES,
                    ONE_POD + " cannot be combined with another mode",
                    "keep one mode",
                    List.of(new HashSet<>(modes))));
        }
    }
}
