package io.etcdadmission.cli.manifest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.cluster.FieldPath;
import io.etcdadmission.compatibility.Internal;
import io.etcdadmission.forms.Form;
import io.etcdadmission.yaml.Located;

/** One cluster from a file. */
public final class Manifest {
    private final String file;
    private final Located root;
    private final ObjectNode json;

    private final Form form;

    Manifest(String file, Located root, Form form) {
        this.form = form;
        this.file = file;
        this.root = root;
        this.json = (ObjectNode) root.json();
        dropNullMembers(json.path("spec"));
    }

    public String file() {
        return file;
    }

    @Internal
    public Form form() {
        return form;
    }

    public int line() {
        return root.line();
    }

    public int lineOf(FieldPath field) {
        return root.lineOf(field.tokens());
    }

    /**
     * Returns the object as the hooks would receive it. The API server first drops the spec's null members, which no
     * schema allows.
     */
    public ObjectNode json() {
        return json;
    }

    private static void dropNullMembers(JsonNode value) {
        if (value instanceof ObjectNode object) {
            object.removeNulls();
        }
        value.forEach(Manifest::dropNullMembers);
    }
}
