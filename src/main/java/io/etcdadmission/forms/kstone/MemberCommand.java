package io.etcdadmission.forms.kstone;

import static io.etcdadmission.forms.kstone.CertificateRole.PEER;
import static io.etcdadmission.forms.kstone.CertificateRole.SERVER;
import static java.util.Objects.requireNonNullElse;

import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.etcd.Advice;
import io.etcdadmission.etcd.Change;
import io.etcdadmission.etcd.Flag;
import io.etcdadmission.etcd.GoRuntime;
import io.etcdadmission.etcd.GoValues;
import io.etcdadmission.etcd.Listeners;
import io.etcdadmission.etcd.Setting;
import io.etcdadmission.etcd.Setting.Source;
import io.etcdadmission.etcd.Url;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.forms.shared.Expansion;
import io.etcdadmission.text.UserText;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.EnvVarSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The flags and variables that the operator starts a cluster's first member with. */
final class MemberCommand {
    /** Where a claim is mounted. */
    static final String VOLUME = "/var/lib/etcd";

    /** The operator's flags whose value differs between the first member and the others. */
    static final Set<String> OF_ONE_MEMBER = Set.of(
            "name", "initial-cluster", "initial-cluster-state", "initial-cluster-token", "initial-advertise-peer-urls");

    /** The command depends on these fields and the namespace alone. */
    static final List<FieldPath> INPUTS = List.of(
            Fields.SPEC.field("template"),
            KstoneFields.SECURE,
            KstoneFields.CLIENT_PORT,
            Fields.NAME,
            KstoneFields.CLUSTER_DOMAIN);

    private static final String FIRST_POD = "-etcd-0";

    private final Invocation.Builder settings =
            Invocation.builder("the operator", KstoneFields.EXTRA_ARGS, KstoneFields.ENV);
    private final Invocation invocation;

    MemberCommand(ClusterDocument document) {
        settings.manage();
        addOperatorFlags(document);
        Expansion expansion = Expansion.in(document);
        addVariables(document, expansion);
        addArguments(Spec.of(document).template().extraArgs(), expansion);
        List<EnvVar> env = Spec.of(document).template().env();
        // A value that equals the first member's is made from the pod's name, unless that name is spelled out.
        settings.followsPodName(setting -> Stream.concat(
                        Stream.of(setting.written()), env.stream().map(EnvVar::getValue))
                .noneMatch(text -> text != null && text.contains(FIRST_POD)));
        invocation = settings.build();
    }

    Invocation invocation() {
        return invocation;
    }

    private void addOperatorFlags(ClusterDocument document) {
        Secure.Tls tls = Spec.of(document).secure().tls();
        String name = document.text(Fields.NAME) + "-etcd";
        String domain = "." + document.namespace() + ".svc." + KstoneCluster.domainOf(document) + ":";
        String clientScheme = tls.has(SERVER) ? "https://" : "http://";
        String peerScheme = tls.has(PEER) ? "https://" : "http://";
        int clientPort = Spec.of(document).effectiveClientPort();
        String peerUrl = peerScheme + name + "-0." + name + "-headless" + domain + Spec.PEER_PORT;
        settings.ownFlag("name", name + "-0");
        settings.ownFlag(Listeners.CLIENT, clientScheme + "0.0.0.0:" + clientPort);
        settings.ownFlag(Listeners.PEER, peerScheme + "0.0.0.0:" + Spec.PEER_PORT);
        settings.ownFlag("advertise-client-urls", clientScheme + name + domain + clientPort);
        settings.ownFlag("initial-advertise-peer-urls", peerUrl);
        settings.ownFlag("initial-cluster", name + "-0=" + peerUrl);
        settings.ownFlag("initial-cluster-state", "new");
        settings.ownFlag("initial-cluster-token", document.namespace() + "-" + document.text(Fields.NAME));
        if (Spec.of(document).hasClaim()) {
            settings.ownFlag("data-dir", VOLUME);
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
        settings.ownFlag(prefix + "cert-file", folder + role + ".pem");
        settings.ownFlag(prefix + "key-file", folder + role + "-key.pem");
        settings.ownFlag(prefix + "trusted-ca-file", folder + "ca.pem");
    }

    private void addArguments(List<String> entries, Expansion expansion) {
        for (int i = 0; i < entries.size(); i++) {
            if (entries.get(i).isEmpty()) {
                continue;
            }
            ExtraArg entry = ExtraArg.parse(entries.get(i));
            if (i + 1 < entries.size() && entry.isContinuedBy(entries.get(i + 1))) {
                // Joins the two entries as their author meant them, so that the mistake gives only one finding.
                Setting joined = argument(i, new ExtraArg(entry.name(), GoValues.trim(entries.get(i + 1))), expansion);
                settings.add(new Invocation.Malformed(
                        joined.origin(),
                        joined.name()
                                + " has its value in the next entry, which the operator passes as a flag of its own",
                        Advice.safe(
                                "join the two entries into " + UserText.quoted(joined.name() + "=" + joined.written()),
                                new Change.FieldValue(
                                        joined.origin(), GoValues.trim(entries.get(i)) + "=" + joined.written()),
                                new Change.FieldRemoval(KstoneFields.EXTRA_ARGS.index(i + 1))),
                        joined.content()));
                settings.add(joined);
                i++;
            } else if (entry.name().contains("$")) {
                int index = i;
                expansion
                        .expand(entry.name() + "=" + entry.value())
                        .ifPresent(whole -> settings.add(named(index, whole)));
            } else {
                settings.add(argument(i, entry, expansion));
            }
        }
    }

    private static Setting argument(int index, ExtraArg entry, Expansion expansion) {
        // A value that expands to nothing is passed as --name=. An empty literal differs: it stands for the bare flag.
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
                requireNonNullElse(entry.written(), ""),
                KstoneFields.EXTRA_ARGS.index(index));
    }

    private static Setting named(int index, String nameAndValue) {
        String[] sides = nameAndValue.split("=", 2);
        String value = sides[sides.length - 1];
        return new Setting(Source.ARGUMENT, index, sides[0], value, true, value, KstoneFields.EXTRA_ARGS.index(index));
    }

    private void addVariables(ClusterDocument document, Expansion expansion) {
        Template template = Spec.of(document).template();
        boolean isReferredTo = template.extraArgs().stream().anyMatch(MemberCommand::mayRefer)
                || template.env().stream().map(EnvVar::getValue).anyMatch(MemberCommand::mayRefer);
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
                        name, document.isReadable(KstoneFields.ENV.index(i).field("value")) ? value : Optional.empty());
            }
            if (isEtcds || GoRuntime.reads(name)) {
                settings.add(new Setting(
                        Source.VARIABLE,
                        i,
                        name,
                        value.orElse(written),
                        value.isPresent(),
                        written,
                        KstoneFields.ENV.index(i)));
            }
        }
    }

    private static boolean mayRefer(@Nullable String text) {
        return text != null && text.contains("$(");
    }

    /** The value that the source gives the first pod. Empty when it is known only at run time. */
    private static Optional<String> valueOf(EnvVarSource source, ClusterDocument document) {
        String field =
                source.getFieldRef() == null ? null : source.getFieldRef().getFieldPath();
        return switch (requireNonNullElse(field, "")) {
            case "metadata.name" -> Optional.of(document.text(Fields.NAME) + FIRST_POD);
            case "metadata.namespace" -> Optional.of(document.namespace());
            case "status.podIP" -> Optional.of(Url.POD_ADDRESS);
            case "status.hostIP" -> Optional.of(Url.NODE_ADDRESS);
            default -> Optional.empty();
        };
    }
}
