package io.etcdadmission.server;

import java.util.List;
import org.springframework.boot.availability.ApplicationAvailability;
import org.springframework.boot.availability.ReadinessState;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** The health paths of a Kubernetes component. They are on the serving port, so that a probe tests what callers use. */
@RestController
record HealthController(ApplicationAvailability availability, Draining draining, List<ReadinessCheck> checks) {
    @GetMapping({"/healthz", "/livez"})
    ResponseEntity<String> live() {
        return text(HttpStatus.OK, "ok");
    }

    @GetMapping("/readyz")
    ResponseEntity<String> ready() {
        // Spring turns ready at the end of the warm-up, even if SIGTERM came during it.
        if (availability.getReadinessState() != ReadinessState.ACCEPTING_TRAFFIC || draining.hasBegun()) {
            return text(HttpStatus.SERVICE_UNAVAILABLE, "not ready");
        }
        return checks.stream()
                .flatMap(check -> check.obstacle().stream())
                .findFirst()
                .map(obstacle -> text(HttpStatus.SERVICE_UNAVAILABLE, "not ready: " + obstacle))
                .orElseGet(() -> text(HttpStatus.OK, "ok"));
    }

    private static ResponseEntity<String> text(HttpStatus status, String body) {
        return ResponseEntity.status(status).contentType(MediaType.TEXT_PLAIN).body(body);
    }
}
