package io.etcdadmission.check;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Suppliers;
import io.etcdadmission.audit.EtcdLister;
import io.etcdadmission.audit.LiveReferences;
import io.etcdadmission.audit.LiveStates;
import io.etcdadmission.audit.ServedForms;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.kubeclient.Api;
import io.etcdadmission.kubeclient.ApiFailure;
import io.etcdadmission.observe.Examination;
import io.etcdadmission.policy.Context;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Reference;
import io.etcdadmission.policy.Write;
import io.etcdadmission.report.Place;
import io.etcdadmission.report.Remark;
import io.etcdadmission.restmapper.RestMapper;
import io.etcdadmission.source.Manifest;
import io.etcdadmission.source.Source;
import io.etcdadmission.text.UserText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListSet;
import org.apache.commons.lang3.StringUtils;

/** The objects that the cluster has now,  fetched one by one so that {@code get} is enough for every etcd in the input. */
final class LiveObjects implements OldObjects {
    private final Api api;
    private final LiveStates states;
    private final RestMapper names;

    private final LiveReferences lookups;
    private final CheckRun run;
    private final Map<String, Map<String, Manifest>> relatedByNamespace = new TreeMap<>();
    private final Set<String> inTheInput = new HashSet<>();
    private final Set<String> notes = new HashSet<>();
    // Rules run on other threads.
    private final Set<String> notesOnStates = new ConcurrentSkipListSet<>();

    LiveObjects(LiveStates states, LiveReferences lookups, CheckRun run) {
        List<Form> forms = run.policy().settings().forms();
        this.lookups = lookups;
        this.run = run;
        this.states = states;
        this.api = states.api();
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
        // No cluster serves a retired version, but it may have the object under today's.
        Form served = form.isServed()
                ? form
                : Forms.inClusters(Forms.ALL).stream()
                        .filter(other -> other.kind().name().equals(form.kind().name()))
                        .findFirst()
                        .orElse(form);
        return ServedForms.find(served, names).in(namespace).find(api, name, Api.JSON).stream()
                .map(json -> new Old(
                        "",
                        new Place("the cluster", 0, false),
                        completed(served, (ObjectNode) json, namespace),
                        served))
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
    public Context contextOf(Write write) {
        return Context.ofCluster(Context.RelatedObjects.UNKNOWN).seeing(Suppliers.memoize(() -> {
            Examination found = states.of(write.form(), write.stored()).get();
            found.notes()
                    .forEach(note -> notesOnStates.add(
                            UserText.plain(write.stored().namespace() + "/"
                                            + write.stored().text(Fields.NAME)) + ": " + note));
            return found.state();
        }));
    }

    @Override
    public void finish() {
        notesOnStates.forEach(this::note);
    }

    @Override
    public ObjectNode completed(Form form, ObjectNode object, String defaultNamespace) {
        return lookups.withSettings(form, List.of(object), defaultNamespace, this::note)
                .get(0);
    }

    private void note(String message) {
        if (notes.add(message)) {
            run.report().add(Remark.onTheRun(Remark.Level.NOTE, null, message));
        }
    }

    @Override
    public void see(Manifest document) {
        String namespace = StringUtils.defaultIfEmpty(document.text(Fields.NAMESPACE), run.defaultNamespace());
        if (List.of(Reference.CONFIG_MAP.name(), Reference.SERVICE.name()).contains(document.kind())) {
            relatedByNamespace
                    .computeIfAbsent(namespace, any -> new HashMap<>())
                    .put(document.kind() + "/" + document.text(Fields.NAME), document);
        } else {
            inTheInput.add(String.join("/", document.kind(), namespace, document.text(Fields.NAME)));
        }
    }

    /** The cluster's etcds that use a ConfigMap or a Service of the input. */
    @Override
    public List<Manifest> changedIndirectly() {
        List<Manifest> changed = new ArrayList<>();
        List<Form> workloads = run.policy().settings().forms().stream()
                .filter(form -> form.isServed() && form.usesConfigMaps())
                .toList();
        try {
            for (String namespace : workloads.isEmpty() ? Set.<String>of() : relatedByNamespace.keySet()) {
                EtcdLister lister = new EtcdLister(api, this::note);
                lister.forEachPage(
                        ServedForms.find(workloads, names, absent -> {}),
                        namespace,
                        "",
                        (form, page) -> page.objects().stream()
                                .filter(object -> form.describesEtcd(object)
                                        && !form.isCoveredByOwner(object)
                                        && !inTheInput.contains(String.join(
                                                "/",
                                                form.kind().name(),
                                                namespace,
                                                Fields.NAME.in(object).asText())))
                                .forEach(object ->
                                        withNewSettings(form, object, namespace).ifPresent(changed::add)));
            }
        } catch (ApiFailure e) {
            if (!e.isForbidden()) {
                throw e;
            }
            note(
                    "the etcds that use a ConfigMap or a Service of the input are not looked for, as you may not list workloads");
        }
        return changed;
    }

    private Optional<Manifest> withNewSettings(Form form, ObjectNode stored, String namespace) {
        Map<FieldPath, JsonNode> related = new LinkedHashMap<>();
        Map<List<String>, Source> sources = new LinkedHashMap<>();
        for (Reference reference : Reference.allIn(form, stored, namespace)) {
            Manifest object = requireNonNull(relatedByNamespace.get(namespace))
                    .get(reference.kind().name() + "/" + reference.name());
            if (object != null) {
                related.put(reference.field(), reference.partOf(object.json()));
                sources.put(reference.field().tokens(), new Source(object, FieldPath.ROOT, ""));
            }
        }
        return sources.values().stream()
                .findFirst()
                .map(Source::document)
                .map(first -> Manifest.madeUp(first.file(), stored, first.line(), form)
                        .tracedBy(field -> first.placeOf(FieldPath.ROOT), "its workload is not in the input")
                        .attached(related, sources));
    }
}
