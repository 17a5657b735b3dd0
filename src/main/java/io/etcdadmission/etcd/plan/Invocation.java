package io.etcdadmission.etcd.plan;

import io.etcdadmission.compatibility.Internal;
import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.GoRuntime;
import io.etcdadmission.etcd.Origin;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.etcd.Setting.Source;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** The flags and variables that the first member is started with: the user's, merged with those of the launcher. */
@Internal
public final class Invocation {
    /** An entry that reaches etcd as something other than the flag that was meant. Both texts are safe to print. */
    public record Malformed(Origin field, String problem, String fix, List<?> content) {}

    private final Builder parts;
    private final List<Setting> arguments;
    private final Map<String, Setting> flags;
    private final boolean isCustomised;
    // Cached, because a dozen rules ask for the same release.
    private final Map<Release, Configuration> byRelease = new ConcurrentHashMap<>(4);

    private Invocation(Builder parts) {
        this.parts = parts;
        arguments = List.copyOf(parts.flags.values());
        isCustomised =
                !arguments.isEmpty() || !parts.goVariables.isEmpty() || parts.variables.size() > parts.ownVariables;
        flags = new LinkedHashMap<>(parts.flags);
        parts.ownFlags.forEach((name, own) -> {
            if (!parts.dropped.contains(name)) {
                flags.putIfAbsent(name, own);
            }
        });
    }

    /**
     * Starts with no flags and no variables.
     *
     * @param launcher what starts etcd, as a message names it, such as "the operator"
     * @param arguments the list that holds the user's flags
     * @param variables the list that holds the user's variables
     */
    public static Builder builder(String launcher, Origin arguments, Origin variables) {
        return new Builder(launcher, arguments, variables);
    }

    public Configuration on(Release release) {
        return byRelease.computeIfAbsent(
                release,
                key -> new Configuration(
                        key,
                        Collections.unmodifiableMap(flags),
                        Collections.unmodifiableMap(parts.variables),
                        Collections.unmodifiableMap(parts.goVariables)));
    }

    public String launcher() {
        return parts.launcher;
    }

    /** Whether the launcher gives each member its identity. Otherwise the user writes those flags. */
    public boolean isManaged() {
        return parts.ownFlags.containsKey("name");
    }

    /** What the launcher sets, or would set had the user not overridden it. */
    public Optional<Setting> ownFlag(String name) {
        return Optional.ofNullable(parts.ownFlags.get(name));
    }

    /** The user's flags that take effect, as no later entry replaces them. */
    public List<Setting> arguments() {
        return arguments;
    }

    /** The user's entries that a later one of the same name replaces. */
    public List<Setting> superseded() {
        return Collections.unmodifiableList(parts.superseded);
    }

    /** Whether superseded flags still reach etcd, which then parses them too. */
    public boolean passesDuplicates() {
        return parts.passesDuplicates;
    }

    public List<Malformed> malformed() {
        return Collections.unmodifiableList(parts.malformed);
    }

    public boolean isCustomised() {
        return isCustomised;
    }

    /** Whether a value is built from the pod's own name, so that it differs between members. */
    public boolean followsPodName(Setting setting) {
        return parts.followsPodName.test(setting);
    }

    /** The document's list of variables or of arguments, whichever this setting belongs in. */
    public Origin listOf(Setting setting) {
        return setting.isVariable() ? parts.variablesField : parts.argumentsField;
    }

    /** Whether the user's settings are the same in both. */
    public boolean isSameAs(Invocation other) {
        return arguments.equals(other.arguments) && parts.variables.equals(other.parts.variables);
    }

    /** Takes the settings in the order in which they were written. It must not be used after {@link #build}. */
    public static final class Builder {
        private final String launcher;
        private final Origin argumentsField;
        private final Origin variablesField;
        private final Map<String, Setting> ownFlags = new HashMap<>();
        private final Set<String> dropped = new HashSet<>();
        private final Map<String, Setting> flags = new LinkedHashMap<>();
        private final Map<String, Setting> variables = new LinkedHashMap<>();
        private final Map<String, Setting> goVariables = new HashMap<>();
        private final List<Setting> superseded = new ArrayList<>();
        private final List<Malformed> malformed = new ArrayList<>();
        private Predicate<Setting> followsPodName = setting -> false;
        private boolean passesDuplicates;
        private int ownVariables;

        private Builder(String launcher, Origin argumentsField, Origin variablesField) {
            this.launcher = launcher;
            this.argumentsField = argumentsField;
            this.variablesField = variablesField;
        }

        public void ownFlag(String name, String value) {
            ownFlags.put(name, new Setting(Source.OPERATOR, 0, name, value, true));
        }

        /** Records that the launcher omits this flag of its own, whether or not a user's flag replaces it. */
        public void dropOwnFlag(String name) {
            dropped.add(name);
        }

        public void ownVariable(String name, String value) {
            variables.put(name, new Setting(Source.OPERATOR_VARIABLE, 0, name, value, true));
            ownVariables++;
        }

        /** Adds one of the user's flags, {@code ETCD_*} variables, or variables of {@link GoRuntime}. */
        public void add(Setting setting) {
            Map<String, Setting> settings =
                    !setting.isVariable() ? flags : GoRuntime.reads(setting.name()) ? goVariables : variables;
            Setting earlier = settings.put(setting.name(), setting);
            if (earlier != null && earlier.isFromUser()) {
                superseded.add(earlier);
            } else if (earlier != null) {
                ownVariables--;
            }
        }

        public void add(Malformed entry) {
            malformed.add(entry);
        }

        public void passDuplicates() {
            passesDuplicates = true;
        }

        public void followsPodName(Predicate<Setting> test) {
            followsPodName = test;
        }

        public Invocation build() {
            return new Invocation(this);
        }
    }
}
