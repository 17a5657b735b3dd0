package io.etcdadmission.forms.kstone;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Quantities;
import io.etcdadmission.etcd.Setting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the changes that recreate a cluster's pods. The operator decodes the template and writes it into a TApp, whose
 * controller compares a hash of the result. So every difference that survives decoding counts, even one that changes no
 * meaning.
 */
final class PodChange {
    private static final List<FieldPath> COPIED_TO_PODS =
            List.of(KstoneFields.ENV, KstoneFields.RESOURCES, KstoneFields.AFFINITY, KstoneFields.TOLERATIONS);
    // For these fields, an empty object decodes the same as an absent one. Other fields are Go pointers, which an empty
    // object makes non-nil.
    private static final Set<String> NEVER_NIL =
            Set.of("resources", "limits", "requests", "matchLabels", "preference", "podAffinityTerm");

    private PodChange() {}

    static boolean reachesRunningPods(FieldPath field) {
        return (field.isWithin(KstoneFields.EXTRA_ARGS)
                        || COPIED_TO_PODS.stream().anyMatch(field::isWithin))
                && field.tokens().stream().noneMatch(DroppedFields.IN_PODS::contains);
    }

    /** The fields whose change recreates the pods. */
    static List<FieldPath> between(ClusterDocument stored, ClusterDocument object) {
        List<FieldPath> changed = new ArrayList<>();
        if (!stored.written(KstoneFields.EXTRA_ARGS).equals(object.written(KstoneFields.EXTRA_ARGS))
                && !arguments(stored, stored).equals(arguments(object, stored))) {
            changed.add(KstoneFields.EXTRA_ARGS);
        }
        for (FieldPath field : COPIED_TO_PODS) {
            if (!stored.written(field).equals(object.written(field))
                    && !hashed(field, stored).equals(hashed(field, object))) {
                changed.add(field);
            }
        }
        addOperatorsFlags(stored, object, changed);
        return changed;
    }

    /** Adds the changed fields outside the template from which the operator derives its own flags. */
    private static void addOperatorsFlags(ClusterDocument stored, ClusterDocument object, List<FieldPath> changed) {
        if (!KstoneCluster.domainOf(stored).equals(KstoneCluster.domainOf(object))) {
            changed.add(KstoneFields.CLUSTER_DOMAIN);
        }
        if (Spec.of(stored).effectiveClientPort() != Spec.of(object).effectiveClientPort()) {
            changed.add(KstoneFields.CLIENT_PORT);
        }
        if (Stream.of(CertificateRole.SERVER, CertificateRole.PEER)
                .anyMatch(role -> Spec.of(stored).secure().tls().has(role)
                        != Spec.of(object).secure().tls().has(role))) {
            changed.add(KstoneFields.TLS);
        }
    }

    // The operator sorts the arguments, so their order and leading dashes do not matter. Neither does an argument that
    // repeats a value that every pod already has.
    private static Map<String, String> arguments(ClusterDocument document, ClusterDocument stored) {
        Map<String, String> arguments = new HashMap<>();
        Spec.of(document).template().extraArgs().stream()
                .filter(entry -> !entry.isEmpty())
                .map(ExtraArg::parse)
                .forEach(entry -> arguments.put(entry.name(), entry.value()));
        arguments
                .entrySet()
                .removeIf(argument ->
                        (Spec.of(stored).size() == 1 || !MemberCommand.OF_ONE_MEMBER.contains(argument.getKey()))
                                && KstoneCluster.of(stored)
                                        .command()
                                        .invocation()
                                        .ownFlag(argument.getKey())
                                        .map(Setting::text)
                                        .equals(Optional.of(argument.getValue())));
        return arguments;
    }

    private static Optional<?> hashed(FieldPath field, ClusterDocument document) {
        return hashed(field.leaf(), document.decoded(field));
    }

    /** Returns equal results for values with the same hash, and empty for a value that hashes like an absent one. */
    private static Optional<?> hashed(String name, JsonNode value) {
        if (value.isArray()) {
            return Optional.of(
                            value.valueStream().map(entry -> hashed("", entry)).toList())
                    .filter(list -> !list.isEmpty());
        }
        if (name.equals("divisor")) {
            return Quantities.parse(value)
                    .filter(amount -> amount.signum() != 0)
                    .map(amount -> Quantities.spelling(value));
        }
        if (!value.isObject()) {
            return Optional.of(value.asText()).filter(text -> !text.isEmpty());
        }
        Map<String, Object> members = new HashMap<>();
        value.forEachEntry((key, member) -> {
            switch (name) {
                case "matchLabels" -> members.put(key, member.asText());
                case "limits", "requests" -> members.put(key, Quantities.spelling(member));
                default -> {
                    if (!DroppedFields.IN_PODS.contains(key)) {
                        hashed(key, member).ifPresent(hash -> members.put(key, hash));
                    }
                }
            }
        });
        return members.isEmpty() && NEVER_NIL.contains(name) ? Optional.empty() : Optional.of(members);
    }
}
