package io.etcdadmission.apiserver.negotiation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Kubernetes' protobuf for the few kinds that every client can decode: those of discovery, and Status. */
public final class Protobuf {
    private static final ByteString MAGIC = ByteString.copyFromUtf8("k8s\0");

    /**
     * For each message, its JSON members in the order of their field numbers, starting at 1. A member that is itself a
     * message is written {@code name:Message}.
     */
    private static final Map<String, String> MESSAGES = Map.ofEntries(
            Map.entry("Status", "metadata:ListMeta status message reason details:StatusDetails code"),
            Map.entry("StatusDetails", "name group kind causes:StatusCause retryAfterSeconds uid"),
            Map.entry("StatusCause", "reason message field"),
            Map.entry("ListMeta", "selfLink resourceVersion continue"),
            Map.entry("ObjectMeta", "name"),
            Map.entry("APIGroupList", "groups:APIGroup"),
            Map.entry("APIGroup", "name versions:GroupVersion preferredVersion:GroupVersion"),
            Map.entry("GroupVersion", "groupVersion version"),
            Map.entry("APIResourceList", "groupVersion resources:APIResource"),
            Map.entry(
                    "APIResource",
                    "name namespaced kind verbs:Verbs shortNames singularName categories group version storageVersionHash"),
            Map.entry("Verbs", "items"),
            Map.entry("APIGroupDiscoveryList", "metadata:ListMeta items:APIGroupDiscovery"),
            Map.entry("APIGroupDiscovery", "metadata:ObjectMeta versions:APIVersionDiscovery"),
            Map.entry("APIVersionDiscovery", "version resources:APIResourceDiscovery freshness"),
            Map.entry(
                    "APIResourceDiscovery",
                    "resource responseKind:Kind scope singularResource verbs shortNames categories subresources:APISubresourceDiscovery"),
            Map.entry("APISubresourceDiscovery", "subresource responseKind:Kind acceptedTypes:Kind verbs"),
            Map.entry("Kind", "group version kind"),
            Map.entry("TypeMeta", "apiVersion kind"));

    private Protobuf() {}

    public static byte[] encode(JsonNode document) {
        UnknownFieldSet envelope = UnknownFieldSet.newBuilder()
                .addField(
                        1,
                        UnknownFieldSet.Field.newBuilder()
                                .addLengthDelimited(message("TypeMeta", document))
                                .build())
                .addField(
                        2,
                        UnknownFieldSet.Field.newBuilder()
                                .addLengthDelimited(
                                        message(document.path("kind").asText(), document))
                                .build())
                .build();
        return MAGIC.concat(envelope.toByteString()).toByteArray();
    }

    private static ByteString message(String type, JsonNode json) {
        UnknownFieldSet.Builder message = UnknownFieldSet.newBuilder();
        String[] members = Objects.requireNonNull(MESSAGES.get(type), type).split(" ", -1);
        for (int i = 0; i < members.length; i++) {
            String[] member = members[i].split(":", 2);
            JsonNode value = json.path(member[0]);
            message.addField(i + 1, field(value, member.length > 1 ? member[1] : ""));
        }
        return message.build().toByteString();
    }

    private static UnknownFieldSet.Field field(JsonNode value, String type) {
        UnknownFieldSet.Field.Builder field = UnknownFieldSet.Field.newBuilder();
        if (type.equals("Verbs")) {
            // Verbs are a plain list in JSON, but a message that wraps the list in protobuf.
            return field.addLengthDelimited(
                            message(type, JsonNodeFactory.instance.objectNode().set("items", value)))
                    .build();
        }
        for (JsonNode entry : value.isArray() ? value : List.of(value)) {
            if (entry.isObject()) {
                field.addLengthDelimited(message(type, entry));
            } else if (entry.isTextual()) {
                field.addLengthDelimited(ByteString.copyFromUtf8(entry.textValue()));
            } else if (entry.isNumber() || entry.isBoolean()) {
                field.addVarint(entry.asLong());
            }
        }
        return field.build();
    }
}
