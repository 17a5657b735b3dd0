package io.etcdadmission.policy.kubernetes;

import static io.etcdadmission.policy.kubernetes.Checks.text;
import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Quantities;
import io.etcdadmission.policy.Fault;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.EnvVarSource;
import io.fabric8.kubernetes.api.model.ObjectFieldSelector;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceFieldSelector;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A container's environment. */
final class Env {
    private static final Pattern SUBSCRIPTED = Pattern.compile("(?s)metadata\\.(labels|annotations)\\['(.*)']");
    private static final List<String> POD_FIELDS = List.of(
            "metadata.name",
            "metadata.namespace",
            "metadata.uid",
            "spec.nodeName",
            "spec.serviceAccountName",
            "status.hostIP",
            "status.hostIPs",
            "status.podIP",
            "status.podIPs");
    private static final String OLD_NAME_OF_NODE = "spec.host";
    private static final List<String> RESOURCE_FIELDS = Stream.of("limits.", "requests.")
            .flatMap(kind -> Resources.STANDARD.stream().map(name -> kind + name))
            .toList();
    private static final List<BigDecimal> CPU_DIVISORS = List.of(BigDecimal.ONE, new BigDecimal("0.001"));
    private static final List<BigDecimal> DECIMAL_DIVISORS = powersOf(1000);
    private static final List<BigDecimal> BINARY_DIVISORS = powersOf(1024);

    private Env() {}

    static void check(FieldPath field, EnvVar variable, Consumer<Fault> report) {
        String name = text(variable.getName());
        if (!isName(name)) {
            report.accept(new Fault(
                    field.field("name"),
                    name.isEmpty() ? "is required" : quoted(name) + " cannot name a variable",
                    "write a name in printable ASCII without '=', and put the value under value",
                    List.of(name)));
        }
        EnvVarSource source = variable.getValueFrom();
        if (source != null) {
            checkSource(field.field("valueFrom"), source, text(variable.getValue()), report);
        }
    }

    // A regular expression here would take an eighth of the time of a review with many variables.
    private static boolean isName(String name) {
        return !name.isEmpty() && StringUtils.isAsciiPrintable(name) && name.indexOf('=') < 0;
    }

    private static void checkSource(FieldPath field, EnvVarSource source, String value, Consumer<Fault> report) {
        long sources = Stream.of(
                        source.getFieldRef(),
                        source.getResourceFieldRef(),
                        source.getConfigMapKeyRef(),
                        source.getSecretKeyRef())
                .filter(Objects::nonNull)
                .count();
        if (sources != 1) {
            report.accept(new Fault(
                    field,
                    "has " + sources + " sources that the operator knows",
                    "give one of fieldRef, resourceFieldRef, configMapKeyRef and secretKeyRef",
                    List.of(source)));
        } else if (!value.isEmpty()) {
            report.accept(new Fault(field, "is set beside value", "remove one of the two", List.of(source, value)));
        }
        if (source.getFieldRef() != null) {
            checkPodField(field.field("fieldRef"), source.getFieldRef(), report);
        }
        if (source.getResourceFieldRef() != null) {
            checkResourceField(field.field("resourceFieldRef"), source.getResourceFieldRef(), report);
        }
        if (source.getConfigMapKeyRef() != null) {
            checkKey(
                    field.field("configMapKeyRef"),
                    source.getConfigMapKeyRef().getName(),
                    source.getConfigMapKeyRef().getKey(),
                    report);
        }
        if (source.getSecretKeyRef() != null) {
            checkKey(
                    field.field("secretKeyRef"),
                    source.getSecretKeyRef().getName(),
                    source.getSecretKeyRef().getKey(),
                    report);
        }
    }

    private static void checkKey(FieldPath field, @Nullable String name, @Nullable String key, Consumer<Fault> report) {
        Syntax.DNS_SUBDOMAIN.require(field.field("name"), name, report);
        Syntax.DATA_KEY.require(field.field("key"), key, report);
    }

    private static void checkPodField(FieldPath field, ObjectFieldSelector selector, Consumer<Fault> report) {
        if (!text(selector.getApiVersion()).isEmpty()) {
            Checks.requireOneOf(field.field("apiVersion"), selector.getApiVersion(), List.of("v1"), report);
        }
        String path = text(selector.getFieldPath());
        Matcher subscripted = SUBSCRIPTED.matcher(path);
        if (subscripted.matches()) {
            String key = subscripted.group(2);
            if (subscripted.group(1).equals("labels") || !Annotations.isKey(key)) {
                Syntax.QUALIFIED_NAME.require(field.field("fieldPath"), key, report);
            }
        } else if (!path.equals(OLD_NAME_OF_NODE)) {
            Checks.requireOneOf(field.field("fieldPath"), path, POD_FIELDS, report);
        }
    }

    private static void checkResourceField(FieldPath field, ResourceFieldSelector selector, Consumer<Fault> report) {
        String resource = text(selector.getResource());
        boolean isHugePages = resource.startsWith("limits.hugepages-") || resource.startsWith("requests.hugepages-");
        boolean isKnown =
                isHugePages || Checks.requireOneOf(field.field("resource"), resource, RESOURCE_FIELDS, report);
        Quantity divisor = selector.getDivisor();
        boolean isCpu = resource.endsWith(".cpu");
        if (isKnown && divisor != null && !isDivisor(divisor, isCpu)) {
            report.accept(new Fault(
                    field.field("divisor"),
                    quoted(divisor.getAmount()) + " is not a unit of that resource",
                    isCpu ? "use 1 or 1m" : "use 1, or one unit such as 1M or 1Mi",
                    List.of(resource, divisor.getAmount())));
        }
    }

    // Kubernetes compares the canonical spelling, which keeps the kind of suffix that was written.
    private static boolean isDivisor(Quantity divisor, boolean isCpu) {
        String written = divisor.getAmount().strip();
        BigDecimal amount = Quantities.parse(written).orElseThrow();
        if (amount.signum() == 0 || written.matches(".*[eE][-+]?\\d+")) {
            return amount.signum() == 0;
        }
        List<BigDecimal> units = written.endsWith("i") ? BINARY_DIVISORS : DECIMAL_DIVISORS;
        return (isCpu ? CPU_DIVISORS : units).contains(amount);
    }

    private static List<BigDecimal> powersOf(int base) {
        return IntStream.rangeClosed(0, 6)
                .mapToObj(power -> BigDecimal.valueOf(base).pow(power).stripTrailingZeros())
                .toList();
    }
}
