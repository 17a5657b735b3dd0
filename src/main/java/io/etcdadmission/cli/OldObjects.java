package io.etcdadmission.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;

/** Where check finds the object that a manifest would replace. */
interface OldObjects {
    /** More than one when it is ambiguous. */
    List<Old> find(String namespace, String name);

    /** Why an object counts as new, since a wrong path or namespace would silently skip the rules on a change. */
    Optional<String> whyNew(String name);

    /** Whether they come from the cluster, where a status without members is the truth rather than a gap. */
    boolean areStored();

    /** The origin is for messages. */
    record Old(String origin, ObjectNode json) {}
}
