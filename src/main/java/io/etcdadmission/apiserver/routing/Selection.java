package io.etcdadmission.apiserver.routing;

import static java.util.Objects.requireNonNullElse;

import io.etcdadmission.apiserver.ApiObject;
import io.etcdadmission.apiserver.selectors.FieldSelector;
import io.etcdadmission.apiserver.selectors.LabelSelector;
import java.util.Map;
import java.util.function.Predicate;

/** The objects that a call's label and field selectors both match. */
final class Selection {
    private Selection() {}

    static <T extends ApiObject> Predicate<T> of(Operation<T> operation) {
        LabelSelector labels = new LabelSelector(operation.query().get("labelSelector"));
        return FieldSelector.parse(operation.query().get("fieldSelector"))
                .on(operation.resource())
                .and(object ->
                        labels.matches(requireNonNullElse(object.metadata().getLabels(), Map.of())));
    }
}
