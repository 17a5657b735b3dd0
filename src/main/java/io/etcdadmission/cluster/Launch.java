package io.etcdadmission.cluster;

import static io.etcdadmission.cluster.CertificateRole.PEER;
import static io.etcdadmission.cluster.CertificateRole.SERVER;
import static java.util.Objects.requireNonNullElse;

import io.etcdadmission.compatibility.Internal;
import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.Flag;
import io.etcdadmission.etcd.GoRuntime;
import io.etcdadmission.etcd.GoValues;
import io.etcdadmission.etcd.Listeners;
import io.etcdadmission.etcd.Release;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.etcd.Setting.Source;
import io.etcdadmission.etcd.Url;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.EnvVarSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The flags and variables that the operator starts a cluster's first member with. */
public final class Launch {
    /** Where a claim is mounted. */
    public static final String VOLUME = "/var/lib/etcd";

    /** The operator's flags whose value for the first member is not that for the others. */
    @Internal
    public static final Set<String> OF_ONE_MEMBER = Set.of(
            "name", "initial-cluster", "initial-cluster-state", "initial-cluster-token", "initial-advertise-peer-urls");

    private final Map<String, Setting> operatorFlags = new HashMap<>();
    private final Map<String, Setting> flags = new LinkedHashMap<>();
    private final Map<String, Setting> variables = new LinkedHashMap<>();
    private final Map<String, Setting> goVariables = new HashMap<>();
    private final List<Setting> arguments;
    private final List<Setting> split = new ArrayList<>();
    private final List<Setting> superseded = new ArrayList<>();
    // Kept, as a dozen rules ask for the running release, and some for the next.
    private final Map<Release, Configuration> byRelease = new ConcurrentHashMap<>(4);

    Launch(ClusterDocument document) {
        addOperatorFlags(document);
        Expansion expansion = new Expansion();
        addVariables(document, expansion);
        addArguments(document.spec().template().extraArgs(), expansion);
        arguments = List.copyOf(flags.values());
        operatorFlags.forEach(flags::putIfAbsent);
    }

    public Configuration on(Release release) {
        return byRelease.computeIfAbsent(
                release,
                key -> new Configuration(
                        key,
                        Collections.unmodifiableMap(flags),
                        Collections.unmodifiableMap(variables),
                        Collections.unmodifiableMap(goVariables)));
    }

    /** What the operator would set, had {@code extraArgs} not overridden it. */
    public Optional<Setting> operatorFlag(String name) {
        return Optional.ofNullable(operatorFlags.get(name));
    }

    /** The entries that a later one of the same name replaces. */
    public List<Setting> superseded() {
        return Collections.unmodifiableList(superseded);
    }

    /** The entries of {@code extraArgs} that count. */
    public List<Setting> arguments() {
        return arguments;
    }

    /** The flags whose value stands in the next entry, where the operator takes it for a flag of its own. */
    @Internal
    public List<Setting> split() {
        return Collections.unmodifiableList(split);
    }

    public boolean isCustomised() {
        return !variables.isEmpty() || !arguments.isEmpty() || !goVariables.isEmpty();
    }

    /** The entry that an argument or a variable came from. */
    public static FieldPath fieldOf(Setting setting) {
        return (setting.isVariable() ? Fields.ENV : Fields.EXTRA_ARGS).index(setting.index());
    }

    private void addOperatorFlags(ClusterDocument document) {
        Secure.Tls tls = document.spec().secure().tls();
        String name = document.text(Fields.NAME) + "-etcd";
        String domain = "." + document.namespace() + ".svc." + document.clusterDomain() + ":";
        String clientScheme = tls.has(SERVER) ? "https://" : "http://";
        String peerScheme = tls.has(PEER) ? "https://" : "http://";
        int clientPort = document.spec().effectiveClientPort();
        String peerUrl = peerScheme + name + "-0." + name + "-headless" + domain + Spec.PEER_PORT;
        set("name", name + "-0");
        set(Listeners.CLIENT, clientScheme + "0.0.0.0:" + clientPort);
        set(Listeners.PEER, peerScheme + "0.0.0.0:" + Spec.PEER_PORT);
        set("advertise-client-urls", clientScheme + name + domain + clientPort);
        set("initial-advertise-peer-urls", peerUrl);
        set("initial-cluster", name + "-0=" + peerUrl);
        set("initial-cluster-state", "new");
        set("initial-cluster-token", document.namespace() + "-" + document.text(Fields.NAME));
        if (document.spec().hasClaim()) {
            set("data-dir", VOLUME);
        }
        if (tls.has(SERVER)) {
            setCertificate("", SERVER);
        }
        if (tls.has(PEER)) {
            setCertificate("peer-", PEER);
        }
    }

    private void setCertificate(String prefix, CertificateRole role) {
        String folder = role.folder() + "/";
        set(prefix + "cert-file", folder + role + ".pem");
        set(prefix + "key-file", folder + role + "-key.pem");
        set(prefix + "trusted-ca-file", folder + "ca.pem");
    }

    private void set(String name, String value) {
        operatorFlags.put(name, new Setting(Source.OPERATOR, 0, name, value, true));
    }

    private void addArguments(List<String> entries, Expansion expansion) {
        for (int i = 0; i < entries.size(); i++) {
            if (entries.get(i).isEmpty()) {
                continue;
            }
            ExtraArg entry = ExtraArg.parse(entries.get(i));
            if (i + 1 < entries.size() && entry.isContinuedBy(entries.get(i + 1))) {
                // Read as it was meant, so that one finding covers the slip.
                Setting joined = argument(i, new ExtraArg(entry.name(), GoValues.trim(entries.get(i + 1))), expansion);
                split.add(joined);
                put(flags, joined);
                i++;
            } else if (entry.name().contains("$")) {
                int index = i;
                expansion
                        .expand(entry.name() + "=" + entry.value())
                        .ifPresent(whole -> put(flags, named(index, whole)));
            } else {
                put(flags, argument(i, entry, expansion));
            }
        }
    }

    private static Setting argument(int index, ExtraArg entry, Expansion expansion) {
        // What expands to nothing is passed as --name=, which is not the bare flag that an empty literal stands for.
        Optional<String> text = expansion.expand(entry.value());
        boolean isLiteral = text.filter(
                        known -> !known.isEmpty() || entry.value().isEmpty())
                .isPresent();
        return new Setting(
                Source.ARGUMENT,
                index,
                entry.name(),
                text.orElse(entry.value()),
                isLiteral,
                requireNonNullElse(entry.written(), ""));
    }

    private static Setting named(int index, String nameAndValue) {
        String[] sides = nameAndValue.split("=", 2);
        return new Setting(Source.ARGUMENT, index, sides[0], sides[sides.length - 1], true);
    }

    private void addVariables(ClusterDocument document, Expansion expansion) {
        Template template = document.spec().template();
        boolean isReferredTo = template.extraArgs().stream().anyMatch(Launch::mayRefer)
                || template.env().stream().map(EnvVar::getValue).anyMatch(Launch::mayRefer);
        for (int i = 0; i < template.env().size(); i++) {
            EnvVar entry = template.env().get(i);
            String name = requireNonNullElse(entry.getName(), "");
            boolean isEtcds = name.startsWith(Flag.VARIABLE_PREFIX);
            if (!isEtcds && !GoRuntime.reads(name) && !isReferredTo) {
                continue;
            }
            EnvVarSource source = entry.getValueFrom();
            String written = source != null ? source.toString() : requireNonNullElse(entry.getValue(), "");
            Optional<String> value = source != null ? valueOf(source, document) : expansion.expand(written);
            if (isReferredTo) {
                expansion.define(
                        name, document.isReadable(Fields.ENV.index(i).field("value")) ? value : Optional.empty());
            }
            if (isEtcds || GoRuntime.reads(name)) {
                put(
                        isEtcds ? variables : goVariables,
                        new Setting(Source.VARIABLE, i, name, value.orElse(written), value.isPresent(), written));
            }
        }
    }

    private static boolean mayRefer(@Nullable String text) {
        return text != null && text.contains("$(");
    }

    /** Empty for what only the cluster knows. */
    private Optional<String> valueOf(EnvVarSource source, ClusterDocument document) {
        String field =
                source.getFieldRef() == null ? null : source.getFieldRef().getFieldPath();
        return switch (requireNonNullElse(field, "")) {
            case "metadata.name" -> operatorFlag("name").map(Setting::text);
            case "metadata.namespace" -> Optional.of(document.namespace());
            case "status.podIP" -> Optional.of(Url.POD_ADDRESS);
            case "status.hostIP" -> Optional.of(Url.NODE_ADDRESS);
            default -> Optional.empty();
        };
    }

    private void put(Map<String, Setting> settings, Setting setting) {
        Setting earlier = settings.put(setting.name(), setting);
        if (earlier != null) {
            superseded.add(earlier);
        }
    }
}
