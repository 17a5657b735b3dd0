package io.etcdadmission.apiserver.negotiation;

import org.springframework.http.MediaType;

/** How a document becomes bytes. */
public enum Encoding {
    JSON("application/json"),
    YAML("application/yaml"),
    PROTOBUF("application/vnd.kubernetes.protobuf");

    @SuppressWarnings("ImmutableEnumChecker") // immutable, but not marked so
    final MediaType mediaType;

    Encoding(String mediaType) {
        this.mediaType = MediaType.valueOf(mediaType);
    }
}
