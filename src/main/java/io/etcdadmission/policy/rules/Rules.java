package io.etcdadmission.policy.rules;

import io.etcdadmission.policy.Rule;
import java.util.List;

/** Every rule, in the order that findings are reported. */
public final class Rules {
    public static final List<Rule> ALL = List.of(
            TypeRules.FIELD_TYPE,
            MemberRules.SIZE_RANGE,
            MemberRules.LEARNER_COUNT,
            MemberRules.LEARNER_INDEX,
            MemberRules.LEARNER_IS_VOTER,
            VersionRules.VERSION_FORMAT,
            VersionRules.VERSION_DOWNGRADE,
            TlsRules.TLS_SOURCE_CONFLICT,
            StorageRules.STORAGE_IMMUTABLE);

    private Rules() {}
}
