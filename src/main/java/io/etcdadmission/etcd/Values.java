package io.etcdadmission.etcd;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Whether etcd accepts one value, taken alone. */
record Values(Configuration configuration, Setting setting, Flag flag) {
    private static final Set<String> CHOSEN_WHILE_PARSING =
            Set.of("initial-cluster-state", "discovery-fallback", "proxy", "v2-deprecation");

    private static final Set<String> NEVER_EMPTY = Set.of(CipherSuites.FLAG, LogSettings.OUTPUTS, "logger");

    private static final Pattern HELMS_LARGE_NUMBER = Pattern.compile("\\d(?:\\.\\d++)?e\\+\\d\\d");

    Optional<ConfigError> check() {
        Release release = configuration.release();
        if (setting.text().isEmpty() && refusesEmptyValue()) {
            return Optional.of(ConfigError.toCombination(
                    setting, "has an empty value, which etcd refuses", "give it a value, or remove it"));
        }
        return switch (flag.type()) {
            case STRING, IGNORED -> Optional.empty();
            case BOOL -> scalar("true or false", "use one of those");
            case INT -> scalar("a whole number", "write it in digits, below 2^63");
            case UINT -> scalar("a whole number from 0", "write it in digits, below 2^64");
            case UINT32 -> scalar("a whole number from 0", "write it in digits, below 2^32");
            case MILLISECONDS -> scalar("a whole number of milliseconds", "write it in digits");
            case SECONDS -> scalar("a whole number of seconds", "write it in digits");
            case DURATION -> scalar("a duration", "write a number with ms, s, m or h, such as 10s");
            case POSITIVE_DURATION -> scalar("a duration above 0", "write one such as 1m");
            case RETENTION, SIGNED_RETENTION ->
                scalar(
                        "a whole number or a duration",
                        Compaction.countsRevisions(configuration)
                                ? "write a period such as 24h, and set auto-compaction-mode to periodic, or write the number of revisions to keep"
                                : "write a period such as 30m or 24h");
            case CHOICE, ANY_CASE_CHOICE, CHOICES -> ifAnyText(this::choice);
            case FEATURE_GATES -> FeatureGates.check(setting, flag);
            case CIPHERS -> ifAnyText(() -> CipherSuites.checkNames(setting, release));
            case AUTH_TOKEN -> AuthToken.check(setting);
            case URLS, LISTEN_URLS, ADVERTISED_URLS -> ifAnyText(() -> Url.checkAll(setting, flag.type(), release));
            case ORIGINS ->
                setting.text().equals("*")
                        ? Optional.empty()
                        : ifAnyText(() -> Url.checkAll(setting, flag.type(), release));
        };
    }

    private boolean refusesEmptyValue() {
        return CHOSEN_WHILE_PARSING.contains(flag.name())
                || NEVER_EMPTY.contains(flag.name())
                || flag.type() == FlagType.ORIGINS
                || (flag.name().equals("log-level") && configuration.release().isBefore(3, 5, 0));
    }

    /** Checks only what etcd checks while parsing its command line. etcd checks the rest later, on the last value. */
    Optional<ConfigError> checkSyntax() {
        return switch (flag.type()) {
            case BOOL, INT, UINT, UINT32, MILLISECONDS, SECONDS, DURATION -> check();
            case POSITIVE_DURATION -> GoValues.parseDuration(setting.text()).isEmpty() ? check() : Optional.empty();
            case CHOICE, CHOICES -> CHOSEN_WHILE_PARSING.contains(flag.name()) ? check() : Optional.empty();
            case ORIGINS -> check();
            case URLS, LISTEN_URLS, ADVERTISED_URLS ->
                ifAnyText(() -> Url.checkAll(setting, FlagType.URLS, configuration.release()));
            default -> Optional.empty();
        };
    }

    /** Some flags of these types take an empty value for their default. */
    private Optional<ConfigError> ifAnyText(Supplier<Optional<ConfigError>> check) {
        return setting.text().isEmpty() ? Optional.empty() : check.get();
    }

    private Optional<ConfigError> scalar(String expected, String fix) {
        return parses(setting.text())
                ? Optional.empty()
                : Optional.of(ConfigError.toValue(setting, "takes " + expected, setting.text(), respelled(fix)));
    }

    private Optional<ConfigError> choice() {
        if (parses(setting.text())) {
            return Optional.empty();
        }
        boolean single = flag.choices().size() == 1;
        String expected = (single ? "takes only " : "takes one of ") + String.join(", ", flag.choices());
        Advice advice = RemovedFlag.named(flag.name() + "=" + setting.text())
                .flatMap(any -> RemovedFlag.adviceOn(setting))
                .orElseGet(() -> respelled(single ? "use that, or remove it" : "use one of those"));
        return Optional.of(ConfigError.toChoice(setting, expected, setting.text(), advice));
    }

    private Advice respelled(String otherwise) {
        if (setting.text().contains(" #")) {
            return Advice.of("move the comment to a line of its own");
        }
        if (setting.text().contains(" --")) {
            return Advice.of("give each flag an entry of its own");
        }
        return ValueSuggestions.of(flag, setting.text(), Compaction.countsRevisions(configuration))
                .filter(candidate -> !setting.isImplied() && parses(candidate))
                .findFirst()
                .map(this::adviceToWrite)
                .or(this::adviceOnMillions)
                .orElseGet(() -> Advice.of(otherwise));
    }

    private Optional<Advice> adviceOnMillions() {
        return ValueSuggestions.millions(setting.text())
                .filter(count ->
                        Set.of(FlagType.INT, FlagType.UINT, FlagType.UINT32).contains(flag.type()) && parses(count))
                .map(count -> Advice.guess(
                        "write it in digits, such as " + count + " if you mean millions",
                        Change.value(setting, count)));
    }

    /** Advises writing the value that was meant, unless etcd would refuse that too beside the other flags. */
    private Advice adviceToWrite(String meant) {
        Configuration corrected = configuration.with(flag.name(), meant);
        Change change = Change.value(setting, meant);
        Timing.Partner partner = Timing.partnerFor(flag.name(), corrected).orElse(null);
        if (partner != null) {
            return Advice.guess("write " + meant + ", and " + partner, change, partner.change(configuration, setting));
        }
        List<String> known = Startup.conflicts(configuration).stream()
                .map(ConfigError::problem)
                .toList();
        return Startup.conflicts(corrected).stream()
                .filter(conflict -> !known.contains(conflict.problem()))
                .findFirst()
                .map(conflict -> Advice.toRemove(
                        setting,
                        Advice.Safety.GUESS,
                        ", since " + meant + " would be refused too, as "
                                + conflict.setting().name() + " " + conflict.problem()))
                .orElseGet(() -> Advice.safeIf(
                        ValueSuggestions.isPlain(flag, setting.text(), meant),
                        "write " + meant
                                + (HELMS_LARGE_NUMBER.matcher(setting.text()).matches()
                                        ? ", in quotes if it is a value for Helm"
                                        : ""),
                        change));
    }

    private boolean parses(String text) {
        return switch (flag.type()) {
            case BOOL -> GoValues.parseBool(text).isPresent();
            case INT -> GoValues.parseInt(text).isPresent();
            case UINT, MILLISECONDS, SECONDS ->
                GoValues.parseUint(text, Long.SIZE).isPresent();
            case UINT32 -> GoValues.parseUint(text, Integer.SIZE).isPresent();
            case DURATION -> GoValues.parseDuration(text).isPresent();
            case POSITIVE_DURATION ->
                GoValues.parseDuration(text).filter(span -> span.toNanos() > 0).isPresent();
            case RETENTION, SIGNED_RETENTION ->
                GoValues.parseDuration(text).isPresent()
                        || GoValues.parseDecimal(text)
                                .filter(count -> count.signum() >= 0 || flag.type() == FlagType.SIGNED_RETENTION)
                                .isPresent();
            case CHOICE -> flag.choices().contains(text);
            case ANY_CASE_CHOICE -> flag.choices().contains(text.toLowerCase(Locale.ROOT));
            case CHOICES -> GoValues.entries(text).allMatch(flag.choices()::contains);
            default -> throw new IllegalArgumentException(flag.type() + " is no scalar");
        };
    }
}
