package io.etcdadmission.policy.rules;

import static io.etcdadmission.policy.Check.onFields;
import static io.etcdadmission.policy.Scope.CHANGE;
import static io.etcdadmission.policy.Scope.CREATION;
import static io.etcdadmission.policy.Scope.REFERENCES;
import static io.etcdadmission.policy.Scope.SIZE;
import static io.etcdadmission.policy.Scope.STATE;
import static io.etcdadmission.policy.Severity.ADVISORY;
import static io.etcdadmission.policy.Severity.CORE;
import static io.etcdadmission.policy.Severity.HARMFUL;

import io.etcdadmission.policy.Check;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.Scope;
import io.etcdadmission.policy.Severity;
import io.etcdadmission.policy.Write;

/** Rules that mean the same in several forms, each of which adds the rule with a check of its own. */
public final class PerFormRules {
    public static final Rule NAME_FORMAT = declared("name-format", HARMFUL, CREATION);
    public static final Rule SIZE_RANGE = declared("size-range", CORE, SIZE);
    public static final Rule SCALE_DOWN = declared("scale-down", ADVISORY, CHANGE);
    public static final Rule VERSION_FORMAT = declared("version-format", CORE, STATE);
    public static final Rule VERSION_UNSUPPORTED = declared("version-unsupported", HARMFUL, STATE);
    public static final Rule VERSION_TAG = declared("version-tag", ADVISORY, STATE);
    public static final Rule STORAGE_IMMUTABLE = declared("storage-immutable", CORE, CHANGE);
    public static final Rule STORAGE_INVALID = declared("storage-invalid", HARMFUL, STATE);
    static final Rule STORAGE_CLASS_MISSING = declared("storage-class-missing", ADVISORY, REFERENCES);
    public static final Rule POD_TEMPLATE_INVALID = declared("pod-template-invalid", HARMFUL, STATE);

    public static final Rule CONTAINER_COMMAND = declared("container-command", HARMFUL, STATE);
    public static final Rule BITNAMI_SETTING = declared("bitnami-setting", HARMFUL, STATE);

    private PerFormRules() {}

    private static Rule declared(String id, Severity severity, Scope scope) {
        Check.Finder<Write> none = (write, report) -> {
            throw new IllegalStateException("a form has added " + id + " without withCheck");
        };
        return new Rule(id, severity, scope, onFields(none));
    }
}
