package io.etcdadmission.etcd.plan;

import static io.etcdadmission.text.UserText.quoted;

import io.etcdadmission.etcd.Advice;
import io.etcdadmission.etcd.ConfigEntry;
import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.Flag;
import io.etcdadmission.etcd.FlagTable;
import io.etcdadmission.etcd.Folders;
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
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.builder.EqualsBuilder;
import org.jspecify.annotations.Nullable;

/** The flags and variables that the first member is started with: the user's, merged with those of the launcher. */
public final class Invocation {
    /** An entry that does not reach etcd as the setting that was meant. Both texts are safe to print. */
    public record Malformed(Origin field, String problem, Advice advice, List<?> content) {
        public Malformed(Origin field, String problem, String fix, List<?> content) {
            this(field, problem, Advice.of(fix), content);
        }
    }

    private static final String CONFIG_FILE = "config-file";

    private final Builder parts;
    private final List<Setting> arguments;
    private final Map<String, Setting> flags;
    private final boolean isCustomised;
    private final Optional<Setting> configFile;
    // Cached, because a dozen rules ask for the same release.
    private final Map<Release, Configuration> byRelease = new ConcurrentHashMap<>(4);

    private Invocation(Builder parts) {
        this.parts = parts;
        arguments = List.copyOf(parts.flags.values());
        configFile = parts.configFile();
        isCustomised = !arguments.isEmpty()
                || !parts.entries.isEmpty()
                || !parts.goVariables.isEmpty()
                || parts.variables.size() > parts.ownVariables;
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
        return byRelease.computeIfAbsent(release, this::configure);
    }

    private Configuration configure(Release release) {
        Map<String, Setting> goVariables = Collections.unmodifiableMap(parts.goVariables);
        if (configFile.isPresent()) {
            // etcd discards its flags for those of the file, but it still exits on one that it does not have.
            Map<String, Setting> unknown = new LinkedHashMap<>(flags);
            unknown.keySet().removeIf(name -> FlagTable.of(release).named(name).isPresent());
            return new Configuration(
                    release,
                    unknown,
                    Map.of(),
                    goVariables,
                    Collections.unmodifiableList(parts.entries),
                    parts.hasConfigFile);
        }
        return new Configuration(
                release,
                Collections.unmodifiableMap(flags),
                Collections.unmodifiableMap(parts.variables),
                goVariables,
                Collections.unmodifiableList(parts.entries),
                parts.isComplete);
    }

    /** The user's setting that makes etcd read a file in place of its flags and variables. */
    public Optional<Setting> configFile() {
        return configFile;
    }

    /** The user's flags and variables that etcd discards for a {@link #configFile}. */
    public List<Setting> discarded() {
        return configFile.isEmpty()
                ? List.of()
                : Stream.concat(arguments.stream(), parts.variables.values().stream())
                        .filter(setting -> setting.isFromUser()
                                && !setting.flagName().equals(CONFIG_FILE)
                                && FlagTable.inAnyRelease(setting.flagName()).isPresent())
                        .toList();
    }

    /** The entries that the launcher passes over in silence. */
    public List<Malformed> ignored() {
        return Collections.unmodifiableList(parts.ignored);
    }

    public List<UnseenSettings> unseen() {
        return Stream.concat(parts.unseen.stream(), unseenFile().stream().map(file -> unseenIn(file.text())))
                .toList();
    }

    private Optional<Setting> unseenFile() {
        return configFile.filter(any -> !parts.hasConfigFile);
    }

    private static UnseenSettings unseenIn(String file) {
        return new UnseenSettings(
                "the settings in the file " + quoted(file) + " are not judged",
                "check that file, or the ConfigMap that holds it, in the same run");
    }

    /** The path of the file with settings that is out of sight, if there is one. */
    public Optional<String> settingsFile() {
        return unseenFile().map(Setting::text).or(() -> Optional.ofNullable(parts.settingsFile));
    }

    /** Why none of the user's settings can be judged. One unknown value is not enough for that. */
    public Optional<UnseenSettings> whyUnread() {
        if (unseenFile().isPresent()) {
            return configFile.map(file -> unseenIn(file.text()));
        }
        if (parts.unseen.isEmpty() || !parts.malformed.isEmpty()) {
            return Optional.empty();
        }
        List<Boolean> areKnown = Stream.concat(
                        Stream.concat(arguments.stream(), parts.variables.values().stream())
                                .filter(Setting::isFromUser)
                                .map(Setting::isLiteral),
                        parts.entries.stream()
                                .filter(entry -> entry.type() != ConfigEntry.ValueType.SECTION)
                                .map(entry -> entry.type() != ConfigEntry.ValueType.UNKNOWN))
                .toList();
        return areKnown.contains(true) || (parts.isComplete && areKnown.size() <= 1)
                ? Optional.empty()
                : Optional.of(UnseenSettings.of(unseen()));
    }

    /** Why these settings may not mean to the program what they would mean to etcd. Empty when they do. */
    public String doubt() {
        return parts.doubt;
    }

    /** Whether naming the release would end the {@link #doubt}. */
    public boolean isDoubtOfUnknown() {
        return parts.isDoubtOfUnknown;
    }

    /** Whether it is one of several ways in which a script may start etcd, depending on what cannot be known. */
    public boolean mayNeverRun() {
        return parts.mayNeverRun;
    }

    /** Whether the member has data or has been added to its cluster by then, so that it does not found one. */
    public boolean isPastBootstrap() {
        return parts.isPastBootstrap;
    }

    /** Resolves a relative path, if the folder in which etcd starts is known. */
    public Optional<String> absolute(String path) {
        return (path.startsWith("/") ? Optional.of(path) : parts.workingFolder.map(folder -> folder + "/" + path))
                .map(Folders::cleaned);
    }

    public String launcher() {
        return parts.launcher;
    }

    /** Whether an operator gives each member its identity, and reserves the flags for that. */
    public boolean isManaged() {
        return parts.isManaged;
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

    /** Whether a later argument whose text is not known may set this flag again. */
    public boolean mayBeReplaced(Setting setting) {
        return setting.source() == Source.ARGUMENT && setting.index() < parts.unknownArgument;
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

    /** The document's list of arguments. */
    public Origin listOfArguments() {
        return parts.argumentsField;
    }

    /** The document's list of variables, or {@link Origin#NONE} if the user can define none. */
    public Origin listOfVariables() {
        return parts.variablesField;
    }

    /** Whether the user's settings are the same in both. */
    public boolean isSameAs(Invocation other) {
        return arguments.equals(other.arguments)
                && parts.variables.equals(other.parts.variables)
                && parts.entries.equals(other.parts.entries);
    }

    /** Whether no rule could tell the two apart. Reflection makes sure that no part of the builder is forgotten. */
    public boolean isSameInAll(Invocation other) {
        return equals(other) || EqualsBuilder.reflectionEquals(parts, other.parts);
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
        private final List<Malformed> ignored = new ArrayList<>();
        private final List<ConfigEntry> entries = new ArrayList<>();
        private final Set<UnseenSettings> unseen = new LinkedHashSet<>();
        private @Nullable String settingsFile;
        private String doubt = "";
        private boolean isDoubtOfUnknown;
        private boolean isComplete = true;
        private boolean isManaged;
        private boolean passesDuplicates;
        private boolean hasConfigFile;
        private boolean mayNeverRun;
        private boolean isPastBootstrap;
        private Optional<String> workingFolder = Optional.empty();
        private int ownVariables;
        private int unknownArgument = -1;

        private Builder(String launcher, Origin argumentsField, Origin variablesField) {
            this.launcher = launcher;
            this.argumentsField = argumentsField;
            this.variablesField = variablesField;
        }

        public void ownFlag(String name, String value) {
            ownFlags.put(name, new Setting(Source.OPERATOR, 0, name, value, true));
        }

        /** Adds a flag of the launcher's whose value is not known. The text only stands for it. */
        public void ownUnknownFlag(String name, String text) {
            ownFlags.put(name, new Setting(Source.OPERATOR, 0, name, text, false));
        }

        /** Adds the launcher's flags for TLS with client certificates. The prefix is empty, or {@code peer-}. */
        public void ownCertificate(String prefix, String certificate, String key, String authority) {
            ownFlag(prefix + "cert-file", certificate);
            ownFlag(prefix + "key-file", key);
            ownFlag(prefix + "trusted-ca-file", authority);
            ownFlag(prefix + "client-cert-auth", "true");
        }

        /** See {@link Invocation#isManaged}. */
        public void manage() {
            isManaged = true;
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

        public void add(ConfigEntry entry) {
            entries.add(entry);
        }

        public void ignore(Malformed entry) {
            ignored.add(entry);
        }

        /** Records an argument that may turn out to be any flag, and so replace one of those before it. */
        public void mayGetAnyFlagAt(int index) {
            unknownArgument = index;
            mayGetMore();
        }

        /** Records that etcd may get settings besides these. */
        public void mayGetMore() {
            isComplete = false;
        }

        public void noteUnseen(String problem, String fix) {
            unseen.add(new UnseenSettings(problem, fix));
        }

        /** Records that the launcher starts etcd from a configuration file. */
        public void readsFile(String path) {
            settingsFile = path;
            unseen.add(unseenIn(path));
            mayGetMore();
        }

        /** Records a file of variables that is out of sight. */
        public void takesVariablesFrom(String path) {
            settingsFile = path;
        }

        /** See {@link Invocation#configFile}. */
        public Optional<Setting> configFile() {
            return Stream.of(flags.get(CONFIG_FILE), variables.get(Flag.variableOf(CONFIG_FILE)))
                    .filter(setting -> setting != null && !setting.text().isEmpty() && !isManaged)
                    .findFirst();
        }

        /** Records that the entries of the {@link #configFile} follow. Nothing else that etcd gets matters then. */
        public void seeConfigFile() {
            hasConfigFile = true;
            unseen.clear();
        }

        public void mayNeverRun() {
            mayNeverRun = true;
        }

        public void isPastBootstrap() {
            isPastBootstrap = true;
        }

        public void startIn(Optional<String> folder) {
            workingFolder = folder;
        }

        public void doubt(String reason) {
            doubt = reason;
            isDoubtOfUnknown = false;
        }

        public void doubtUntilReleaseIsNamed(String reason) {
            doubt = reason;
            isDoubtOfUnknown = true;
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
