package io.etcdadmission.policy.rules;

import static io.etcdadmission.text.UserText.quoted;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.cluster.FieldPath;
import io.etcdadmission.cluster.Fields;
import io.etcdadmission.cluster.Launch;
import io.etcdadmission.cluster.Quantities;
import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.Footprint;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.policy.Fault;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Severity;
import io.etcdadmission.policy.Write;
import io.etcdadmission.text.UserText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Rules that weigh what etcd may come to need against what its pod gets. */
final class SizingRules {
    static final Rule STORAGE_SMALL = new Rule(
            "storage-small",
            Severity.ADVISORY,
            Scope.STATE,
            "A volume [without room](sizing.md) for the quota, the write-ahead log and a defragmentation. The default quota of 2 GiB counts too.",
            SizingRules::storageSmall);

    static final Rule MEMORY_SMALL = new Rule(
            "memory-small",
            Severity.ADVISORY,
            Scope.STATE,
            "A memory limit below [a quarter of the quota](sizing.md), or a request of a few bytes, such as `512m`.",
            SizingRules::memorySmall);

    static final Rule RESOURCES_UNUSABLE = new Rule(
            "resources-unusable",
            Severity.HARMFUL,
            Scope.STATE,
            "A memory limit [below 6 MiB](sizing.md), such as `512m`, or a limit on ephemeral storage of a few bytes. The pod could not run.",
            SizingRules::resourcesUnusable);

    static final Rule QUOTA_LOWERED = new Rule(
            "quota-lowered",
            Severity.ADVISORY,
            Scope.CHANGE,
            "A quota that falls, also by going back to the default. A database that is already larger becomes read-only.",
            SizingRules::quotaLowered);

    private static final FieldPath STORAGE =
            Fields.CLAIM.field("resources").field("requests").key("storage");
    private static final FieldPath MEMORY = Fields.RESOURCES.field("limits").key("memory");
    private static final FieldPath MEMORY_REQUEST =
            Fields.RESOURCES.field("requests").key("memory");
    private static final FieldPath SCRATCH = Fields.RESOURCES.field("limits").key("ephemeral-storage");
    private static final long LEAST_MEMORY = 6L << 20;
    private static final long ONE_PAGE = 4096;
    private static final long MIB = 1L << 20;
    private static final long GIB = 1L << 30;
    private static final Pattern MEBIBYTES_MEANT = Pattern.compile("([1-9]\\d{2,4})m?");

    private SizingRules() {}

    /** A size above zero that the object states. */
    private record Size(FieldPath field, String text, long bytes) {
        static Optional<Size> at(FieldPath field, Write write) {
            JsonNode value = write.object().written(field);
            return Quantities.parse(value)
                    .filter(amount -> amount.signum() > 0)
                    .map(amount -> new Size(
                            field,
                            value.asText(),
                            amount.min(BigDecimal.valueOf(Long.MAX_VALUE)).longValue()));
        }

        String described() {
            return quoted(text) + (text.endsWith("m") ? ", where m means thousandths of a byte," : "");
        }

        String respelled() {
            Matcher number = MEBIBYTES_MEANT.matcher(text);
            return number.matches() ? "write " + number.group(1) + "Mi" : "use a size such as 1Gi";
        }
    }

    private static Optional<Size> volume(Write write) {
        return Size.at(write.object().spec().hasClaim() ? STORAGE : SCRATCH, write);
    }

    private static Optional<Footprint> footprint(Write write) {
        return Footprint.of(FlagFaults.configuration(write))
                .filter(footprint -> footprint.quota() != Footprint.UNLIMITED);
    }

    /** The claim's size, if a quota that the user wrote is above it. */
    static Optional<String> claimBelow(BigInteger quota, Write write) {
        return Size.at(STORAGE, write)
                .filter(claim -> quota.signum() > 0 && quota.longValue() > claim.bytes)
                .map(Size::text);
    }

    private static void storageSmall(Write write, Consumer<Fault> report) {
        // resources-unusable denies a limit of a few bytes.
        Size volume = volume(write)
                .filter(size -> size.field.equals(STORAGE) || size.bytes >= ONE_PAGE)
                .orElse(null);
        if (volume != null && volume.bytes < Footprint.DISK_TO_START) {
            String problem =
                    volume.described() + " is less than the 128 MB that etcd sets aside for its log as it starts";
            report.accept(new Fault(volume.field, problem, () -> adviceOnDisk(write), List.of(volume.bytes)));
        } else if (volume != null) {
            footprint(write)
                    .filter(footprint -> volume.bytes < footprint.disk())
                    .flatMap(footprint -> tooSmallFor(footprint, volume, write))
                    .ifPresent(report);
        }
    }

    private static Optional<Fault> tooSmallFor(Footprint footprint, Size volume, Write write) {
        Configuration configuration = FlagFaults.configuration(write);
        // flag-risky reports a quota that exceeds the claim by itself.
        if (configuration
                .number(Footprint.QUOTA, 0)
                .flatMap(quota -> claimBelow(quota, write))
                .isPresent()) {
            return Optional.empty();
        }
        Optional<Setting> cause = configuration
                .setting(Footprint.QUOTA)
                .or(() -> configuration
                        .setting(Footprint.LOG_FILES)
                        .filter(files -> footprint.keptLogFiles() > Footprint.DEFAULT_LOG_FILES));
        String problem = describeQuota(footprint, configuration) + ", a second copy during defragmentation and "
                + shown(footprint.log()) + " of log need " + shown(footprint.disk()) + ", but the volume has "
                + UserText.plain(volume.text);
        return Optional.of(new Fault(
                cause.map(Launch::fieldOf).orElse(volume.field),
                problem,
                () -> adviceOnDisk(write),
                List.of(volume.bytes, footprint)));
    }

    static String adviceOnDisk(Write write) {
        Size volume = volume(write).orElseThrow();
        Footprint footprint =
                footprint(write).orElse(new Footprint(Footprint.DEFAULT_QUOTA, Footprint.DEFAULT_LOG_FILES));
        String needed = roundedUp(footprint.disk(), GIB) + "Gi";
        String grow = StoredAdvice.isOfStored(write) && volume.field.equals(STORAGE)
                ? "grow each member's PersistentVolumeClaim to " + needed
                : "set " + volume.field + " to " + needed;
        long quota = footprint.quotaFor(volume.bytes);
        if (quota >= 16 * MIB) {
            return grow + ", or " + ifDatabaseFits(write, "set " + Footprint.QUOTA + " to " + quota);
        }
        return footprint.keptLogFiles() > Footprint.DEFAULT_LOG_FILES
                ? grow + ", or set " + Footprint.LOG_FILES + " to 5"
                : grow;
    }

    /** A quota below the size of an existing database stops its writes. */
    static String ifDatabaseFits(Write write, String lowerQuota) {
        return StoredAdvice.isOfStored(write) ? lowerQuota + " if the database is smaller than that" : lowerQuota;
    }

    private static void memorySmall(Write write, Consumer<Fault> report) {
        Optional<Size> limit = Size.at(MEMORY, write);
        if (limit.filter(size -> size.bytes < LEAST_MEMORY).isPresent()) {
            return;
        }
        Size.at(MEMORY_REQUEST, write)
                .filter(request -> request.bytes < ONE_PAGE)
                .ifPresent(request -> report.accept(new Fault(
                        MEMORY_REQUEST,
                        request.described() + " reserves next to no memory",
                        limit.map(size -> "write " + UserText.plain(size.text) + ", as for the limit")
                                .orElse(request.respelled()),
                        List.of(request.text))));
        limit.ifPresent(size -> footprint(write)
                .filter(footprint -> size.bytes < footprint.memory())
                .ifPresent(footprint -> {
                    Configuration configuration = FlagFaults.configuration(write);
                    report.accept(new Fault(
                            configuration
                                    .setting(Footprint.QUOTA)
                                    .map(Launch::fieldOf)
                                    .orElse(MEMORY),
                            "a database near " + describeQuota(footprint, configuration)
                                    + " can need as much memory as its size, but the limit is "
                                    + UserText.plain(size.text),
                            "set " + MEMORY + " to " + roundedUp(footprint.quota(), MIB) + "Mi",
                            List.of(size.bytes, footprint.quota())));
                }));
    }

    private static void resourcesUnusable(Write write, Consumer<Fault> report) {
        Size.at(MEMORY, write)
                .filter(limit -> limit.bytes < LEAST_MEMORY)
                .ifPresent(limit -> report.accept(new Fault(
                        MEMORY,
                        limit.described() + " is too little memory for etcd to start",
                        limit.respelled(),
                        List.of(limit.text))));
        Size.at(SCRATCH, write)
                .filter(limit -> limit.bytes < ONE_PAGE)
                .ifPresent(limit -> report.accept(new Fault(
                        SCRATCH,
                        limit.described() + " is less than etcd's first log lines, so the pod would be evicted",
                        limit.respelled(),
                        List.of(limit.text))));
    }

    private static void quotaLowered(Write write, Consumer<Fault> report) {
        if (Stream.of(Fields.EXTRA_ARGS, Fields.ENV)
                .allMatch(list ->
                        write.stored().written(list).equals(write.object().written(list)))) {
            return;
        }
        Configuration before = FlagFaults.storedConfiguration(write);
        Configuration after = FlagFaults.configuration(write);
        long stored = Footprint.of(before).map(Footprint::quota).orElse(0L);
        Footprint.of(after)
                .map(Footprint::quota)
                .filter(quota -> quota < stored)
                .ifPresent(quota -> report.accept(new Fault(
                        after.setting(Footprint.QUOTA)
                                .map(Launch::fieldOf)
                                .orElseGet(() -> before.setting(Footprint.QUOTA)
                                                .filter(Setting::isVariable)
                                                .isPresent()
                                        ? Fields.ENV
                                        : Fields.EXTRA_ARGS),
                        "the quota falls from " + (stored == Footprint.UNLIMITED ? "no limit" : shown(stored)) + " to "
                                + shown(quota) + ", and a database above that becomes read-only",
                        "first see with etcdctl endpoint status that every member's database is well below it")));
    }

    private static String describeQuota(Footprint footprint, Configuration configuration) {
        return (configuration.has(Footprint.QUOTA) ? "the quota of " : "the default quota of ")
                + shown(footprint.quota());
    }

    private static String shown(long bytes) {
        if (bytes < MIB) {
            return bytes + " bytes";
        }
        BigDecimal amount = BigDecimal.valueOf(bytes)
                .divide(BigDecimal.valueOf(bytes < GIB ? MIB : GIB), bytes < GIB ? 0 : 1, RoundingMode.UP);
        return amount.stripTrailingZeros().toPlainString() + (bytes < GIB ? " MiB" : " GiB");
    }

    private static long roundedUp(long bytes, long unit) {
        return (bytes + unit - 1) / unit;
    }
}
