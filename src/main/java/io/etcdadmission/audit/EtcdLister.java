package io.etcdadmission.audit;

import io.etcdadmission.forms.Forms;
import io.etcdadmission.kubeclient.Api;
import io.etcdadmission.kubeclient.ApiFailure;
import io.etcdadmission.kubeclient.Pages;
import io.etcdadmission.policy.Form;
import io.etcdadmission.restmapper.ApiResource;
import io.etcdadmission.restmapper.RestMapper;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Lists the etcds of a cluster.
 *
 * @param notes takes a line for each kind that is left out
 */
public record EtcdLister(Api api, Consumer<String> notes) {
    private static final int PAGE_SIZE = 250;

    /** Finds the resources of the forms. If the user has named the forms, each that the cluster lacks gets a note. */
    public Map<Form, ApiResource> resourcesOf(List<Form> forms, RestMapper names) {
        if (forms.equals(Forms.ALL)) {
            return ServedForms.find(forms, names, absent -> {});
        }
        return ServedForms.find(
                forms,
                names,
                absent -> notes.accept("the cluster does not serve "
                        + absent.kind().qualifiedResource()
                        + (absent.isShared() ? ", so that kind" : ", so the form " + absent.name())
                        + " is left out"));
    }

    /** Lists the forms that the user may list, and returns whether those are all of them. */
    public boolean forEachPage(
            Map<Form, ApiResource> resources, String namespace, String selector, BiConsumer<Form, Pages.Page> reader) {
        Map<Form, ApiFailure> forbidden = new LinkedHashMap<>();
        resources.forEach((form, resource) -> {
            try {
                Pages.forEach(api, resource.in(namespace), selector, PAGE_SIZE, page -> reader.accept(form, page));
            } catch (ApiFailure e) {
                if (!e.isForbidden()) {
                    throw e;
                }
                forbidden.put(form, e);
                if (forbidden.size() == resources.size()) {
                    // An account that may list nothing gets one error, and no note for each kind.
                    throw forbidden.values().iterator().next();
                }
            }
        });
        forbidden.forEach((form, failure) ->
                notes.accept((form.isShared() ? "the kind " + form.kind().name() : "the form " + form.name())
                        + " is left out: " + failure.getMessage()));
        return forbidden.isEmpty();
    }
}
