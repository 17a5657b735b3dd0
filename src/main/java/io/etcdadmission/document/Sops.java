package io.etcdadmission.document;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.etcd.plan.UnseenSettings;

/** What SOPS leaves in a file that it has encrypted. */
public final class Sops {
    public static final UnseenSettings UNSEEN = new UnseenSettings(
            "the values that SOPS has encrypted are not judged", "pipe the output of sops decrypt to check");

    private Sops() {}

    public static boolean isCiphertext(String text) {
        return text.startsWith("ENC[AES256_GCM,");
    }

    /** Whether the document has SOPS's checksum, which by default covers the values that are not encrypted too. */
    public static boolean hasSealed(JsonNode document) {
        return document.path("sops").isObject() || document.has("sops_mac");
    }
}
