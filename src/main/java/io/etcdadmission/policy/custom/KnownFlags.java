package io.etcdadmission.policy.custom;

import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.FlagTable;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.etcd.plan.Image;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.policy.PlannedWrite;
import io.etcdadmission.policy.custom.Guard.Need;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The map {@code etcd.flags}, and what is not known about it. Each doubt can follow "as". */
final class KnownFlags {

    private static final String MAY_GET_MORE = "etcd may get flags that this document does not show";
    private static final String FILLED_IN_LATER = "a flag's value is filled in only when the pod starts";
    private static final String DEPENDS_ON_RELEASE =
            "the release is not known, and it decides which settings etcd reads";

    /** The flags that are certainly set. A value that is in doubt is only a placeholder. */
    final Map<String, String> values = new HashMap<>();

    private final Map<String, String> doubtsOnPresence = new HashMap<>();
    private final Map<String, String> doubtsOnValue = new HashMap<>();
    private final Optional<String> doubtOnOthers;

    private KnownFlags(Optional<String> doubtOnOthers) {
        this.doubtOnOthers = doubtOnOthers;
    }

    static KnownFlags none(String reason) {
        return new KnownFlags(Optional.of(reason));
    }

    static KnownFlags of(PlannedWrite write, Predicate<String> isWanted) {
        Invocation invocation = write.plan().invocation();
        if (!invocation.doubt().isEmpty()) {
            return none(invocation.doubt());
        }
        Configuration likeliest = write.configuration();
        KnownFlags flags = new KnownFlags(likeliest.isComplete() ? Optional.empty() : Optional.of(MAY_GET_MORE));
        Map<String, Setting> settings = byName(settingsOf(invocation, likeliest), isWanted);
        settings.forEach(flags::add);
        settings.forEach((name, setting) -> {
            if (invocation.mayBeReplaced(setting)) {
                flags.doubtsOnValue.putIfAbsent(name, FILLED_IN_LATER);
            }
        });
        for (Release release : possibleReleases(write)) {
            Configuration possible = invocation.on(release);
            if (!release.equals(likeliest.release())) {
                flags.doubtDifferences(settings, byName(settingsOf(invocation, possible), isWanted));
            }
            if (!release.isKnown()) {
                flags.doubtNewVariables(possible, isWanted);
            }
        }
        return flags;
    }

    /** Those that the release does not know come last. A newer release may know them. */
    static Stream<Setting> settingsOf(Invocation invocation, Configuration configuration) {
        return Stream.concat(
                Stream.concat(configuration.effective().stream(), invocation.configFile().stream()),
                configuration.written().stream().filter(setting -> !setting.isVariable()));
    }

    private static Map<String, Setting> byName(Stream<Setting> settings, Predicate<String> isWanted) {
        Map<String, Setting> byName = new HashMap<>();
        settings.filter(setting -> isWanted.test(setting.flagName()))
                .forEach(setting -> byName.putIfAbsent(setting.flagName(), setting));
        return byName;
    }

    private static List<Release> possibleReleases(PlannedWrite write) {
        List<Release> candidates = write.plan().image().candidates();
        return write.release().map(List::of).orElse(candidates.isEmpty() ? Image.RECENT : candidates);
    }

    private void add(String name, Setting setting) {
        values.put(name, setting.isEmpty() && !setting.isBlanked() ? "true" : setting.text());
        if (!setting.isLiteral()) {
            doubtsOnValue.put(name, FILLED_IN_LATER);
        } else if (!setting.isFromUser()) {
            // A setting out of sight may replace the launcher's own.
            doubtOnOthers.ifPresent(doubt -> doubtsOnValue.put(name, doubt));
        }
    }

    private void doubtDifferences(Map<String, Setting> one, Map<String, Setting> other) {
        Stream.concat(one.keySet().stream(), other.keySet().stream()).forEach(name -> {
            if (!one.containsKey(name) || !other.containsKey(name)) {
                values.remove(name);
                doubtsOnPresence.put(name, DEPENDS_ON_RELEASE);
            }
        });
    }

    /** A release that is newer than the flag table may read a variable that no earlier one did. */
    private void doubtNewVariables(Configuration configuration, Predicate<String> isWanted) {
        configuration.written().stream()
                .map(Setting::flagName)
                .filter(name -> isWanted.test(name)
                        && !values.containsKey(name)
                        && FlagTable.inAnyRelease(name).isEmpty())
                .forEach(name -> doubtsOnPresence.put(name, DEPENDS_ON_RELEASE));
    }

    Optional<String> doubtOn(String name, Need need) {
        if (!values.containsKey(name)) {
            return doubtOnOthers.or(() -> Optional.ofNullable(doubtsOnPresence.get(name)));
        }
        return need == Need.PRESENCE ? Optional.empty() : Optional.ofNullable(doubtsOnValue.get(name));
    }

    Optional<String> doubtOnAll(Need need) {
        Optional<String> onNames = doubtOnOthers.or(() -> anyOf(doubtsOnPresence));
        return switch (need) {
            case PRESENCE -> Optional.empty();
            case NAMES -> onNames;
            case VALUE -> onNames.or(() -> anyOf(doubtsOnValue));
        };
    }

    private static Optional<String> anyOf(Map<String, String> doubts) {
        return doubts.values().stream().findFirst();
    }
}
