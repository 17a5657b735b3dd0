package io.etcdadmission.policy.rules;

import io.etcdadmission.cluster.FieldPath;
import io.etcdadmission.cluster.Spec;
import jakarta.validation.Validation;
import jakarta.validation.Validator;
import org.hibernate.validator.HibernateValidator;
import org.hibernate.validator.messageinterpolation.ParameterMessageInterpolator;

/** The model's single-field constraints. Rules word the findings, so no user's value meets a message template. */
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
