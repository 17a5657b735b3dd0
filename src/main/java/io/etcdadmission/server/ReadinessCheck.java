package io.etcdadmission.server;

import io.etcdadmission.compatibility.Internal;
import java.util.Optional;

/** A bean of this type keeps {@code /readyz} at 503 while it names an obstacle. */
@Internal
@FunctionalInterface
public interface ReadinessCheck {
    Optional<String> obstacle();
}
