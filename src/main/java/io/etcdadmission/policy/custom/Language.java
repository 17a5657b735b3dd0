package io.etcdadmission.policy.custom;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableCollection;
import com.google.common.collect.ImmutableList;
import dev.cel.bundle.Cel;
import dev.cel.bundle.CelFactory;
import dev.cel.common.CelOptions;
import dev.cel.common.types.CelType;
import dev.cel.common.types.CelTypeProvider;
import dev.cel.common.types.SimpleType;
import dev.cel.extensions.CelExtensions;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelFunctionBinding;
import dev.cel.runtime.CelStandardFunctions;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** CEL as custom rules get it: its variables, its extensions, and an order of strings that understands versions. */
final class Language {

    static final String OBJECT = "object";
    static final String OLD_OBJECT = "oldObject";
    static final String ETCD = "etcd";

    private static final Pattern VERSION = Pattern.compile("v?(\\d{1,9})\\.(\\d{1,9})(?:\\.(\\d{1,9}))?");

    private static final Map<String, IntPredicate> STRING_ORDERS = Map.of(
            "less_string", order -> order < 0,
            "less_equals_string", order -> order <= 0,
            "greater_string", order -> order > 0,
            "greater_equals_string", order -> order >= 0);

    static final Cel CEL = build();

    private Language() {}

    private static Cel build() {
        return CelFactory.plannerCelBuilder()
                .setOptions(CelOptions.current()
                        .enableHeterogeneousNumericComparisons(true)
                        .comprehensionMaxIterations(Budget.MOST_ITERATIONS)
                        .build())
                .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
                .addCompilerLibraries(CelExtensions.strings(), CelExtensions.bindings(), CelExtensions.optional())
                .addRuntimeLibraries(CelExtensions.strings(), CelExtensions.optional())
                .setStandardFunctions(CelStandardFunctions.newBuilder()
                        .filterFunctions(
                                (function, overload) -> function != CelStandardFunctions.StandardFunction.MATCHES
                                        && !STRING_ORDERS.containsKey(
                                                overload.toString().toLowerCase(Locale.ROOT)))
                        .build())
                .addFunctionBindings(STRING_ORDERS.entrySet().stream()
                        .map(order -> comparison(order.getKey(), order.getValue()))
                        .toList())
                .addFunctionBindings(
                        CelFunctionBinding.from("matches", String.class, String.class, Patterns::matches),
                        CelFunctionBinding.from("matches_string", String.class, String.class, Patterns::matches))
                .setTypeProvider(new OwnTypes())
                .addVar(OBJECT, SimpleType.DYN)
                .addVar(OLD_OBJECT, SimpleType.DYN)
                .addVar(ETCD, PlanValue.TYPE)
                .setResultType(SimpleType.BOOL)
                .build();
    }

    @SuppressWarnings("Immutable") // the predicates hold no state
    private static CelFunctionBinding comparison(String overload, IntPredicate holds) {
        return CelFunctionBinding.from(
                overload, String.class, String.class, (left, right) -> holds.test(compare(left, right)));
    }

    /** As text, 3.5.6 would come after 3.5.20, and a rule that asks for the later one would admit it in silence. */
    private static int compare(String left, String right) {
        Matcher one = VERSION.matcher(left);
        Matcher other = VERSION.matcher(right);
        return one.matches() && other.matches() && (one.group(3) != null || other.group(3) != null)
                ? Arrays.compare(numbersOf(one), numbersOf(other))
                : left.compareTo(right);
    }

    private static int[] numbersOf(Matcher version) {
        return IntStream.of(1, 2, 3)
                .map(part -> Integer.parseInt(requireNonNullElse(version.group(part), "0")))
                .toArray();
    }

    private static final class OwnTypes implements CelTypeProvider {

        @Override
        public ImmutableCollection<CelType> types() {
            return ImmutableList.of(PlanValue.TYPE);
        }

        @Override
        public Optional<CelType> findType(String name) {
            return Optional.<CelType>of(PlanValue.TYPE)
                    .filter(type -> type.name().equals(name));
        }
    }
}
