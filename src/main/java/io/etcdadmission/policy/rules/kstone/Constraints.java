package io.etcdadmission.policy.rules.kstone;

import io.etcdadmission.cluster.FieldPath;
import io.etcdadmission.cluster.Spec;
import jakarta.validation.Validation;
import jakarta.validation.Validator;
import org.hibernate.validator.HibernateValidator;
import org.hibernate.validator.messageinterpolation.ParameterMessageInterpolator;

/**
 * Checks the model's single-field constraints. The rules write the messages, so no user's value ever reaches a
 * validator's message template.
 */
final class Constraints {
    private static final Validator VALIDATOR = Validation.byProvider(HibernateValidator.class)
            .configure()
            .ignoreXmlConfiguration()
            .messageInterpolator(new ParameterMessageInterpolator())
            .buildValidatorFactory()
            .getValidator();

    private Constraints() {}

    static boolean isViolated(Spec spec, FieldPath field) {
        return !VALIDATOR.validateProperty(spec, field.leaf()).isEmpty();
    }
}
