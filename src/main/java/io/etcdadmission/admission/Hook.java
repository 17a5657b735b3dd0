package io.etcdadmission.admission;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.UrlPathHelper;

enum Hook {
    MUTATING(MutatingController.PATH),
    VALIDATING(ValidatingController.PATH);

    final String path;

    Hook(String path) {
        this.path = path;
    }

    static @Nullable Hook calledBy(HttpServletRequest request) {
        return switch (UrlPathHelper.defaultInstance.getPathWithinApplication(request)) {
            case MutatingController.PATH -> MUTATING;
            case ValidatingController.PATH, ValidatingController.GUARDS_PATH -> VALIDATING;
            default -> null;
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
