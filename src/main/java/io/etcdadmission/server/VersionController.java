package io.etcdadmission.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.github.zafarkhaja.semver.Version;
import org.springframework.boot.info.BuildProperties;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Says which build this is. */
@RestController
public final class VersionController {
    private final String version;

    VersionController(BuildProperties build, ObjectMapper mapper) {
        version = json(build, mapper).toString();
    }

    @GetMapping("/version")
    ResponseEntity<String> version() {
        return ResponseEntity.ok().contentType(MediaType.APPLICATION_JSON).body(version);
    }

    /** The build's version, with the field names of a Kubernetes component's {@code /version}. */
    public static JsonNode json(BuildProperties build, ObjectMapper mapper) {
        Version version = Version.parse(String.valueOf(build.getVersion()));
        return mapper.createObjectNode()
                .put("major", Long.toString(version.majorVersion()))
                .put("minor", Long.toString(version.minorVersion()))
                .put("gitVersion", "v" + version);
    }
}
