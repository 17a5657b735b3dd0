package io.etcdadmission.apiserver.routing;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.apiserver.ApiObject;
import io.etcdadmission.apiserver.Column;
import io.etcdadmission.apiserver.Documents;
import io.etcdadmission.apiserver.Resource;
import io.etcdadmission.apiserver.negotiation.RequestedKind;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Objects as the rows that {@code kubectl get} prints. */
final class Table {
    @JsonInclude(JsonInclude.Include.NON_NULL)
    private record Row(
            List<@Nullable Object> cells, @Nullable Object object) {}

    private Table() {}

    static String includedPart(Query query) {
        return query.oneOf("includeObject", "Metadata", "Object", "None");
    }

    static <T extends ApiObject> Object of(Resource<T> resource, Page<T> page, Query query) {
        String included = includedPart(query);
        Instant now = Instant.now();
        List<Column<T>> columns = new ArrayList<>();
        columns.add(Column.text(
                "Name", "The object's name.", object -> object.metadata().getName()));
        columns.addAll(resource.columns());
        columns.add(Column.text(
                "Age",
                "The time since its creation.",
                object -> Age.of(object.metadata().getCreationTimestamp(), now)));

        ObjectNode table = Documents.of(RequestedKind.TABLE.apiVersion(), RequestedKind.TABLE.kind())
                .set("metadata", page.metadata());
        ArrayNode definitions = table.putArray("columnDefinitions");
        columns.forEach(column -> definitions
                .addObject()
                .put("name", column.name())
                .put("type", column.type())
                // The format "name" makes kubectl prefix the cell with the kind when it lists several kinds.
                .put("format", definitions.size() == 1 ? "name" : "")
                .put("description", column.description())
                .put("priority", 0));
        // Each row is made as it is written.
        return table.putPOJO(
                "rows",
                page.objects().stream()
                        .map(object -> new Row(cells(columns, object), included(resource, object, included)))
                        .iterator());
    }

    private static <T> List<@Nullable Object> cells(List<Column<T>> columns, T object) {
        List<@Nullable Object> cells = new ArrayList<>();
        columns.forEach(column -> cells.add(column.cell().apply(object)));
        return cells;
    }

    private static <T extends ApiObject> @Nullable Object included(Resource<T> resource, T object, String what) {
        return switch (what) {
            case "Object" -> Documents.of(resource, object);
            case "Metadata" -> Documents.metadataOf(object);
            default -> null;
        };
    }
}
