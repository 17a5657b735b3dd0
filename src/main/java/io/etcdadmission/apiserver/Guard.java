package io.etcdadmission.apiserver;

import jakarta.servlet.http.HttpServletRequest;

/** Decides who may call. It refuses with an {@link ApiError}. */
public interface Guard {
    User authenticate(HttpServletRequest request);

    void authorize(User user, Target target);
}
