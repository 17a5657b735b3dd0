package io.etcdadmission.check;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.policy.Context;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Write;
import io.etcdadmission.report.Place;
import io.etcdadmission.source.Manifest;
import java.util.List;
import java.util.Optional;

/** Where check finds the object that a manifest would replace. */
interface OldObjects {

    /** Returns the old objects that the one in this file would replace. More than one means that the match is ambiguous. */
    List<Old> find(Form form, String namespace, String name, String file);

    /** Why an object counts as new, since a wrong path or namespace would silently skip the rules on a change. */
    Optional<String> whyNew(Form form, String namespace, String name);

    /** Whether this file held an etcd before the change. */
    default boolean wereIn(String file) {
        return false;
    }

    /** Learns of each document of the input. */
    default void see(Manifest document) {}

    /** Adds the ConfigMaps and Secrets that the input lacks. */
    default ObjectNode completed(Form form, ObjectNode object, String defaultNamespace) {
        return object;
    }

    /** The etcds that the input changes without holding them. Call it after every file has been read. */
    List<Manifest> changedIndirectly();

    default Context contextOf(Write write) {
        return Context.NONE;
    }

    /** Reports what the rules could not find out. Call it after they have all run. */
    default void finish() {}

    /**
     * An old object.
     *
     * @param file the input that held it, which for a rendered object is its kustomization
     * @param place where it was written
     */
    record Old(String file, Place place, ObjectNode json, Form form) {}
}
