package io.etcdadmission.policy.custom;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.ImmutableSet;
import dev.cel.common.exceptions.CelAttributeNotFoundException;
import dev.cel.common.types.CelType;
import dev.cel.common.types.MapType;
import dev.cel.common.types.SimpleType;
import dev.cel.common.types.StructType;
import dev.cel.common.values.CelValue;
import dev.cel.common.values.SelectableValue;
import io.etcdadmission.etcd.Origin;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.etcd.plan.Amount;
import io.etcdadmission.etcd.plan.Members;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.policy.PlannedWrite;
import io.etcdadmission.policy.Write;
import io.etcdadmission.policy.custom.Guard.Need;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The variable {@code etcd}. The names and meanings of its fields are public and permanent. */
@SuppressWarnings("Immutable") // a plan never changes
final class PlanValue extends CelValue implements SelectableValue<String> {

    /**
     * One field of the variable.
     *
     * @param value empty when the document does not show it
     */
    private record Part(CelType type, Function<PlanValue, Optional<?>> value, Function<Plan, Origin> origin) {}

    static final String FLAGS = "flags";
    static final String ONLY_A_SCALE = "a scale request shows only the size";

    private static final String SIZE = "size";
    private static final String FORM = "form";
    private static final String REPLICAS = "replicas";

    private static final Map<String, Part> PARTS = Map.of(
            FORM,
            new Part(SimpleType.STRING, etcd -> Optional.of(etcd.form), plan -> Origin.NONE),
            SIZE,
            new Part(SimpleType.INT, PlanValue::size, plan -> plan.members().field()),
            REPLICAS,
            new Part(SimpleType.INT, PlanValue::replicas, plan -> plan.members().field()),
            "version",
            new Part(
                    SimpleType.STRING,
                    etcd -> etcd.plan.image().release().map(Release::number),
                    plan -> plan.image().versionField()),
            "repository",
            new Part(
                    SimpleType.STRING,
                    etcd -> Optional.of(etcd.plan.image().repository()).filter(name -> !name.isEmpty()),
                    plan -> plan.image().repositoryField()),
            FLAGS,
            new Part(
                    MapType.create(SimpleType.STRING, SimpleType.STRING),
                    etcd -> Optional.of(etcd.flags().values),
                    plan -> plan.invocation().listOfArguments()),
            "memoryLimit",
            new Part(
                    SimpleType.INT,
                    PlanValue::memoryLimit,
                    plan -> plan.limits()
                            .memory()
                            .map(Amount::field)
                            .orElse(plan.limits().memoryField())),
            "volumeSize",
            new Part(
                    SimpleType.INT,
                    PlanValue::volumeSize,
                    plan -> plan.volume()
                            .size()
                            .map(Amount::field)
                            .orElse(plan.volume().field())),
            "spread",
            new Part(
                    SimpleType.BOOL,
                    etcd -> etcd.plan.spread().isAsked(),
                    plan -> plan.spread().field()));

    static final StructType TYPE = StructType.create(
            "Etcd",
            ImmutableSet.copyOf(new TreeSet<>(PARTS.keySet())),
            name -> Optional.ofNullable(PARTS.get(name)).map(Part::type));

    private final String form;
    private final PlannedWrite write;
    private final Plan plan;

    private final Optional<Set<String>> onlyFlags;
    private @Nullable KnownFlags flags;

    PlanValue(String form, PlannedWrite write, Optional<Set<String>> onlyFlags) {
        this.onlyFlags = onlyFlags;
        this.form = form;
        this.write = write;
        this.plan = write.plan();
    }

    @Override
    public Object select(String name) {
        Part part = PARTS.get(name);
        if (part == null) {
            throw CelAttributeNotFoundException.forMissingMapKey(name);
        }
        // A guard keeps an expression from selecting what has no value.
        return part.value.apply(this).orElseThrow();
    }

    /** Answers {@code has()}, for which an amount of 0 is one that is not set. */
    @Override
    public Optional<Object> find(String name) {
        return Optional.of(select(name)).filter(value -> !value.equals(0L));
    }

    /** The document's field behind a path below the variable, such as {@code flags, log-level}. */
    Origin originOf(List<String> path) {
        return flagAt(path)
                .flatMap(flag -> KnownFlags.settingsOf(plan.invocation(), write.configuration())
                        .filter(setting ->
                                setting.isFromUser() && setting.flagName().equals(flag))
                        .findFirst())
                .map(Setting::origin)
                .or(() -> path.stream().findFirst().map(PARTS::get).map(part -> part.origin.apply(plan)))
                .orElse(Origin.NONE);
    }

    /** Why that much of the value at a path is not known, or empty if it is. */
    Optional<String> doubtOn(List<String> path, Need need) {
        if (path.isEmpty()) {
            return need == Need.PRESENCE
                    ? Optional.empty()
                    : TYPE.fieldNames().stream()
                            .flatMap(name -> doubtOn(List.of(name), Need.VALUE).stream())
                            .findFirst();
        }
        String name = path.get(0);
        if (name.equals(FLAGS)) {
            return path.size() == 1 ? flags().doubtOnAll(need) : flags().doubtOn(path.get(1), need);
        }
        if (isOfScale() && !List.of(SIZE, REPLICAS, FORM).contains(name)) {
            return Optional.of(ONLY_A_SCALE);
        }
        return Optional.ofNullable(PARTS.get(name))
                .filter(part -> part.value.apply(this).isEmpty())
                .map(part -> "this document does not show etcd." + name);
    }

    private boolean isOfScale() {
        return write.operation() == Write.Operation.SCALE;
    }

    /** Returns the flags that these paths name, or empty if one of them may reach any flag. */
    static Optional<Set<String>> flagsNamedIn(List<List<String>> paths) {
        return paths.contains(List.of()) || paths.contains(List.of(FLAGS))
                ? Optional.empty()
                : Optional.of(
                        paths.stream().flatMap(path -> flagAt(path).stream()).collect(toSet()));
    }

    private static Optional<String> flagAt(List<String> path) {
        return path.size() > 1 && path.get(0).equals(FLAGS) ? Optional.of(path.get(1)) : Optional.empty();
    }

    private KnownFlags flags() {
        if (flags == null) {
            flags = isOfScale()
                    ? KnownFlags.none(ONLY_A_SCALE)
                    : KnownFlags.of(
                            write,
                            name -> onlyFlags.isEmpty() || onlyFlags.get().contains(name));
        }
        return flags;
    }

    private Optional<Long> replicas() {
        return plan.members().replicas().map(Integer::longValue);
    }

    /** A StatefulSet may hold only some of the members that it lists. */
    private Optional<Long> size() {
        Members members = plan.members();
        return members.field().equals(Origin.NONE)
                ? Optional.empty()
                : Optional.of((long) Math.max(members.count(), members.voters()));
    }

    private Optional<Long> memoryLimit() {
        return plan.limits()
                .memory()
                .map(Amount::bytes)
                .or(() -> zeroIf(!plan.limits().memoryField().equals(Origin.NONE)));
    }

    private Optional<Long> volumeSize() {
        return plan.volume()
                .size()
                .map(Amount::bytes)
                .or(() -> zeroIf(plan.volume().isAbsent()));
    }

    private static Optional<Long> zeroIf(boolean isKnown) {
        return isKnown ? Optional.of(0L) : Optional.empty();
    }

    @Override
    public Object value() {
        return this;
    }

    @Override
    public boolean isZeroValue() {
        return false;
    }

    @Override
    public CelType celType() {
        return TYPE;
    }
}
