package io.etcdadmission;

import static java.util.stream.Collectors.toMap;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.fge.jsonpatch.JsonPatchException;
import com.github.fge.jsonpatch.mergepatch.JsonMergePatch;
import io.etcdadmission.admission.Json;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.ClusterReader;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.forms.kstone.KstoneForm;
import io.etcdadmission.policy.Action;
import io.etcdadmission.policy.Context;
import io.etcdadmission.policy.CustomRule;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Glob;
import io.etcdadmission.policy.Policy;
import io.etcdadmission.policy.Profile;
import io.etcdadmission.policy.Rule;
import io.etcdadmission.policy.RuleText;
import io.etcdadmission.policy.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;
import org.yaml.snakeyaml.Yaml;

/** Objects and reviews for tests, written as YAML differences from one sound cluster. */
public final class Fixtures {
    public static final ObjectMapper MAPPER = Json.newMapper();
    public static final ClusterReader READER = new ClusterReader(MAPPER);
    public static final Policy POLICY = Forms.CATALOG.policy(Forms.DEFAULT_SETTINGS);
    public static final String UID = "5f0c6c1e-0000-4000-8000-000000000001";

    private static final JsonNode SOUND = yaml(Path.of("src/test/resources/sound-cluster.yaml"));

    static {
        quietenTheClient();
    }

    /** Outside Spring, Logback's default level would print every byte that the client sends and receives. */
    static void quietenTheClient() {
        ((Logger) LoggerFactory.getLogger("org.apache.hc")).setLevel(Level.WARN);
    }

    private Fixtures() {}

    public static JsonNode yaml(String text) {
        return MAPPER.valueToTree(new Yaml().load(text));
    }

    public static JsonNode yaml(Path file) {
        try {
            return yaml(Files.readString(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static JsonNode json(String text) {
        try {
            return MAPPER.readTree(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The sound cluster with a JSON merge patch applied, so null removes a field. */
    public static ObjectNode cluster(String mergePatch) {
        return merged(SOUND, yaml(mergePatch));
    }

    public static ObjectNode merged(JsonNode base, JsonNode mergePatch) {
        try {
            return (ObjectNode) JsonMergePatch.fromJson(mergePatch).apply(base.deepCopy());
        } catch (JsonPatchException e) {
            throw new IllegalArgumentException(e);
        }
    }

    /** With the status of a cluster whose members have all started. */
    public static ObjectNode running(ObjectNode cluster, String version) {
        Form form = formOf(cluster);
        if (form != KstoneForm.FORM) {
            return (ObjectNode) form.asIfRunning(document(cluster), version)
                    .written(FieldPath.ROOT)
                    .deepCopy();
        }
        ObjectNode running = cluster.deepCopy();
        ArrayNode members = running.putObject("status").put("phase", "Running").putArray("members");
        for (int i = 0; i < Math.min(cluster.at("/spec/size").asInt(), 9); i++) {
            members.addObject()
                    .put("name", "orders-etcd-" + i)
                    .put("role", "Follower")
                    .put("version", version);
        }
        return running;
    }

    public static ClusterDocument document(ObjectNode json) {
        return formOf(json).read(READER, json, "prod");
    }

    /** An object that names no form counts as kstone's. */
    public static Form formOf(JsonNode object) {
        String apiVersion = object.path("apiVersion").asText();
        String kind = object.path("kind").asText();
        return Forms.find(Forms.ALL, apiVersion, kind, object, "etcd.yaml")
                .or(() -> Forms.ALL.stream()
                        .filter(form -> !kind.isEmpty() && form.kind().is(apiVersion, kind))
                        .findFirst())
                .orElse(KstoneForm.FORM);
    }

    public static ObjectNode createReview(JsonNode object) {
        return review("CREATE", object, null);
    }

    public static ObjectNode updateReview(JsonNode object, JsonNode stored) {
        return review("UPDATE", object, stored);
    }

    public static ObjectNode review(String operation, JsonNode object, JsonNode stored) {
        ObjectNode review = (ObjectNode) yaml("""
                apiVersion: admission.k8s.io/v1
                kind: AdmissionReview
                request:
                  kind: {group: etcd.tkestack.io, version: v1alpha1, kind: EtcdCluster}
                  resource: {group: etcd.tkestack.io, version: v1alpha1, resource: etcdclusters}
                  name: orders
                  namespace: prod
                  userInfo: {username: admin}
                """);
        ObjectNode request =
                review.withObjectProperty("request").put("uid", UID).put("operation", operation);
        Stream.of(object, stored)
                .filter(Objects::nonNull)
                .map(side -> formOf(side).kind())
                .forEach(kind -> {
                    request.withObjectProperty("kind")
                            .put("group", kind.group())
                            .put("version", kind.version())
                            .put("kind", kind.name());
                    request.withObjectProperty("resource")
                            .put("group", kind.group())
                            .put("version", kind.version())
                            .put("resource", kind.resource());
                });
        request.set("object", object);
        request.set("oldObject", stored);
        return review;
    }

    public static Settings settings(Profile profile, List<Glob> repositories, List<String> waiverGroups, Rule... own) {
        List<CustomRule> custom = Stream.of(own)
                .map(rule -> new CustomRule(rule, new RuleText("", "", ""), Forms.ALL, List.of()))
                .toList();
        return new Settings(
                profile,
                Forms.DEFAULT_SETTINGS.defaults(),
                Map.of(),
                List.of(),
                repositories,
                waiverGroups,
                Forms.ALL,
                custom,
                List.of());
    }

    /** A policy in which every built-in rule is off. */
    public static Policy policyOf(Profile profile, Rule... rules) {
        return Forms.CATALOG.policy(settings(profile, List.of(), List.of(), rules)
                .withActions(POLICY.rules().stream().collect(toMap(Rule::id, rule -> Action.IGNORE))));
    }

    public static Context askedBy(String group) {
        return Context.ofRequest(new Context.Requester("admin", List.of(group)), Context.Observations.STATUS);
    }

    public static List<Rule> rulesOf(Form form) {
        return POLICY.rules().stream()
                .filter(rule -> POLICY.formsOf(rule).contains(form))
                .toList();
    }
}
