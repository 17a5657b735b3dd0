package io.etcdadmission.forms.container;

import io.etcdadmission.etcd.ConfigEntry;
import io.etcdadmission.etcd.ConfigKeys;
import io.etcdadmission.etcd.Flag;
import io.etcdadmission.etcd.Folders;
import io.etcdadmission.etcd.InitialCluster;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.etcd.plan.Image;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.forms.shared.ConfigFileEntries;
import io.etcdadmission.forms.shared.FileText;
import io.etcdadmission.forms.shared.Variables;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the start script of Bitnami's image does with a container's variables before it starts etcd. */
public record Bitnami(Command command, Image image, Variables variables, ContainerFiles files) {
    public static final String DATA_FOLDER = "/bitnami/etcd/data";
    public static final String KEY_PREFIX = "ETCD_CFG_";
    private static final String DATA_DIR = "ETCD_DATA_DIR";
    static final String FILE_SUFFIX = "_FILE";

    public static final String CONFIG_FILE = "/opt/bitnami/etcd/conf/etcd.yaml";

    private static final String IGNORED_FILE = "/opt/bitnami/etcd/conf/etcd.conf.yml";
    private static final Pattern OWN_INPUT = Pattern.compile(
            "ETCD_(?:CFG_.*|(?:ROOT_PASSWORD|ON_K8S|CLUSTER_DOMAIN|START_FROM_SNAPSHOT|DISASTER_RECOVERY"
                    + "|INIT_SNAPSHOT_FILENAME|(?:INIT_)?SNAPSHOTS_DIR|SNAPSHOT_HISTORY_LIMIT|PREUPGRADE_START_DELAY|EXTRA_AUTH_FLAGS"
                    + "|DISABLE_STORE_MEMBER_ID|DISABLE_PRESTOP|ACTIVE_ENDPOINTS|PID)(?:_FILE)?)");

    /** The script exports these with this value, unless the container gives them another. */
    private static final Map<String, String> EXPORTED = Map.ofEntries(
            Map.entry("ETCD_LOG_LEVEL", "info"),
            Map.entry("ETCD_LISTEN_CLIENT_URLS", "http://0.0.0.0:2379"),
            Map.entry("ETCD_ADVERTISE_CLIENT_URLS", "http://127.0.0.1:2379"),
            Map.entry("ETCD_AUTO_TLS", "false"),
            Map.entry("ETCD_PEER_AUTO_TLS", "false"),
            Map.entry("ETCD_CLIENT_CERT_AUTH", "false"),
            Map.entry("ETCD_NAME", ""),
            Map.entry("ETCD_INITIAL_CLUSTER", ""),
            Map.entry("ETCD_LISTEN_PEER_URLS", ""),
            Map.entry("ETCD_INITIAL_ADVERTISE_PEER_URLS", ""),
            Map.entry("ETCD_INITIAL_CLUSTER_TOKEN", ""),
            Map.entry("ETCD_CERT_FILE", ""),
            Map.entry("ETCD_KEY_FILE", ""),
            Map.entry("ETCD_TRUSTED_CA_FILE", ""));

    private static final Set<String> CLIENT_TLS =
            Set.of("cert-file", "key-file", "client-cert-auth", "trusted-ca-file", "auto-tls", "ca-file");
    private static final Pattern NUMBER = Pattern.compile("[+-]?\\d+(\\.\\d+)?");

    /** Whether a variable is meant for the script, and not for etcd. */
    public static boolean readsItself(String variable) {
        return OWN_INPUT.matcher(variable).matches()
                || (variable.endsWith(FILE_SUFFIX)
                        && EXPORTED.containsKey(variable.substring(0, variable.length() - FILE_SUFFIX.length())));
    }

    /** Empty if the image is certain to be recent enough for all that is known about the script. */
    static String doubtOnKeys(Optional<Release> release) {
        return release.filter(known -> !known.isBefore(3, 5, 9)).isPresent()
                ? ""
                : "not every one of Bitnami's images reads " + KEY_PREFIX + " variables";
    }

    /** The variables that the script writes into a configuration file. One is enough to make it use that file. */
    public static List<Setting> keysIn(Command command, Variables variables) {
        return variables.all().stream()
                .filter(variable -> command.start() == Command.Start.BITNAMI_SETUP
                        && variable.name().startsWith(KEY_PREFIX)
                        && !variable.isEmpty())
                .toList();
    }

    void addTo(Invocation.Builder settings) {
        List<Setting> keys = keysIn(command, variables);
        files.textOf(IGNORED_FILE)
                .ifPresent(file -> settings.ignore(new Invocation.Malformed(
                        file.field(),
                        "Bitnami's image reads only " + CONFIG_FILE + ", so etcd gets nothing from this file",
                        "write these settings as ETCD_* variables",
                        List.of())));
        Optional<FileText> file = files.textOf(CONFIG_FILE);
        if (file.isPresent()) {
            // The script adds the members to the file.
            settings.mayGetMore();
            ConfigFileEntries.addAll(file.get(), () -> {}, settings);
        } else if (files.mayProvide(CONFIG_FILE) && !files.mayProvide(IGNORED_FILE)) {
            settings.readsFile(CONFIG_FILE);
        } else if (files.mayProvide(CONFIG_FILE)) {
            // The chart mounts a whole folder, with a file of the name that the image ignores.
            settings.doubt("the mounted folder may have an etcd.yaml, which would replace the variables");
            addVariables(settings);
        } else if (!keys.isEmpty()) {
            addKeys(keys, settings);
        } else {
            addVariables(settings);
        }
    }

    private void addVariables(Invocation.Builder settings) {
        // Older images had other scripts, and a variable that ends in _FILE takes its value from that file.
        if (image.likeliest().isBefore(3, 5, 0)
                || EXPORTED.keySet().stream()
                        .anyMatch(name -> variables.named(name + FILE_SUFFIX).isPresent())) {
            settings.mayGetMore();
            variables.addTo(settings, variable -> !readsItself(variable.name()));
            return;
        }
        new TreeMap<>(EXPORTED).forEach(settings::ownVariable);
        settings.ownVariable(DATA_DIR, DATA_FOLDER);
        variables.addTo(
                settings,
                variable -> !readsItself(variable.name())
                        && !variable.name().equals(DATA_DIR)
                        && !(variable.isEmpty() && EXPORTED.containsKey(variable.name())));
        variables
                .named(DATA_DIR)
                .filter(variable -> variable.isLiteral()
                        && !Folders.cleaned(variable.text()).equals(DATA_FOLDER))
                .ifPresent(variable -> settings.ignore(new Invocation.Malformed(
                        variable.origin(),
                        "Bitnami's script overwrites " + DATA_DIR + " with " + DATA_FOLDER,
                        "remove it, and see that a volume holds that folder",
                        variable.content())));
    }

    private void addKeys(List<Setting> keys, Invocation.Builder settings) {
        Optional.of(doubtOnKeys(image.release()))
                .filter(doubt -> !doubt.isEmpty())
                .ifPresent(settings::doubt);
        // The script adds the members to the file, and the state if the cluster runs already.
        settings.mayGetMore();
        for (Setting variable : keys) {
            String key = Flag.nameOf(variable.name()).substring("cfg-".length());
            settings.add(new ConfigEntry(nested(key), typeOf(variable), variable.text(), true, variable.origin()));
        }
    }

    private static String nested(String key) {
        if (CLIENT_TLS.contains(key) || key.startsWith("client-")) {
            return ConfigKeys.CLIENT_TLS + "." + (CLIENT_TLS.contains(key) ? key : key.substring("client-".length()));
        }
        return key.startsWith("peer-") ? ConfigKeys.PEER_TLS + "." + key.substring("peer-".length()) : key;
    }

    private static ConfigEntry.ValueType typeOf(Setting variable) {
        Matcher number = NUMBER.matcher(variable.text());
        if (!variable.isLiteral()) {
            return ConfigEntry.ValueType.UNKNOWN;
        }
        if (number.matches()) {
            return number.group(1) == null ? ConfigEntry.ValueType.INTEGER : ConfigEntry.ValueType.UNKNOWN;
        }
        return variable.text().matches("true|false") ? ConfigEntry.ValueType.BOOLEAN : ConfigEntry.ValueType.STRING;
    }

    /** Whether the script adds a new pod to a cluster that runs. Before 3.5.18, and in Milvus' fork, the state new makes it start one. */
    public static boolean addsMembers(Command command, Variables variables) {
        boolean asksThePeers = !command.image().isOfMilvus()
                && command.image()
                        .release()
                        .filter(release -> release.isBefore(3, 5, 18))
                        .isEmpty();
        return asksThePeers
                || variables
                        .named(Flag.variableOf(InitialCluster.STATE))
                        .filter(state -> state.text().equals("new"))
                        .isEmpty();
    }
}
