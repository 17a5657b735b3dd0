package io.etcdadmission.apiserver.negotiation;

import static java.util.Objects.requireNonNullElse;

import org.springframework.http.MediaType;

/** The kind that a caller asks for in place of the usual one, with {@code as}, {@code g} and {@code v}. */
public record RequestedKind(String group, String version, String kind) {
    public static final RequestedKind OWN = new RequestedKind("", "", "");
    public static final RequestedKind TABLE = new RequestedKind("meta.k8s.io", "v1", "Table");
    public static final RequestedKind METADATA = new RequestedKind("meta.k8s.io", "v1", "PartialObjectMetadata");
    public static final RequestedKind METADATA_LIST =
            new RequestedKind("meta.k8s.io", "v1", "PartialObjectMetadataList");
    public static final RequestedKind DISCOVERY =
            new RequestedKind("apidiscovery.k8s.io", "v2", "APIGroupDiscoveryList");

    static RequestedKind askedBy(MediaType range) {
        return new RequestedKind(parameter(range, "g"), parameter(range, "v"), parameter(range, "as"));
    }

    private static String parameter(MediaType range, String name) {
        return requireNonNullElse(range.getParameter(name), "").replace("\"", "");
    }

    public String apiVersion() {
        return group + "/" + version;
    }

    String parameters() {
        return equals(OWN) ? "" : ";g=" + group + ";v=" + version + ";as=" + kind;
    }
}
