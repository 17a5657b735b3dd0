package io.etcdadmission.server;

import com.fasterxml.jackson.databind.ObjectMapper;
import org.springframework.boot.info.BuildProperties;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Says which build this is. */
@RestController
final class VersionController {
    private final String json;

    VersionController(BuildProperties build, ObjectMapper mapper) {
        json = BuildVersion.json(build, mapper).toString();
    }

    @GetMapping("/version")
    ResponseEntity<String> version() {
        return ResponseEntity.ok().contentType(MediaType.APPLICATION_JSON).body(json);
    }
}
