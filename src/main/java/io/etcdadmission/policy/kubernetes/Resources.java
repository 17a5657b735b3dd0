package io.etcdadmission.policy.kubernetes;

import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Quantities;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.text.Spelling;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A container's requests and limits. */
public final class Resources {
    static final List<String> STANDARD = List.of("cpu", "memory", "ephemeral-storage");

    private static final String HUGE_PAGES = "hugepages-";
    // Kubernetes' own arithmetic overflows beyond this.
    private static final BigDecimal LARGEST_EXACT = BigDecimal.valueOf(Long.MAX_VALUE);

    private Resources() {}

    public static void check(FieldPath field, ResourceRequirements resources, Consumer<Fault> report) {
        Map<String, Quantity> limits = resources.getLimits();
        Map<String, Quantity> requests = resources.getRequests();
        limits.forEach((name, limit) -> checkAlone(field.field("limits").key(name), name, limit, report));
        requests.forEach((name, request) -> {
            if (checkAlone(field.field("requests").key(name), name, request, report)) {
                checkAgainstLimit(field, name, request, limits.get(name), report);
            }
        });
        Set<String> names = new HashSet<>(limits.keySet());
        names.addAll(requests.keySet());
        if (!names.contains("cpu")
                && !names.contains("memory")
                && names.stream().anyMatch(name -> name.startsWith(HUGE_PAGES))) {
            report.accept(new Fault(field, "has huge pages, but no cpu or memory", "request one of those too"));
        }
    }

    /** Checks one request or limit by itself, and returns whether it is valid. */
    private static boolean checkAlone(FieldPath field, String name, Quantity quantity, Consumer<Fault> report) {
        BigDecimal amount = Quantities.amountOf(quantity);
        String written = quoted(quantity.getAmount());
        if (!isResourceName(name)) {
            Supplier<String> fix = () -> Spelling.fix(
                    name,
                    STANDARD,
                    "use cpu, memory, ephemeral-storage, hugepages-SIZE or a name such as example.com/device");
            report.accept(new Fault(field, quoted(name) + " is not a container's resource", fix, List.of()));
        } else if (amount.signum() < 0) {
            report.accept(new Fault(field, written + " is negative", "use 0 or more", List.of(amount)));
        } else if (!isNative(name) && amount.stripTrailingZeros().scale() > 0) {
            report.accept(
                    new Fault(field, written + " is a fraction of a device", "use a whole number", List.of(amount)));
        } else if (name.startsWith(HUGE_PAGES) && !isWholePages(name, amount)) {
            String fix = "use a multiple of the size in the name, as in hugepages-2Mi: 100Mi";
            report.accept(new Fault(field, written + " is not a whole number of pages", fix, List.of(amount)));
        } else {
            return true;
        }
        return false;
    }

    private static void checkAgainstLimit(
            FieldPath field, String name, Quantity request, @Nullable Quantity limit, Consumer<Fault> report) {
        BigDecimal requested = Quantities.amountOf(request);
        boolean mustEqualLimit = !isNative(name) || name.startsWith(HUGE_PAGES);
        if (limit == null) {
            if (mustEqualLimit) {
                report.accept(new Fault(
                        field.field("limits").key(name),
                        "is required beside this resource's request",
                        "set it to the same amount"));
            }
            return;
        }
        int order = requested.compareTo(Quantities.amountOf(limit));
        if (order > 0 || (order < 0 && mustEqualLimit)) {
            report.accept(new Fault(
                    field.field("requests").key(name),
                    quoted(request.getAmount()) + (order > 0 ? " is above" : " differs from") + " the limit of "
                            + quoted(limit.getAmount()),
                    mustEqualLimit
                            ? "make the two equal, as this resource demands"
                            : "lower the request, or raise the limit",
                    List.of(requested, Quantities.amountOf(limit))));
        }
    }

    private static boolean isResourceName(String name) {
        if (!name.contains("/")) {
            return STANDARD.contains(name) || (name.startsWith(HUGE_PAGES) && Syntax.QUALIFIED_NAME.accepts(name));
        }
        // A device's name must stay valid with the prefix "requests.", which a ResourceQuota puts before it.
        return Syntax.QUALIFIED_NAME.accepts(name)
                && (isNative(name)
                        || (!name.startsWith("requests.") && Syntax.QUALIFIED_NAME.accepts("requests." + name)));
    }

    private static boolean isNative(String name) {
        return !name.contains("/") || name.contains("kubernetes.io/");
    }

    private static boolean isWholePages(String name, BigDecimal amount) {
        BigDecimal page = Quantities.parse(name.substring(HUGE_PAGES.length())).orElse(BigDecimal.ZERO);
        if (page.signum() <= 0 || page.scale() > 0) {
            return false;
        }
        return page.max(amount).compareTo(LARGEST_EXACT) > 0
                || amount.setScale(0, RoundingMode.UP).remainder(page).signum() == 0;
    }
}
