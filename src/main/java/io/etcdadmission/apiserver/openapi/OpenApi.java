package io.etcdadmission.apiserver.openapi;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.apiserver.Registry;
import io.etcdadmission.apiserver.Resource;
import io.etcdadmission.apiserver.Verb;
import io.etcdadmission.apiserver.patch.Patch;
import io.etcdadmission.schema.Schemas;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.http.MediaType;
import org.springframework.util.DigestUtils;

/** One OpenAPI document, in version 2 or 3: the paths of some resources, with their types. */
public final class OpenApi {
    private final Registry registry;
    private final boolean isV3;
    private final OpenApiDefinitions definitions;
    private final ObjectNode paths = JsonNodeFactory.instance.objectNode();

    private OpenApi(Registry registry, Schemas schemas, boolean isV3) {
        this.registry = registry;
        this.isV3 = isV3;
        this.definitions = new OpenApiDefinitions(schemas, isV3);
    }

    /** Returns all OpenAPI documents, by path. */
    public static Map<String, ObjectNode> documents(Registry registry, Schemas schemas, ObjectNode info) {
        Map<String, ObjectNode> documents = new HashMap<>();
        documents.put(
                "/openapi/v2",
                new OpenApi(registry, schemas, false)
                        .describe(
                                registry.versions().stream()
                                        .flatMap(List::stream)
                                        .toList(),
                                info));
        ObjectNode index = info.objectNode();
        ObjectNode listed = index.putObject("paths");
        documents.put("/openapi/v3", index);
        for (List<Resource<?>> resources : registry.versions()) {
            String path = "apis/" + resources.get(0).apiVersion();
            ObjectNode document = new OpenApi(registry, schemas, true).describe(resources, info);
            documents.put("/openapi/v3/" + path, document);
            // Clients cache by this URL.
            String hash = DigestUtils.md5DigestAsHex(document.toString().getBytes(StandardCharsets.UTF_8));
            listed.putObject(path).put("serverRelativeURL", "/openapi/v3/" + path + "?hash=" + hash);
        }
        return documents;
    }

    private ObjectNode describe(List<Resource<?>> resources, ObjectNode info) {
        resources.forEach(this::addPaths);
        ObjectNode document = isV3
                ? info.objectNode().put("openapi", "3.0.0")
                : info.objectNode().put("swagger", "2.0");
        document.set("info", info);
        document.set("paths", paths);
        (isV3 ? document.putObject("components") : document).set(isV3 ? "schemas" : "definitions", definitions.all());
        return document;
    }

    private void addPaths(Resource<?> resource) {
        String root = "/apis/" + resource.apiVersion();
        String collection = root + (resource.isNamespaced() ? "/namespaces/{namespace}/" : "/") + resource.plural();
        String one = collection + "/{name}";
        resource.verbs().forEach(verb -> add(verb, resource, verb.isOnCollection() ? collection : one));
        if (resource.isNamespaced() && resource.verbs().contains(Verb.LIST)) {
            add(Verb.LIST, resource, root + "/" + resource.plural());
        }
        registry.subresourcesOf(resource)
                .forEach((name, view) -> view.verbs().forEach(verb -> add(verb, view, one + "/" + name)));
        if (isV3 && resource.verbs().contains(Verb.CREATE) && !resource.verbs().contains(Verb.PATCH)) {
            ObjectNode patch = operation(resource, one, "patch", "patch")
                    .put(
                            "description",
                            "Not served. kubectl looks here to learn that the server validates fields; else it needs the right to list CRDs.");
            parameter(patch, "fieldValidation", "query", "string");
            patch.putObject("responses").putObject("405").put("description", "Method Not Allowed");
        }
    }

    private void add(Verb verb, Resource<?> resource, String path) {
        switch (verb) {
            case GET -> answers(operation(resource, path, "get", "get"), "200", definitions.referToObject(resource));
            case LIST -> addList(resource, path);
            case CREATE -> addWrite(resource, operation(resource, path, "post", "post"), "201");
            case UPDATE -> addWrite(resource, operation(resource, path, "put", "put"), "200");
            case PATCH -> addPatch(resource, operation(resource, path, "patch", "patch"));
            case DELETE, DELETECOLLECTION -> {
                ObjectNode delete = operation(resource, path, "delete", verb.toString());
                parameter(delete, "dryRun", "query", "string");
                delete.putObject("responses").putObject("200").put("description", "Success");
            }
            case WATCH -> {
                // A watch is described as a parameter of the list operation.
            }
        }
    }

    private void addList(Resource<?> resource, String path) {
        ObjectNode list = operation(resource, path, "get", "list");
        Stream.of("labelSelector", "fieldSelector", "continue")
                .forEach(name -> parameter(list, name, "query", "string"));
        parameter(list, "limit", "query", "integer");
        if (resource.verbs().contains(Verb.WATCH)) {
            parameter(list, "watch", "query", "boolean");
            parameter(list, "resourceVersion", "query", "string");
        }
        answers(list, "200", definitions.referToList(resource));
    }

    private void addWrite(Resource<?> resource, ObjectNode write, String code) {
        carry(bodyOf(write), definitions.referToObject(resource));
        answers(write, code, definitions.referToObject(resource));
    }

    // kubectl apply chooses its kind of patch by these media types.
    private void addPatch(Resource<?> resource, ObjectNode patch) {
        ObjectNode body = bodyOf(patch);
        for (Patch.Type type : Patch.Type.values()) {
            (isV3 ? body.withObjectProperty("content").putObject(type.mediaType) : body).putObject("schema");
            if (!isV3) {
                patch.withArrayProperty("consumes").add(type.mediaType);
            }
        }
        answers(patch, "200", definitions.referToObject(resource));
    }

    private ObjectNode bodyOf(ObjectNode write) {
        Stream.of("fieldValidation", "dryRun").forEach(name -> parameter(write, name, "query", "string"));
        ObjectNode body = isV3
                ? write.putObject("requestBody")
                : write.withArrayProperty("parameters")
                        .addObject()
                        .put("name", "body")
                        .put("in", "body");
        return body.put("required", true);
    }

    private ObjectNode operation(Resource<?> resource, String path, String method, String action) {
        ObjectNode operation = paths.withObjectProperty(path).putObject(method);
        // The id is built from the path, so it is unique in the cluster's merged document.
        operation.put("operationId", action + path.replaceAll("\\W+", "_").replaceFirst("_$", ""));
        operation.put("x-kubernetes-action", action);
        operation.set(OpenApiDefinitions.KIND_EXTENSION, OpenApiDefinitions.kindOf(resource, resource.kind()));
        Stream.of("namespace", "name")
                .filter(name -> path.contains("{" + name + "}"))
                .forEach(name -> parameter(operation, name, "path", "string").put("required", true));
        return operation;
    }

    private ObjectNode parameter(ObjectNode operation, String name, String place, String type) {
        ObjectNode parameter = operation
                .withArrayProperty("parameters")
                .addObject()
                .put("name", name)
                .put("in", place);
        (isV3 ? parameter.putObject("schema") : parameter).put("type", type);
        return parameter;
    }

    private void answers(ObjectNode operation, String code, ObjectNode schema) {
        carry(operation.putObject("responses").putObject(code).put("description", "Success"), schema);
    }

    private void carry(ObjectNode message, ObjectNode schema) {
        (isV3 ? message.putObject("content").putObject(MediaType.APPLICATION_JSON_VALUE) : message)
                .set("schema", schema);
    }
}
