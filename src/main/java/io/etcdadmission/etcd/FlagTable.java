package io.etcdadmission.etcd;

import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** The flags of one release, from {@code flags.tsv}. Where two rows for a flag cover the release, the later wins. */
public final class FlagTable {
    private static final List<Flag> ROWS =
            DataFile.rows("flags.tsv").stream().map(FlagTable::flag).toList();
    private static final Map<String, Flag> IN_ANY_RELEASE =
            ROWS.stream().collect(Collectors.toMap(Flag::name, flag -> flag, (earlier, later) -> later));
    // Bounded, as only known releases are keys.
    private static final Map<Release, FlagTable> BY_RELEASE = new ConcurrentHashMap<>();

    private final Map<String, Flag> byName = new LinkedHashMap<>();
    private final Map<String, Flag> byVariable = new HashMap<>();

    private FlagTable(Release release) {
        for (Flag flag : ROWS) {
            if (flag.isIn(release)) {
                byName.put(flag.name(), flag);
                byVariable.put(Flag.variableOf(flag.name()), flag);
            }
        }
    }

    /** Returns the table of a release. An unknown release gets the table of the nearest known one. */
    public static FlagTable of(Release release) {
        return BY_RELEASE.computeIfAbsent(release.nearestKnown(), FlagTable::new);
    }

    /** Every flag of every release. */
    public static List<Flag> rows() {
        return ROWS;
    }

    /** The flag as the last release that has it defines it. */
    public static Optional<Flag> inAnyRelease(String name) {
        return Optional.ofNullable(IN_ANY_RELEASE.get(name));
    }

    public Optional<Flag> named(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    /** The flag that an argument or a variable sets. */
    public Optional<Flag> setBy(Setting setting) {
        return Optional.ofNullable((setting.isVariable() ? byVariable : byName).get(setting.name()));
    }

    public Collection<Flag> flags() {
        return Collections.unmodifiableCollection(byName.values());
    }

    private static Flag flag(String[] row) {
        return new Flag(
                row[0],
                FlagType.valueOf(row[1].toUpperCase(Locale.ROOT).replace('-', '_')),
                words(row[2]).stream()
                        .map(release -> Release.parse(release.replace("+", "")))
                        .toList(),
                words(row[3]),
                String.join(" ", words(row[4])));
    }

    private static List<String> words(String cell) {
        return cell.equals("-") ? List.of() : List.of(cell.split(" ", -1));
    }
}
