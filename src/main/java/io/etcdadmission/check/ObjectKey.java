package io.etcdadmission.check;

import io.etcdadmission.policy.Form;

/** What an object is known by in both revisions. */
record ObjectKey(String kindAndName, String namespace, boolean hasName) {

    static ObjectKey of(Form form, String namespace, String name) {
        return new ObjectKey(form.kind().name() + "." + form.kind().group() + "/" + name, namespace, !name.isEmpty());
    }
}
