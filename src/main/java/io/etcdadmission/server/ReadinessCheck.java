package io.etcdadmission.server;

import java.util.Optional;

/** A bean of this type keeps {@code /readyz} at 503 while it names an obstacle. */
@FunctionalInterface
public interface ReadinessCheck {
    Optional<String> obstacle();
}
