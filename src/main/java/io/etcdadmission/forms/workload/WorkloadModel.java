package io.etcdadmission.forms.workload;

import io.fabric8.kubernetes.api.model.Quantity;
import java.util.List;
import java.util.Map;

/** The types of the fields that a plan is made from. The API server checks all others. */
final class WorkloadModel {
    private WorkloadModel() {}

    record Templated(Spec spec) {}

    record Spec(int replicas, Pod template) {}

    record Pod(PodSpec spec) {}

    record PodSpec(List<Container> containers, List<Container> initContainers) {}

    record Container(String image, List<String> command, List<String> args, List<Variable> env, Resources resources) {}

    record Variable(String name, String value) {}

    record Resources(Map<String, Quantity> limits, Map<String, Quantity> requests) {}
}
