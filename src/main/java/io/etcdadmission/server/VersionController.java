package io.etcdadmission.server;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.github.zafarkhaja.semver.Version;
import org.springframework.boot.info.BuildProperties;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** The build's version, with the field names of a Kubernetes component's {@code /version}. */
@RestController
final class VersionController {
    private final String json;

    VersionController(BuildProperties build, ObjectMapper mapper) {
        Version version = Version.parse(String.valueOf(build.getVersion()));
        json = mapper.createObjectNode()
                .put("major", Long.toString(version.majorVersion()))
                .put("minor", Long.toString(version.minorVersion()))
                .put("gitVersion", "v" + version)
                .toString();
    }

    @GetMapping("/version")
    ResponseEntity<String> version() {
        return ResponseEntity.ok().contentType(MediaType.APPLICATION_JSON).body(json);
    }
}
