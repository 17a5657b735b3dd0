package io.etcdadmission.policy.rules;

import static java.util.stream.Collectors.joining;

import io.etcdadmission.cluster.ClusterDocument;
import io.etcdadmission.cluster.FieldPath;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Write;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Tries a piece of advice, to find the settings that it would make invalid. */
final class WhatIf {
    // The rules whose verdict on one field depends on the size, the release, TLS or the claim.
    private static final List<Rule> DEPENDENT = List.of(
            StorageRules.STORAGE_SHARED,
            FlagRules.FLAG_SYNTAX,
            FlagRules.FLAG_UNKNOWN,
            FlagRules.FLAG_VALUE,
            FlagRules.FLAG_ENV_CONFLICT,
            ServingRules.FLAG_CANNOT_SERVE,
            OverrideRules.FLAG_RESERVED,
            OverrideRules.FLAG_LISTENER,
            OverrideRules.FLAG_FORCE_NEW_CLUSTER,
            DataDirRules.FLAG_DATA_DIR);
    private static final int MAX_NAMED = 5;

    private WhatIf() {}

    /** The fields that are denied in a new cluster after the change, and not before it. */
    static List<FieldPath> brokenBy(ClusterDocument before, ClusterDocument after) {
        Set<FieldPath> broken = new LinkedHashSet<>();
        for (Rule rule : DEPENDENT) {
            Set<FieldPath> fields = new LinkedHashSet<>();
            rule.check().findFaults(Write.create(after), fault -> fields.add(fault.field()));
            if (!fields.isEmpty()) {
                rule.check().findFaults(Write.create(before), fault -> fields.remove(fault.field()));
            }
            broken.addAll(fields);
        }
        return List.copyOf(broken);
    }

    /** The advice to set a field, with the settings that have to change along with it. */
    static String advise(String advice, ClusterDocument object, FieldPath field, Object value) {
        List<FieldPath> broken =
                object.launch().isCustomised() ? brokenBy(object, object.with(field, value)) : List.of();
        return broken.isEmpty()
                ? advice
                : advice + ", and change "
                        + broken.stream()
                                .limit(MAX_NAMED)
                                .map(FieldPath::toString)
                                .collect(joining(" and ")) + (broken.size() > MAX_NAMED ? " and others" : "")
                        + ", which would then be refused";
    }
}
