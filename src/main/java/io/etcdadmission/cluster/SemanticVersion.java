package io.etcdadmission.cluster;

import jakarta.validation.Constraint;
import jakarta.validation.ConstraintValidator;
import jakarta.validation.ConstraintValidatorContext;
import jakarta.validation.Payload;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The text is a strict semantic version. */
@Target(ElementType.FIELD)
@Retention(RetentionPolicy.RUNTIME)
@Constraint(validatedBy = SemanticVersion.Validator.class)
@interface SemanticVersion {
    String message() default "must be a semantic version";

    Class<?>[] groups() default {};

    Class<? extends Payload>[] payload() default {};

    final class Validator implements ConstraintValidator<SemanticVersion, String> {
        @Override
        public boolean isValid(String text, ConstraintValidatorContext context) {
            return Versions.parse(text).isPresent();
        }
    }
}
