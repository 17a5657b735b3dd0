package io.etcdadmission.policy.kubernetes;

import static io.etcdadmission.policy.kubernetes.Checks.text;
import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Quantities;
import io.etcdadmission.policy.Fault;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaimSpec;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.TypedLocalObjectReference;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** A member's volume claim. */
public final class Claims {

    private static final String ONE_POD = "ReadWriteOncePod";
    private static final List<String> MODES = List.of("ReadWriteOnce", ONE_POD, "ReadWriteMany", "ReadOnlyMany");
    // Kubernetes drops a source of any other kind.
    private static final Set<String> DATA_SOURCES =
            Set.of("/PersistentVolumeClaim", "snapshot.storage.k8s.io/VolumeSnapshot");

    private Claims() {}

    public static void check(FieldPath field, PersistentVolumeClaimSpec claim, Consumer<Fault> report) {
        checkAccessModes(field.field("accessModes"), claim.getAccessModes(), report);
        FieldPath storage = field.field("resources").field("requests").key("storage");
        Quantity size = claim.getResources() == null
                ? null
                : claim.getResources().getRequests().get("storage");
        if (size == null) {
            report.accept(new Fault(storage, "is required", "request a size, such as 20Gi"));
        } else if (Quantities.amountOf(size).signum() <= 0) {
            String problem = quoted(size.getAmount()) + " is not above zero";
            report.accept(
                    new Fault(storage, problem, "request a size, such as 20Gi", List.of(Quantities.amountOf(size))));
        }
        if (!text(claim.getStorageClassName()).isEmpty()) {
            Syntax.DNS_SUBDOMAIN.require(field.field("storageClassName"), claim.getStorageClassName(), report);
        }
        if (claim.getVolumeMode() != null && !claim.getVolumeMode().equals("Block")) {
            Checks.requireOneOf(field.field("volumeMode"), claim.getVolumeMode(), List.of("Filesystem"), report);
        }
        Labels.checkSelector(field.field("selector"), claim.getSelector(), report);
        TypedLocalObjectReference source = claim.getDataSource();
        if (source != null
                && text(source.getName()).isEmpty()
                && DATA_SOURCES.contains(text(source.getApiGroup()) + "/" + text(source.getKind()))) {
            report.accept(new Fault(field.field("dataSource").field("name"), "is required", "name the source"));
        }
    }

    private static void checkAccessModes(FieldPath list, List<String> modes, Consumer<Fault> report) {
        if (modes.isEmpty()) {
            report.accept(new Fault(list, "is required", "write [ReadWriteOnce]"));
        }
        Checks.forEach(list, modes, (field, mode) -> Checks.requireOneOf(field, mode, MODES, report));
        if (modes.contains(ONE_POD) && modes.stream().anyMatch(mode -> !mode.equals(ONE_POD) && MODES.contains(mode))) {
            report.accept(new Fault(
                    list,
                    ONE_POD + " cannot be combined with another mode",
                    "keep one mode",
                    List.of(new HashSet<>(modes))));
        }
    }
}
