package io.etcdadmission.etcd;

import io.etcdadmission.compatibility.Internal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What one etcd process is told: its flags, and the {@code ETCD_*} variables that fill in for the others. The typed
 * readers answer empty when a value is not literal or does not parse.
 */
public final class Configuration {
    private final Release release;
    private final FlagTable table;
    private final Map<String, Setting> flags;
    private final Map<String, Setting> variables;
    private final Map<String, Setting> goVariables;
    private final List<Setting> written = new ArrayList<>();
    private final Map<String, Setting> byFlag = new HashMap<>();
    // Kept, as several rules read the quota.
    private final Map<String, Optional<BigInteger>> numbers = new ConcurrentHashMap<>(4);

    /** Both maps go by {@link Setting#name()}. */
    public Configuration(Release release, Map<String, Setting> flags, Map<String, Setting> variables) {
        this(release, flags, variables, Map.of());
    }

    /** With the variables that {@link GoRuntime#reads}. */
    @Internal
    public Configuration(
            Release release,
            Map<String, Setting> flags,
            Map<String, Setting> variables,
            Map<String, Setting> goVariables) {
        this.goVariables = goVariables;
        this.release = release;
        this.table = FlagTable.of(release);
        this.flags = flags;
        this.variables = variables;
        flags.values().forEach(this::add);
        for (Setting variable : variables.values()) {
            // etcd reads no variable that is empty or has its flag set.
            if (!variable.isEmpty() && shadowing(variable).isEmpty()) {
                add(variable);
            }
        }
    }

    private void add(Setting setting) {
        table.setBy(setting).ifPresent(flag -> byFlag.put(flag.name(), setting));
        if (setting.source() != Setting.Source.OPERATOR) {
            written.add(setting);
        }
    }

    public Release release() {
        return release;
    }

    public FlagTable table() {
        return table;
    }

    /** The user's arguments and variables that count, whether or not there is such a flag. */
    public List<Setting> written() {
        return Collections.unmodifiableList(written);
    }

    /** Whether the user sets any of these flags. */
    boolean isAnyWritten(List<String> names) {
        for (String name : names) {
            Setting setting = byFlag.get(name);
            if (setting != null && setting.source() != Setting.Source.OPERATOR) {
                return true;
            }
        }
        return false;
    }

    public Collection<Setting> variables() {
        return variables.values();
    }

    Optional<Setting> goVariable(String name) {
        return Optional.ofNullable(goVariables.get(name)).filter(setting -> setting.isLiteral() && !setting.isEmpty());
    }

    /** The flags that have an effect, with one of them set to another value. */
    Configuration with(String flag, String text) {
        Map<String, Setting> changed = new HashMap<>();
        byFlag.forEach((name, setting) -> changed.put(
                name,
                new Setting(
                        setting.isVariable() ? Setting.Source.ARGUMENT : setting.source(),
                        setting.index(),
                        name,
                        setting.text(),
                        setting.isLiteral())));
        changed.put(flag, new Setting(Setting.Source.ARGUMENT, 0, flag, text, true));
        return new Configuration(release, changed, Map.of());
    }

    /** The flag that is set although the variable for it is too. */
    public Optional<Setting> shadowing(Setting variable) {
        return table.setBy(variable).map(flag -> flags.get(flag.name()));
    }

    /** Where a flag of this release gets its value; empty when it has its default. */
    public Optional<Setting> setting(String flag) {
        return Optional.ofNullable(byFlag.get(flag));
    }

    public boolean has(String flag) {
        return byFlag.containsKey(flag);
    }

    public Optional<String> text(String flag, String byDefault) {
        Setting setting = setting(flag).orElse(null);
        if (setting == null) {
            return Optional.of(byDefault);
        }
        return setting.isLiteral() && !setting.isEmpty() ? Optional.of(setting.text()) : Optional.empty();
    }

    public Optional<BigInteger> number(String flag, long byDefault) {
        if (!has(flag)) {
            return Optional.of(BigInteger.valueOf(byDefault));
        }
        return numbers.computeIfAbsent(flag, this::parseNumber);
    }

    private Optional<BigInteger> parseNumber(String flag) {
        boolean signed =
                table.named(flag).filter(known -> known.type() == FlagType.INT).isPresent();
        return text(flag, "").flatMap(text -> signed ? GoValues.parseInt(text) : GoValues.parseUint(text, Long.SIZE));
    }

    /** Whether a boolean flag is certainly set, and to this value. */
    public boolean isSetTo(String flag, boolean value) {
        return setting(flag)
                .flatMap(setting -> setting.isEmpty() ? Optional.of(true) : GoValues.parseBool(setting.text()))
                .equals(Optional.of(value));
    }

    /** For a boolean flag that is off by default. */
    public boolean mayBeOn(String flag) {
        return has(flag) && !isSetTo(flag, false);
    }

    /** The spelling of a flag that is set: its name, or while both exist, that with {@code experimental-} before it. */
    String spellingOf(String flag) {
        return has(Flag.EXPERIMENTAL + flag) ? Flag.EXPERIMENTAL + flag : flag;
    }

    /** An objection to where a flag is set; empty when it has its default. */
    Optional<Objection> objection(String flag, String problem, String fix, String... alsoReads) {
        return setting(flag).map(setting -> Objection.toCombination(setting, problem, fix, alsoReads));
    }

    /** The content of each named flag's setting, or an empty list for a default. */
    public List<List<Object>> contentOf(List<String> names) {
        return names.stream()
                .map(name -> setting(name).map(Setting::content).orElse(List.of()))
                .toList();
    }
}
