package io.etcdadmission.forms.distribution;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Related;
import io.etcdadmission.document.Sops;
import io.etcdadmission.etcd.ConfigEntry;
import io.etcdadmission.etcd.ConfigEntry.ValueType;
import io.etcdadmission.etcd.Flag;
import io.etcdadmission.etcd.FlagTable;
import io.etcdadmission.etcd.Listeners;
import io.etcdadmission.etcd.Url;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.etcd.plan.Probe;
import io.etcdadmission.forms.shared.Arguments;
import io.etcdadmission.forms.shared.Placeholders;
import io.etcdadmission.policy.Kind;
import io.etcdadmission.policy.Surroundings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Makes the plan of a {@code config.yaml} of k3s or RKE2. Both write each {@code etcd-arg} into etcd's configuration
 * file, with a type that they guess from its text.
 */
final class K3sForm extends DistributionForm {
    static final K3sForm FORM = new K3sForm();

    private static final String LAUNCHER = "k3s or RKE2";
    private static final String ARGUMENTS = "etcd-arg";
    private static final String VARIABLES = "etcd-extra-env";
    private static final String IMAGE = "etcd-image";
    private static final String MAIN_FILE = "config.yaml";
    private static final String DROP_INS = MAIN_FILE + ".d";
    private static final List<String> ONLY_OF_RKE2 =
            List.of(IMAGE, VARIABLES, "cni", "profile", "control-plane-resource-requests");
    private static final Pattern INTEGER = Pattern.compile("[+-]?\\d{1,18}");

    private K3sForm() {
        super(Kind.ofFile("K3sConfig"));
    }

    @Override
    public boolean describesEtcd(JsonNode json) {
        return Stream.of(ARGUMENTS, ARGUMENTS + "+", VARIABLES, IMAGE).anyMatch(json::has);
    }

    @Override
    public void gather(JsonNode json, Surroundings surroundings) {
        filesOf(surroundings);
    }

    /** The fields of the files that are read in turn: the main one, and then its drop-ins by name. */
    private static List<FieldPath> filesOf(Surroundings around) {
        Function<String, Stream<String>> inFolder =
                folder -> around.filesIn(folder).stream().filter(path -> path.matches("(?i).*\\.ya?ml"));
        Function<Stream<String>, List<FieldPath>> found =
                paths -> paths.filter(path -> around.document(path).isPresent())
                        .map(Related.FILES::key)
                        .toList();
        List<FieldPath> siblings = around.mayBeIn(DROP_INS)
                ? found.apply(Stream.concat(Stream.of("../" + MAIN_FILE), inFolder.apply("../" + DROP_INS)))
                : List.of();
        return !siblings.isEmpty()
                ? siblings
                : Stream.concat(
                                Stream.of(FieldPath.ROOT),
                                around.mayBeNamed(List.of(MAIN_FILE))
                                        ? found.apply(inFolder.apply(DROP_INS)).stream()
                                        : Stream.empty())
                        .toList();
    }

    /** RKE2 runs etcd in a static Pod, whose probes ask for the metrics on loopback. k3s has none. */
    static List<Probe> probes(boolean isRke2) {
        return List.of(Probe.ofLauncher(
                Probe.METRICS_ON_LOOPBACK, isRke2 ? "" : "only RKE2 has that probe, and this may be k3s"));
    }

    /** The settings that a list of {@code etcd-arg} entries makes. */
    static Invocation.Builder settingsOf(FieldPath list, List<Arguments.Entry> arguments) {
        String node = "https://" + Url.POD_ADDRESS;
        Invocation.Builder settings = withOwnFlags(
                LAUNCHER, list, "https://127.0.0.1:2379," + node + ":2379", "https://127.0.0.1:2380," + node + ":2380");
        settings.ownFlag("heartbeat-interval", "500");
        settings.ownFlag("election-timeout", "5000");
        addOwnChecks(settings);
        settings.ownFlag("logger", "zap");
        settings.ownFlag(Listeners.METRICS, Probe.METRICS_ON_LOOPBACK.shown());
        settings.ownFlag("log-outputs", "stderr");
        // Of two entries for one key, only the last is written.
        Map<String, ConfigEntry> entries = new LinkedHashMap<>();
        for (Arguments.Entry entry : arguments) {
            String[] sides = entry.text().split("=", 2);
            Placeholders.note(entry.text(), settings);
            if (Sops.isCiphertext(entry.text())) {
                settings.mayGetMore();
            } else if (sides.length == 2) {
                String key = StringUtils.stripStart(sides[0], "-");
                // A dot does not lead into a section here, so such a key is one that etcd does not have.
                entries.put(key, guess(key.replace('.', '/'), sides[1], entry.field()));
            } else {
                settings.ignore(new Invocation.Malformed(
                        entry.field(),
                        LAUNCHER + " drops an entry that has no equals sign",
                        "write it as name=value",
                        List.of(entry.text())));
            }
        }
        entries.values().forEach(settings::add);
        return settings;
    }

    @Override
    public Plan plan(ClusterDocument document) {
        List<FieldPath> files = filesOf(Surroundings.keptIn(document));
        Invocation.Builder settings =
                settingsOf(FieldPath.ROOT.field(ARGUMENTS), entriesOf(document, files, ARGUMENTS));
        entriesOf(document, files, VARIABLES).stream()
                .filter(entry -> entry.text().startsWith(Flag.VARIABLE_PREFIX)
                        && FlagTable.inAnyRelease(Flag.nameOf(StringUtils.substringBefore(entry.text(), '=')))
                                .isPresent())
                .forEach(entry -> settings.ignore(new Invocation.Malformed(
                        entry.field(),
                        "etcd ignores this variable, because RKE2 gives it a configuration file",
                        "set it under etcd-arg instead",
                        List.of(entry.text()))));
        FieldPath image = files.stream()
                .map(file -> file.field(IMAGE))
                .filter(field -> !document.text(field).isEmpty())
                .reduce((earlier, later) -> later)
                .orElse(FieldPath.ROOT.field(IMAGE));
        return Plan.ofOneMember(imageAt(image, document), settings.build())
                .withProbes(probes(
                        files.stream().anyMatch(file -> ONLY_OF_RKE2.stream().anyMatch(document.written(file)::has))));
    }

    /** A key takes one value or a list. It replaces that of earlier files, unless it ends in a plus sign. */
    private static List<Arguments.Entry> entriesOf(ClusterDocument document, List<FieldPath> files, String key) {
        List<Arguments.Entry> entries = new ArrayList<>();
        for (FieldPath file : files) {
            if (document.written(file).has(key)) {
                entries.clear();
            }
            for (FieldPath field : List.of(file.field(key), file.field(key + "+"))) {
                entries.addAll(
                        document.written(field).isTextual()
                                ? List.of(new Arguments.Entry(field, document.text(field)))
                                : Arguments.Entry.allIn(field, document.written(field)));
            }
        }
        return entries;
    }

    private static ConfigEntry guess(String key, String value, FieldPath field) {
        if (value.isEmpty() || Placeholders.areIn(value)) {
            return new ConfigEntry(key, ValueType.UNKNOWN, value, true, field);
        }
        if (INTEGER.matcher(value).matches()) {
            return new ConfigEntry(key, ValueType.INTEGER, Long.toString(Long.parseLong(value)), true, field);
        }
        if (value.startsWith("[") && value.endsWith("]")) {
            String entries = Stream.of(StringUtils.split(value.substring(1, value.length() - 1), ','))
                    .map(entry -> StringUtils.strip(entry, " \"'"))
                    .collect(joining(","));
            return new ConfigEntry(key, ValueType.LIST, entries, true, field);
        }
        String lower = value.toLowerCase(Locale.ROOT);
        return lower.equals("true") || lower.equals("false")
                ? new ConfigEntry(key, ValueType.BOOLEAN, lower, true, field)
                : new ConfigEntry(key, ValueType.STRING, value, true, field);
    }
}
