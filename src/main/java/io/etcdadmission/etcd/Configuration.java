package io.etcdadmission.etcd;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
    private final List<ConfigEntry> entries;
    private final boolean isComplete;
    private final List<Setting> written = new ArrayList<>();
    private final Map<String, Setting> byFlag = new LinkedHashMap<>();
    // Cached, as several rules read the quota, the listeners and the errors.
    private final Map<String, Optional<BigInteger>> numbers = new ConcurrentHashMap<>(4);

    private final Map<String, List<Url>> urls = new ConcurrentHashMap<>(8);
    private volatile @Nullable List<ConfigError> errors;

    /**
     * Creates a configuration.
     *
     * @param goVariables see {@link GoRuntime#reads}
     * @param entries those of a configuration file, which replace the flags that they stand for
     * @param isComplete false when etcd may get further settings, so that no flag is known to have its default
     */
    public Configuration(
            Release release,
            Map<String, Setting> flags,
            Map<String, Setting> variables,
            Map<String, Setting> goVariables,
            List<ConfigEntry> entries,
            boolean isComplete) {
        this.entries = entries;
        this.isComplete = isComplete;
        this.goVariables = goVariables;
        this.release = release;
        this.table = FlagTable.of(release);
        this.flags = flags;
        this.variables = variables;
        flags.values().forEach(this::add);
        entries.forEach(entry -> ConfigKeys.of(release).settingOf(entry).ifPresent(this::add));
        for (Setting variable : variables.values()) {
            // etcd reads no variable that is empty or has its flag set.
            if (!variable.isEmpty() && shadowing(variable).isEmpty()) {
                add(variable);
            }
        }
    }

    private void add(Setting setting) {
        table.setBy(setting).ifPresent(flag -> byFlag.put(flag.name(), setting));
        if (setting.isFromUser()) {
            written.add(setting);
        }
    }

    public Release release() {
        return release;
    }

    public FlagTable table() {
        return table;
    }

    /** The user's arguments and variables that are not overridden or ignored as empty, including unknown ones. */
    public List<Setting> written() {
        return Collections.unmodifiableList(written);
    }

    /** Whether the user sets any of these flags. */
    boolean isAnyWritten(List<String> names) {
        for (String name : names) {
            Setting setting = byFlag.get(name);
            if (setting != null && setting.isFromUser()) {
                return true;
            }
        }
        return false;
    }

    /** Whether every setting that etcd gets is in sight. */
    public boolean isComplete() {
        return isComplete;
    }

    List<ConfigEntry> entries() {
        return entries;
    }

    /** The settings that take effect, including the launcher's own. */
    public Collection<Setting> effective() {
        return byFlag.values();
    }

    public Collection<Setting> variables() {
        return variables.values();
    }

    Optional<Setting> goVariable(String name) {
        return Optional.ofNullable(goVariables.get(name)).filter(setting -> setting.isLiteral() && !setting.isEmpty());
    }

    /** Returns a copy with only the settings that take effect, and with one flag set to another value. */
    Configuration with(String flag, String text) {
        Map<String, Setting> changed = new HashMap<>();
        byFlag.forEach((name, setting) -> changed.put(
                name,
                new Setting(
                        setting.isFromUser() ? Setting.Source.ARGUMENT : Setting.Source.OPERATOR,
                        setting.index(),
                        name,
                        setting.text(),
                        setting.isLiteral())));
        changed.put(flag, new Setting(Setting.Source.ARGUMENT, 0, flag, text, true));
        return new Configuration(release, changed, Map.of(), Map.of(), List.of(), isComplete);
    }

    /** Returns the flag that sets the same thing as this variable, if that flag is set too. */
    public Optional<Setting> shadowing(Setting variable) {
        return table.setBy(variable).map(flag -> flags.get(flag.name()));
    }

    /** Where a flag of this release gets its value; empty when it has its default. */
    public Optional<Setting> setting(String flag) {
        return Optional.ofNullable(byFlag.get(flag));
    }

    /** Whether the flag is set. etcd takes an empty string for one that is not. */
    public boolean has(String flag) {
        Setting setting = byFlag.get(flag);
        return setting != null
                && !(setting.isBlanked()
                        && table.named(flag)
                                .filter(known -> known.type() == FlagType.STRING)
                                .isPresent());
    }

    public Optional<String> text(String flag, String byDefault) {
        Setting setting = setting(flag).orElse(null);
        if (setting == null) {
            return isComplete ? Optional.of(byDefault) : Optional.empty();
        }
        return setting.isLiteral() && !setting.isEmpty() ? Optional.of(setting.text()) : Optional.empty();
    }

    public Optional<BigInteger> number(String flag, long byDefault) {
        if (!has(flag)) {
            return isComplete ? Optional.of(BigInteger.valueOf(byDefault)) : Optional.empty();
        }
        return numbers.computeIfAbsent(flag, this::parseNumber);
    }

    private Optional<BigInteger> parseNumber(String flag) {
        boolean signed =
                table.named(flag).filter(known -> known.type() == FlagType.INT).isPresent();
        return text(flag, "").flatMap(text -> signed ? GoValues.parseInt(text) : GoValues.parseUint(text, Long.SIZE));
    }

    /** The well-formed URLs of a list that is the value of one of the flags. */
    Stream<Url> urlsIn(String list) {
        return urls.computeIfAbsent(list, text -> Url.parseAll(text).toList()).stream();
    }

    /** What etcd refuses among these values. The search runs only the first time. */
    List<ConfigError> errors(BiConsumer<Configuration, Consumer<ConfigError>> search) {
        List<ConfigError> found = errors;
        if (found == null) {
            found = new ArrayList<>();
            search.accept(this, found::add);
            errors = found;
        }
        return found;
    }

    /** Whether a boolean flag is certainly set, and to this value. */
    public boolean isSetTo(String flag, boolean value) {
        return setting(flag)
                .flatMap(setting -> setting.isEmpty() ? Optional.of(true) : GoValues.parseBool(setting.text()))
                .equals(Optional.of(value));
    }

    /** Whether a boolean flag that is off by default may be on. */
    public boolean mayBeOn(String flag) {
        return has(flag) ? !isSetTo(flag, false) : !isComplete;
    }

    /** Returns the flag's name with {@code experimental-} before it if that spelling is set, or else the plain name. */
    String spellingOf(String flag) {
        return has(Flag.EXPERIMENTAL + flag) ? Flag.EXPERIMENTAL + flag : flag;
    }

    /** An error in the setting that gives a flag its value; empty when the flag has its default. */
    Optional<ConfigError> error(String flag, String problem, String fix, String... alsoReads) {
        return error(flag, problem, setting -> Advice.of(fix), alsoReads);
    }

    Optional<ConfigError> error(String flag, String problem, Function<Setting, Advice> advice, String... alsoReads) {
        return setting(flag)
                .map(setting -> ConfigError.toCombination(setting, problem, advice.apply(setting), alsoReads));
    }

    /** The content of each named flag's setting, or an empty list for a default. */
    public List<List<Object>> contentOf(List<String> names) {
        return names.stream()
                .map(name -> setting(name).map(Setting::content).orElse(List.of()))
                .toList();
    }
}
