package io.etcdadmission.apiserver;

import static java.util.Objects.requireNonNullElse;

import org.springframework.http.MediaType;

/** The kind that a caller asks for in place of the usual one, with {@code as}, {@code g} and {@code v}. */
record Form(String group, String version, String kind) {
    static final Form USUAL = new Form("", "", "");
    static final Form TABLE = new Form("meta.k8s.io", "v1", "Table");
    static final Form METADATA = new Form("meta.k8s.io", "v1", "PartialObjectMetadata");
    static final Form METADATA_LIST = new Form("meta.k8s.io", "v1", "PartialObjectMetadataList");
    static final Form DISCOVERY = new Form("apidiscovery.k8s.io", "v2", "APIGroupDiscoveryList");

    static Form askedBy(MediaType range) {
        return new Form(parameter(range, "g"), parameter(range, "v"), parameter(range, "as"));
    }

    private static String parameter(MediaType range, String name) {
        return requireNonNullElse(range.getParameter(name), "").replace("\"", "");
    }

    String apiVersion() {
        return group + "/" + version;
    }

    String parameters() {
        return equals(USUAL) ? "" : ";g=" + group + ";v=" + version + ";as=" + kind;
    }
}
