package io.etcdadmission.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.forms.Form;
import java.util.List;
import java.util.Optional;

/** Where check finds the object that a manifest would replace. */
interface OldObjects {
    /** Returns the old objects that the one in this file would replace. More than one means that the match is ambiguous. */
    List<Old> find(Form form, String namespace, String name, String file);

    /** Why an object counts as new, since a wrong path or namespace would silently skip the rules on a change. */
    Optional<String> whyNew(Form form, String name);

    /** Whether the objects come from the cluster. There, a status without members is accurate and not just left out. */
    boolean areStored();

    /** An old object, with a description of where it came from for use in messages. */
    record Old(String origin, ObjectNode json, Form form) {}
}
