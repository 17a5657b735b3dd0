package io.etcdadmission.check;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.audit.ServedForms;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.kubeclient.Api;
import io.etcdadmission.policy.Context;
import io.etcdadmission.policy.Form;
import io.etcdadmission.report.Place;
import io.etcdadmission.restmapper.RestMapper;
import java.util.List;
import java.util.Optional;

/** The objects that the cluster has now, fetched one by one so that {@code get} is all the permission needed. */
final class LiveObjects implements OldObjects {
    private final Api api;
    private final RestMapper names;

    LiveObjects(Api api, List<Form> forms) {
        this.api = api;
        this.names = new RestMapper(api);
        // Fails early on a wrong context. With several forms, a missing CRD matters only if a manifest needs it.
        if (!Forms.inClusters(forms).isEmpty()) {
            ServedForms.find(forms, names, absent -> {});
        }
    }

    @Override
    public List<Old> find(Form form, String namespace, String name, String file) {
        if (!form.kind().isInClusters()) {
            return List.of();
        }
        return ServedForms.find(form, names).in(namespace).find(api, name, Api.JSON).stream()
                .map(json -> new Old("", new Place("the cluster", 0, false), (ObjectNode) json, form))
                .toList();
    }

    @Override
    public Optional<String> whyNew(Form form, String namespace, String name) {
        return Optional.of(
                form.kind().isInClusters()
                        ? "the cluster has no object with this namespace and name"
                        : "it is not read from a cluster; give its earlier version with --old");
    }

    @Override
    public Context context() {
        return Context.ofCluster(Context.RelatedObjects.UNKNOWN);
    }
}
