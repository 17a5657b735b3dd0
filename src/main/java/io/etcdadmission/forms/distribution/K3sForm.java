package io.etcdadmission.forms.distribution;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Sops;
import io.etcdadmission.etcd.ConfigEntry;
import io.etcdadmission.etcd.ConfigEntry.ValueType;
import io.etcdadmission.etcd.Flag;
import io.etcdadmission.etcd.FlagTable;
import io.etcdadmission.etcd.Url;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.forms.shared.Arguments;
import io.etcdadmission.forms.shared.Placeholders;
import io.etcdadmission.policy.Kind;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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
    private static final FieldPath ARGUMENTS = FieldPath.ROOT.field("etcd-arg");
    private static final FieldPath MORE_ARGUMENTS = FieldPath.ROOT.field("etcd-arg+");
    private static final FieldPath VARIABLES = FieldPath.ROOT.field("etcd-extra-env");
    private static final FieldPath IMAGE = FieldPath.ROOT.field("etcd-image");
    private static final Pattern INTEGER = Pattern.compile("[+-]?\\d{1,18}");

    private K3sForm() {
        super(Kind.ofFile("K3sConfig"));
    }

    @Override
    public boolean describesEtcd(JsonNode json) {
        return Stream.of(ARGUMENTS, MORE_ARGUMENTS, VARIABLES, IMAGE).anyMatch(field -> json.has(field.leaf()));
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
        Invocation.Builder settings = settingsOf(ARGUMENTS, entriesOf(document, ARGUMENTS, MORE_ARGUMENTS));
        entriesOf(document, VARIABLES).stream()
                .filter(entry -> entry.text().startsWith(Flag.VARIABLE_PREFIX)
                        && FlagTable.inAnyRelease(Flag.nameOf(StringUtils.substringBefore(entry.text(), '=')))
                                .isPresent())
                .forEach(entry -> settings.ignore(new Invocation.Malformed(
                        entry.field(),
                        "etcd ignores this variable, because RKE2 gives it a configuration file",
                        "set it under etcd-arg instead",
                        List.of(entry.text()))));
        return Plan.ofOneMember(imageAt(IMAGE, document), settings.build());
    }

    /** Each of these keys takes one value or a list. */
    private static List<Arguments.Entry> entriesOf(ClusterDocument document, FieldPath... fields) {
        return Stream.of(fields)
                .flatMap(field -> document.written(field).isTextual()
                        ? Stream.of(new Arguments.Entry(field, document.text(field)))
                        : Arguments.Entry.allIn(field, document.written(field)).stream())
                .toList();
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
