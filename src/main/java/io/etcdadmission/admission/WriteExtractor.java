package io.etcdadmission.admission;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.ClusterReader;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.policy.Context;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Write;
import io.etcdadmission.text.UserText;
import io.fabric8.kubernetes.api.model.GroupVersionKind;
import io.fabric8.kubernetes.api.model.GroupVersionResource;
import io.fabric8.kubernetes.api.model.admission.v1.AdmissionRequest;
import io.fabric8.kubernetes.api.model.authentication.UserInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/** Finds the write in an admission request, and refuses a request about anything but the enabled forms. */
final class WriteExtractor {
    private record StatedKind(String apiVersion, String kind) {
        @Override
        public String toString() {
            return UserText.plain((apiVersion + " " + kind).strip());
        }
    }

    private static final StatedKind SCALE = new StatedKind("autoscaling/v1", "Scale");
    static final Set<String> OPERATIONS = Set.of("CREATE", "UPDATE", "DELETE", "CONNECT");

    private final ClusterReader reader;

    private final List<Form> forms;

    WriteExtractor(ClusterReader reader, List<Form> forms) {
        this.reader = reader;
        this.forms = Forms.inClusters(forms);
    }

    /** Empty for a request that changes nothing that the rules read. */
    Optional<Write> extract(AdmissionRequest request) throws Refusal {

        String operation = requireNonNullElse(request.getOperation(), "");
        if (!OPERATIONS.contains(operation)) {
            throw new Refusal(
                    "the operation " + UserText.quoted(operation) + " is unknown",
                    "use CREATE, UPDATE, DELETE or CONNECT");
        }
        if (awaitsItsForm(request)) {
            return Optional.empty();
        }
        Form form = formOf(request);
        if (form.isShared()
                && (StringUtils.hasLength(request.getSubResource())
                        || (subjectOf(request) instanceof ObjectNode json && !form.describesEtcd(json)))) {
            return Optional.empty();
        }
        Context context = Context.ofRequest(requesterOf(request), Context.Observations.STATUS);
        return findWrite(request, operation, form).map(write -> write.in(context));
    }

    static Context.Requester requesterOf(AdmissionRequest request) {
        UserInfo user = requireNonNullElse(request.getUserInfo(), new UserInfo());
        List<String> groups = new ArrayList<>(requireNonNullElse(user.getGroups(), List.of()));
        groups.removeIf(Objects::isNull);
        return new Context.Requester(requireNonNullElse(user.getUsername(), ""), groups);
    }

    /** Whether the request is for a kind that belongs to everyone, which only a rule may deny. */
    boolean isForSharedKind(AdmissionRequest request) {
        return Forms.withResource(forms, resourceOf(request)).stream().anyMatch(Form::isShared);
    }

    /** While a form is being switched on, the pods that do not have it yet already get its requests. */
    private boolean awaitsItsForm(AdmissionRequest request) {
        String resource = resourceOf(request);
        return Forms.withResource(forms, resource).isEmpty()
                && subjectOf(request) instanceof ObjectNode json
                && Forms.withResource(Forms.ALL, resource).stream()
                        .anyMatch(form -> form.isShared() && form.describesEtcd(json));
    }

    private static @Nullable Object subjectOf(AdmissionRequest request) {
        return request.getObject() instanceof ObjectNode ? request.getObject() : request.getOldObject();
    }

    private static String resourceOf(AdmissionRequest request) {
        GroupVersionResource resource = request.getResource();
        return resource == null ? "" : joined(resource.getResource(), ".", resource.getGroup());
    }

    private Optional<Write> findWrite(AdmissionRequest request, String operation, Form form) throws Refusal {
        boolean isScale = "scale".equals(request.getSubResource());

        if (operation.equals("CONNECT") || (isScale && form.scaleField().isEmpty())) {
            return Optional.empty();
        }
        StatedKind kind = isScale
                ? SCALE
                : new StatedKind(form.kind().apiVersion(), form.kind().name());
        requireKind("request.kind", kindOf(request.getKind()), kind);
        if ("status".equals(request.getSubResource())) {
            return Optional.empty();
        }
        if (operation.equals("DELETE")) {
            return request.getOldObject() instanceof ObjectNode
                    ? Optional.of(Write.delete(form, read(request, "oldObject", request.getOldObject(), kind, form)))
                    : Optional.empty();
        }
        ClusterDocument object = read(request, "object", request.getObject(), kind, form);
        if (operation.equals("CREATE") && !isScale) {
            requireBoundedModel("object", object);
            return Optional.of(Write.create(form, object));
        }
        ClusterDocument stored = read(request, "oldObject", request.getOldObject(), kind, form);
        if (object.isTooLarge() || stored.isTooLarge()) {
            // The object is too large to judge, but removing a finalizer from it must still work.
            if (Stream.of(Fields.SPEC, Fields.ANNOTATIONS)
                    .allMatch(field -> object.written(field).equals(stored.written(field)))) {
                return Optional.empty();
            }
            requireBoundedModel("object", object);
            requireBoundedModel("oldObject", stored);
        }
        return Optional.of(isScale ? Write.scale(form, object, stored) : Write.update(form, object, stored));
    }

    private ClusterDocument read(
            AdmissionRequest request, String name, @Nullable Object value, StatedKind kind, Form form) throws Refusal {
        if (!(value instanceof ObjectNode json)) {
            boolean absent = value == null || (value instanceof JsonNode node && node.isNull());
            throw new Refusal(
                    "request." + name + (absent ? " is missing" : " is not a JSON object"),
                    "this " + request.getOperation() + " needs the " + kind.kind() + " there");
        }
        StatedKind stated = new StatedKind(
                json.path("apiVersion").asText(""), json.path("kind").asText(""));
        if (stated.kind().isEmpty() && kindOf(request.getKind()).kind().isEmpty()) {
            throw new Refusal("request." + name + " has no kind", "give it the apiVersion and kind " + kind);
        }
        requireKind("request." + name, stated, kind);
        return form.read(
                reader,
                kind.equals(SCALE) ? asCluster(json, form.scaleField().orElseThrow()) : json,
                requireNonNullElse(request.getNamespace(), ""));
    }

    private static void requireBoundedModel(String name, ClusterDocument document) throws Refusal {
        if (document.isTooLarge()) {
            throw new Refusal(
                    "request." + name + " " + ClusterDocument.TOO_LARGE + ", or if it is already stored, delete it");
        }
    }

    private static ObjectNode asCluster(ObjectNode scale, FieldPath size) {
        // Go leaves out a replica count of 0.
        JsonNode replicas = scale.path("spec").path("replicas");
        ObjectNode cluster = scale.objectNode();
        cluster.set("metadata", scale.get("metadata"));
        cluster.withObject("/" + String.join("/", size.parent().tokens()))
                .set(size.leaf(), replicas.isMissingNode() ? scale.numberNode(0) : replicas);
        return cluster;
    }

    /** A review that was written by hand may name no resource. A kind that fits no form is refused later. */
    private Form formOf(AdmissionRequest request) throws Refusal {
        List<Form> candidates = request.getResource() == null ? forms : Forms.withResource(forms, resourceOf(request));
        if (candidates.isEmpty()) {
            throw refusalOf(resourceOf(request));
        }
        if (candidates.size() == 1) {
            return candidates.get(0);
        }
        StatedKind stated = kindOf(request.getKind()).apiVersion().isEmpty()
                        && subjectOf(request) instanceof ObjectNode json
                ? new StatedKind(
                        json.path("apiVersion").asText(), json.path("kind").asText())
                : kindOf(request.getKind());
        return Forms.likeliest(candidates, stated.apiVersion(), stated.kind());
    }

    private Refusal refusalOf(String resource) {
        String subject = "the request is for " + UserText.quoted(resource);
        return Forms.dedicated(Forms.withResource(Forms.ALL, resource)).stream()
                .findFirst()
                .map(form -> new Refusal(
                        subject + ", but the form " + form.name() + " is off",
                        "add it to --forms, or " + narrowTheRules()))
                .orElseGet(() -> new Refusal(subject + ", not an EtcdCluster", narrowTheRules()));
    }

    private String narrowTheRules() {
        return "limit the webhook configuration to "
                + forms.stream()
                        .map(form ->
                                form.kind().resource() + " in " + form.kind().apiVersion())
                        .collect(joining(" and "));
    }

    /** Compares only the values that are present, as a hand-written review may omit what it states elsewhere. */
    private void requireKind(String where, StatedKind stated, StatedKind expected) throws Refusal {
        boolean kindFits = stated.kind().isEmpty() || stated.kind().equals(expected.kind());
        boolean versionFits =
                stated.apiVersion().isEmpty() || stated.apiVersion().equals(expected.apiVersion());
        if (!kindFits || !versionFits) {
            throw new Refusal(where + " is " + stated + ", not " + expected, narrowTheRules());
        }
    }

    private static StatedKind kindOf(@Nullable GroupVersionKind kind) {
        return kind == null
                ? new StatedKind("", "")
                : new StatedKind(
                        joined(kind.getGroup(), "/", kind.getVersion()), requireNonNullElse(kind.getKind(), ""));
    }

    private static String joined(@Nullable String first, String separator, @Nullable String second) {
        boolean both = StringUtils.hasLength(first) && StringUtils.hasLength(second);
        return requireNonNullElse(first, "") + (both ? separator : "") + requireNonNullElse(second, "");
    }
}
