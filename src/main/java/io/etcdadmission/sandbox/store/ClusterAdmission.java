package io.etcdadmission.sandbox.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.admission.Hooks;
import io.etcdadmission.apiserver.ApiError;
import io.etcdadmission.apiserver.Call;
import io.etcdadmission.apiserver.storage.Strategy;
import io.fabric8.kubernetes.api.model.authentication.UserInfo;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sends writes through the two hooks, as the chart registers them. Scaling is judged as an update of the cluster. */
record ClusterAdmission(Hooks hooks, Function<StoredCluster, ObjectNode> toJson) implements Strategy<StoredCluster> {
    @Override
    public StoredCluster prepareForCreate(Call call, StoredCluster object) {
        return mutated(call, object, null);
    }

    @Override
    public void validateCreate(Call call, StoredCluster object) {
        ask(hooks::validate, call, object, null);
    }

    @Override
    public StoredCluster prepareForUpdate(Call call, StoredCluster object, StoredCluster stored) {
        return isOfStatus(call) ? object : mutated(call, object, stored);
    }

    @Override
    public void validateUpdate(Call call, StoredCluster object, StoredCluster stored) {
        if (!isOfStatus(call)) {
            ask(hooks::validate, call, object, stored);
        }
    }

    @Override
    public void validateDelete(Call call, StoredCluster stored) {
        ask(hooks::validate, call, null, stored);
    }

    private static boolean isOfStatus(Call call) {
        return call.subresource().equals("status");
    }

    // Only the spec is taken: the defaults touch only spec and status, and an API server discards the status.
    private StoredCluster mutated(Call call, StoredCluster object, @Nullable StoredCluster stored) {
        return new StoredCluster(
                object.metadata(), ask(hooks::mutate, call, object, stored).get("spec"), object.status());
    }

    private JsonNode ask(
            Function<Hooks.Request, Hooks.Answer> hook,
            Call call,
            @Nullable StoredCluster object,
            @Nullable StoredCluster stored) {
        UserInfo user = new UserInfo();
        user.setUsername(call.user().name());
        user.setGroups(call.user().groups());
        Hooks.Answer answer = hook.apply(new Hooks.Request(
                user, object == null ? null : toJson.apply(object), stored == null ? null : toJson.apply(stored)));
        answer.warnings().forEach(call.warnings());
        if (answer.denial() != null) {
            throw ApiError.of(answer.denial());
        }
        return answer.object();
    }
}
