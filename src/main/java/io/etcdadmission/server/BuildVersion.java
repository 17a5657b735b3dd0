package io.etcdadmission.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.github.zafarkhaja.semver.Version;
import org.springframework.boot.info.BuildProperties;

/** The build's version, with the field names of a Kubernetes component's {@code /version}. */
public final class BuildVersion {
    private BuildVersion() {}

    public static JsonNode json(BuildProperties build, ObjectMapper mapper) {
        Version version = Version.parse(String.valueOf(build.getVersion()));
        return mapper.createObjectNode()
                .put("major", Long.toString(version.majorVersion()))
                .put("minor", Long.toString(version.minorVersion()))
                .put("gitVersion", "v" + version);
    }
}
