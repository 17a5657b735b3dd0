package io.etcdadmission.forms.configfile;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Related;
import io.etcdadmission.etcd.ConfigKeys;
import io.etcdadmission.etcd.FlagTable;
import io.etcdadmission.etcd.Origin;
import io.etcdadmission.etcd.plan.Image;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.forms.shared.ClusterRules;
import io.etcdadmission.forms.shared.ConfigFileEntries;
import io.etcdadmission.forms.shared.FileForm;
import io.etcdadmission.policy.Kind;
import io.etcdadmission.policy.RuleSet;
import io.etcdadmission.policy.rules.SharedRules;
import io.etcdadmission.policy.rules.etcd.FlagRules;
import io.etcdadmission.policy.rules.etcd.PeerRules;
import io.etcdadmission.text.Spelling;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Makes the plan of the file that etcd reads with {@code --config-file}. */
public final class ConfigFileForm extends FileForm {
    static final String NAME = "config-file";
    public static final ConfigFileForm FORM = new ConfigFileForm();

    /** The keys with a dash that other programs' files have too. */
    private static final Set<String> COMMON = Set.of(
            "data-dir",
            "log-level",
            "log-format",
            "log-output",
            "log-outputs",
            "enable-pprof",
            "auth-token",
            "cipher-suites",
            "tls-min-version",
            "tls-max-version",
            "max-concurrent-streams",
            "feature-gates",
            "bcrypt-cost",
            "socket-options");

    // A class of its own, so that the flag table is not loaded along with the forms.
    private static final class Keys {
        static final Set<String> ALL = ConfigKeys.atTheTop();
    }

    private ConfigFileForm() {
        super(NAME, Kind.ofFile("EtcdConfig"));
    }

    @Override
    public void configure(RuleSet rules) {
        super.configure(rules);
        rules.remove(SharedRules.FOR_IMAGES);
        rules.add(ClusterRules.MEMBERS_DISAGREE, PeerRules.PEERS_CHANGE);
        // Neither this file nor one of variables holds flags.
        rules.remove(List.of(FlagRules.FLAG_SYNTAX, FlagRules.FLAG_UNKNOWN));
    }

    @Override
    public boolean describesEtcd(JsonNode json) {
        return describesEtcd(json, "");
    }

    /** The file states no kind, so most of its keys must be etcd's, and one of them or its name must be telling. */
    @Override
    public boolean describesEtcd(JsonNode json, String file) {
        boolean isNamedSo = namesEtcd(file);
        List<String> keys = json.propertyStream().map(Map.Entry::getKey).toList();
        // TiDB's programs embed etcd, and keep many of its keys beside this one of their own.
        return !json.has("peer-urls")
                && keys.stream()
                        .anyMatch(key ->
                                key.contains("-") && Keys.ALL.contains(key) && (isNamedSo || !COMMON.contains(key)))
                && 2 * keys.stream().filter(ConfigFileForm::isMeantForEtcd).count() >= keys.size();
    }

    static boolean namesEtcd(String file) {
        return file.substring(file.lastIndexOf('/') + 1)
                .toLowerCase(Locale.ROOT)
                .contains("etcd");
    }

    private static boolean isMeantForEtcd(String key) {
        return Keys.ALL.contains(key)
                || FlagTable.inAnyRelease(key).isPresent()
                || Spelling.nearest(key, Keys.ALL).isPresent();
    }

    @Override
    public Plan plan(ClusterDocument document) {
        Invocation.Builder settings = Invocation.builder("the file", FieldPath.ROOT, Origin.NONE);
        ConfigFileEntries.addAll(
                Related.without(document.written(FieldPath.ROOT)),
                keys -> keys.stream().reduce(FieldPath.ROOT, FieldPath::field, (one, other) -> other),
                settings);
        return planOfMember(document, "", Image.unstated(document.assumedRelease()), settings.build());
    }
}
