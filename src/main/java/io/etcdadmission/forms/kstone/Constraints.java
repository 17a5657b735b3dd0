package io.etcdadmission.forms.kstone;

import io.etcdadmission.document.FieldPath;
import jakarta.validation.Validation;
import jakarta.validation.Validator;
import jakarta.validation.constraints.Size;
import java.util.Set;
import org.hibernate.validator.PredefinedScopeHibernateValidator;
import org.hibernate.validator.constraints.Range;
import org.hibernate.validator.messageinterpolation.ParameterMessageInterpolator;

/**
 * Checks the model's single-field constraints. The rules write the messages, so no user's value ever reaches a
 * validator's message template.
 */
final class Constraints {
    // Naming the constraints spares it from loading the hundreds of others.
    private static final Validator VALIDATOR = Validation.byProvider(PredefinedScopeHibernateValidator.class)
            .configure()
            .builtinConstraints(Set.of(Range.class.getName(), Size.class.getName()))
            .initializeBeanMetaData(Set.of(Spec.class))
            .ignoreXmlConfiguration()
            .messageInterpolator(new ParameterMessageInterpolator())
            .buildValidatorFactory()
            .getValidator();

    private Constraints() {}

    static boolean isViolated(Spec spec, FieldPath field) {
        return !VALIDATOR.validateProperty(spec, field.leaf()).isEmpty();
    }
}
