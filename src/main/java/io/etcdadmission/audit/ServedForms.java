package io.etcdadmission.audit;

import static java.util.stream.Collectors.joining;

import io.etcdadmission.forms.Forms;
import io.etcdadmission.kubeclient.ApiFailure;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Kind;
import io.etcdadmission.restmapper.ApiResource;
import io.etcdadmission.restmapper.NoMatch;
import io.etcdadmission.restmapper.RestMapper;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Finds the resources of forms in a cluster's discovery. */
public final class ServedForms {
    private ServedForms() {}

    /** Finds the form's resource. Fails with an {@link ApiFailure} when the cluster does not serve it. */
    public static ApiResource find(Form form, RestMapper mapper) {
        return findIfServed(form, mapper).orElseThrow(() -> notServed(List.of(form)));
    }

    /**
     * Finds one version of each kind. Passes each kind that the cluster lacks to {@code absent}, and fails if it lacks
     * them all.
     */
    public static Map<Form, ApiResource> find(List<Form> forms, RestMapper mapper, Consumer<Form> absent) {
        Map<Form, ApiResource> served = new LinkedHashMap<>();
        List<Form> missing = new ArrayList<>();
        for (String resource : Forms.inClusters(forms).stream()
                .map(form -> form.kind().qualifiedResource())
                .distinct()
                .toList()) {
            List<Form> versions = Forms.withResource(forms, resource);
            versions.stream()
                    .flatMap(form -> findIfServed(form, mapper).map(found -> Map.entry(form, found)).stream())
                    .findFirst()
                    .ifPresentOrElse(
                            found -> served.put(found.getKey(), found.getValue()), () -> missing.add(versions.get(0)));
        }
        if (served.isEmpty()) {
            throw notServed(missing);
        }
        missing.forEach(absent);
        return served;
    }

    private static Optional<ApiResource> findIfServed(Form form, RestMapper mapper) {
        Kind kind = form.kind();
        try {
            return Optional.of(
                    mapper.forKind(kind.name(), kind.group(), kind.version()).first());
        } catch (NoMatch e) {
            if (e.isCertain()) {
                return Optional.empty();
            }
            throw new ApiFailure(String.valueOf(e.getMessage()));
        }
    }

    private static ApiFailure notServed(List<Form> forms) {
        return new ApiFailure("the cluster does not serve "
                + forms.stream()
                        .map(form -> form.kind().qualifiedResource() + " in "
                                + form.kind().version())
                        .collect(joining(" or "))
                + "; install the CRD, or pass --context");
    }
}
