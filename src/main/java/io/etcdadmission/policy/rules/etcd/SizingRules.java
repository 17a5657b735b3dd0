package io.etcdadmission.policy.rules.etcd;

import static io.etcdadmission.policy.Check.onPlan;
import static io.etcdadmission.policy.Scope.CHANGE;
import static io.etcdadmission.policy.Scope.STATE;
import static io.etcdadmission.policy.Severity.ADVISORY;
import static io.etcdadmission.policy.Severity.HARMFUL;
import static io.etcdadmission.text.Sizes.shown;
import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.etcd.Advice;
import io.etcdadmission.etcd.Change;
import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.ResourceNeeds;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.etcd.plan.Amount;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.PlanPart;
import io.etcdadmission.policy.PlannedWrite;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.text.UserText;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rules that weigh what etcd may come to need against what its pod gets. */
public final class SizingRules {
    public static final Rule STORAGE_SMALL = new Rule(
            "storage-small",
            ADVISORY,
            STATE,
            onPlan(SizingRules::storageSmall, PlanPart.SETTINGS, PlanPart.VOLUME, PlanPart.LIMITS));

    public static final Rule MEMORY_SMALL = new Rule(
            "memory-small", ADVISORY, STATE, onPlan(SizingRules::memorySmall, PlanPart.SETTINGS, PlanPart.LIMITS));

    public static final Rule RESOURCES_UNUSABLE =
            new Rule("resources-unusable", HARMFUL, STATE, onPlan(SizingRules::resourcesUnusable, PlanPart.LIMITS));

    public static final Rule QUOTA_LOWERED =
            new Rule("quota-lowered", ADVISORY, CHANGE, onPlan(SizingRules::quotaLowered, PlanPart.SETTINGS));

    private static final long LEAST_MEMORY = 6L << 20;
    private static final long ONE_PAGE = 4096;
    private static final long MIB = 1L << 20;
    private static final long GIB = 1L << 30;
    private static final Pattern MEBIBYTES_MEANT = Pattern.compile("([1-9]\\d{2,4})m?");

    private SizingRules() {}

    private static String described(Amount size) {
        return quoted(size.text()) + (size.text().endsWith("m") ? ", where m means thousandths of a byte," : "");
    }

    private static Advice respelled(Amount size) {
        Matcher number = MEBIBYTES_MEANT.matcher(size.text());
        return number.matches()
                ? Advice.toWrite(
                        size.field(), number.group(1) + "Mi", size.text().endsWith("m"))
                : Advice.of("use a size such as 1Gi");
    }

    /** Without a volume, the data counts against the pod's own limit. */
    private static Optional<Amount> volume(PlannedWrite write) {
        return write.plan().volume().isPresent()
                ? write.plan().volume().size()
                : write.plan().limits().scratch();
    }

    private static Optional<ResourceNeeds> footprint(PlannedWrite write) {
        return ResourceNeeds.of(write.configuration())
                .filter(footprint -> footprint.quota() != ResourceNeeds.UNLIMITED);
    }

    /** The claim's size, if a quota that the user wrote is above it. */
    static Optional<String> claimBelow(BigInteger quota, PlannedWrite write) {
        return write.plan()
                .volume()
                .size()
                .filter(claim -> quota.signum() > 0 && quota.longValue() > claim.bytes())
                .map(Amount::text);
    }

    private static void storageSmall(PlannedWrite write, Consumer<Fault> report) {
        // resources-unusable denies a limit of a few bytes.
        Amount volume = volume(write)
                .filter(size -> write.plan().volume().isPresent() || size.bytes() >= ONE_PAGE)
                .orElse(null);
        if (volume != null && volume.bytes() < ResourceNeeds.DISK_TO_START) {
            String problem =
                    described(volume) + " is less than the 128 MB that etcd sets aside for its log as it starts";
            report.accept(new Fault(volume.field(), problem, () -> adviceOnDisk(write), List.of(volume.bytes())));
        } else if (volume != null) {
            footprint(write)
                    .filter(footprint -> volume.bytes() < footprint.disk())
                    .flatMap(footprint -> tooSmallFor(footprint, volume, write))
                    .ifPresent(report);
        }
    }

    private static Optional<Fault> tooSmallFor(ResourceNeeds footprint, Amount volume, PlannedWrite write) {
        Configuration configuration = write.configuration();
        // flag-risky reports a quota that exceeds the claim by itself.
        if (configuration
                .number(ResourceNeeds.QUOTA, 0)
                .flatMap(quota -> claimBelow(quota, write))
                .isPresent()) {
            return Optional.empty();
        }
        Optional<Setting> cause = configuration
                .setting(ResourceNeeds.QUOTA)
                .or(() -> configuration
                        .setting(ResourceNeeds.LOG_FILES)
                        .filter(files -> footprint.keptLogFiles() > ResourceNeeds.DEFAULT_LOG_FILES));
        String problem = describeQuota(footprint, configuration) + ", a second copy during defragmentation and "
                + shown(footprint.log()) + " of log need " + shown(footprint.disk()) + ", but the volume has "
                + UserText.plain(volume.text());
        return Optional.of(new Fault(
                cause.map(Setting::origin).orElse(volume.field()),
                problem,
                () -> adviceOnDisk(write),
                List.of(volume.bytes(), footprint)));
    }

    static String adviceOnDisk(PlannedWrite write) {
        Amount volume = volume(write).orElseThrow();
        ResourceNeeds footprint = footprint(write)
                .orElse(new ResourceNeeds(ResourceNeeds.DEFAULT_QUOTA, ResourceNeeds.DEFAULT_LOG_FILES));
        String needed = roundedUp(footprint.disk(), GIB) + "Gi";
        String grow = write.isOfStored() && write.plan().volume().isPresent()
                ? "grow each member's PersistentVolumeClaim to " + needed
                : "set " + volume.field() + " to " + needed;
        long quota = footprint.quotaFor(volume.bytes());
        if (quota >= 16 * MIB) {
            return grow + ", or " + ifDatabaseFits(write, "set " + ResourceNeeds.QUOTA + " to " + quota);
        }
        return footprint.keptLogFiles() > ResourceNeeds.DEFAULT_LOG_FILES
                ? grow + ", or set " + ResourceNeeds.LOG_FILES + " to 5"
                : grow;
    }

    /** A quota below the size of an existing database stops its writes. */
    static String ifDatabaseFits(PlannedWrite write, String lowerQuota) {
        return write.isOfStored() ? lowerQuota + " if the database is smaller than that" : lowerQuota;
    }

    private static void memorySmall(PlannedWrite write, Consumer<Fault> report) {
        Optional<Amount> limit = write.plan().limits().memory();
        if (limit.filter(size -> size.bytes() < LEAST_MEMORY).isPresent()) {
            return;
        }
        write.plan()
                .limits()
                .memoryRequest()
                .filter(request -> request.bytes() < ONE_PAGE)
                .ifPresent(request -> report.accept(Fault.advised(
                        request.field(),
                        described(request) + " reserves almost no memory",
                        () -> limit.map(size -> Advice.guess(
                                        "write " + UserText.plain(size.text()) + ", as for the limit",
                                        new Change.FieldValue(request.field(), size.text())))
                                .orElse(respelled(request)),
                        List.of(request.text()))));
        limit.ifPresent(size -> footprint(write)
                .filter(footprint -> size.bytes() < footprint.memory())
                .ifPresent(footprint -> {
                    Configuration configuration = write.configuration();
                    String needed = roundedUp(footprint.quota(), MIB) + "Mi";
                    report.accept(Fault.advised(
                            configuration
                                    .setting(ResourceNeeds.QUOTA)
                                    .map(Setting::origin)
                                    .orElse(size.field()),
                            "a database near " + describeQuota(footprint, configuration)
                                    + " can need as much memory as its size, but the limit is "
                                    + UserText.plain(size.text()),
                            () -> Advice.guess(
                                    "set " + size.field() + " to " + needed,
                                    new Change.FieldValue(size.field(), needed)),
                            List.of(size.bytes(), footprint.quota())));
                }));
    }

    static void resourcesUnusable(PlannedWrite write, Consumer<Fault> report) {
        write.plan()
                .limits()
                .memory()
                .filter(limit -> limit.bytes() < LEAST_MEMORY)
                .ifPresent(limit -> report.accept(Fault.advised(
                        limit.field(),
                        described(limit) + " is too little memory for etcd to start",
                        () -> respelled(limit),
                        List.of(limit.text()))));
        write.plan()
                .limits()
                .scratch()
                .filter(limit -> limit.bytes() < ONE_PAGE)
                .ifPresent(limit -> report.accept(Fault.advised(
                        limit.field(),
                        described(limit) + " is less than etcd's first log lines, so the pod would be evicted",
                        () -> respelled(limit),
                        List.of(limit.text()))));
    }

    private static void quotaLowered(PlannedWrite write, Consumer<Fault> report) {
        if (write.plan().invocation().isSameAs(write.stored().invocation())) {
            return;
        }
        Configuration before = write.storedConfiguration();
        Configuration after = write.configuration();
        long stored = ResourceNeeds.of(before).map(ResourceNeeds::quota).orElse(0L);
        ResourceNeeds.of(after)
                .map(ResourceNeeds::quota)
                .filter(quota -> quota < stored)
                .ifPresent(quota -> report.accept(new Fault(
                        after.setting(ResourceNeeds.QUOTA)
                                .map(Setting::origin)
                                .or(() -> before.setting(ResourceNeeds.QUOTA)
                                        .map(write.plan().invocation()::listOf))
                                .orElseThrow(),
                        "the quota falls from " + (stored == ResourceNeeds.UNLIMITED ? "no limit" : shown(stored))
                                + " to " + shown(quota) + ", and a database above that becomes read-only",
                        "first see with etcdctl endpoint status that every member's database is well below it")));
    }

    private static String describeQuota(ResourceNeeds footprint, Configuration configuration) {
        return (configuration.has(ResourceNeeds.QUOTA) ? "the quota of " : "the default quota of ")
                + shown(footprint.quota());
    }

    private static long roundedUp(long bytes, long unit) {
        return (bytes + unit - 1) / unit;
    }
}
