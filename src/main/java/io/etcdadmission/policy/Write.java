package io.etcdadmission.policy;

import static java.util.Objects.requireNonNull;

import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.Fields;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.running.Disruption;
import io.etcdadmission.text.UserText;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/**
 * What is being judged. A create has no stored object and a delete no new one; there the one object stands for both,
 * which reads as "nothing changes" and spares every rule a null check.
 */
public record Write(Operation operation, Form form, ClusterDocument object, ClusterDocument stored, Context context) {
    public enum Operation {
        CREATE,
        UPDATE,
        /** An update of which only the size is known. */
        SCALE,
        DELETE,
        /** A request about one of the stored object's pods or claims, or about what is around it. The context has it. */
        DISRUPT,
        /** Not a write: a check of a stored object, in which existing faults are reported too. */
        AUDIT
    }

    public static Write create(Form form, ClusterDocument object) {
        return new Write(Operation.CREATE, form, object, object, Context.NONE);
    }

    public static Write update(Form form, ClusterDocument object, ClusterDocument stored) {
        return new Write(Operation.UPDATE, form, object, stored, Context.NONE);
    }

    public static Write scale(Form form, ClusterDocument object, ClusterDocument stored) {
        return new Write(Operation.SCALE, form, object, stored, Context.NONE);
    }

    public static Write delete(Form form, ClusterDocument stored) {
        return new Write(Operation.DELETE, form, stored, stored, Context.NONE);
    }

    public static Write disrupt(
            Form form, ClusterDocument stored, Optional<Context.Requester> requester, Disruption disruption) {
        return new Write(
                Operation.DISRUPT,
                form,
                stored,
                stored,
                new Context(requester, Context.RelatedObjects.UNKNOWN, Context.Observations.of(disruption)));
    }

    public static Write audit(Form form, ClusterDocument stored) {
        return new Write(Operation.AUDIT, form, stored, stored, Context.NONE);
    }

    public Write in(Context other) {
        return new Write(operation, form, object, stored, other);
    }

    public PlannedWrite planned() {
        return new PlannedWrite(operation, planOf(object), planOf(stored));
    }

    private Plan planOf(ClusterDocument document) {
        Collection<Plan> plans = form.plans(document).values();
        return plans.isEmpty() ? form.plan(document) : plans.iterator().next();
    }

    /** The write for each etcd in the object. One that is new to a stored object counts as unchanged. */
    public List<PlannedWrite> allPlanned() {
        if (!form.isShared()) {
            return List.of(planned());
        }
        List<PlannedWrite> all = new ArrayList<>();
        forEachPair(
                form.plans(object),
                form.plans(stored),
                (plan, before) -> all.add(new PlannedWrite(operation, plan, before)));
        return all;
    }

    /** Pairs each etcd with the stored one of its name, or else with itself. Those that are renamed are paired in order. */
    public static <T> void forEachPair(Map<String, T> now, Map<String, T> stored, BiConsumer<T, T> reader) {
        if (now.keySet().equals(stored.keySet())) {
            now.forEach((name, etcd) -> reader.accept(etcd, requireNonNull(stored.get(name))));
            return;
        }
        List<String> gone =
                stored.keySet().stream().filter(name -> !now.containsKey(name)).toList();
        Iterator<String> renamed = (now.size() == stored.size() ? gone : List.<String>of()).iterator();
        now.forEach((name, etcd) -> reader.accept(
                etcd,
                stored.getOrDefault(stored.containsKey(name) || !renamed.hasNext() ? name : renamed.next(), etcd)));
    }

    /** Whether the operator has seen a member, which may then hold data. A create's own status says nothing. */
    public boolean hasRun() {
        return planned().hasRun();
    }

    /** The same request about other objects. */
    public Write with(ClusterDocument otherObject, ClusterDocument otherStored) {
        return new Write(operation, form, otherObject, otherStored, context);
    }

    /** The commands have the same limit on an object's size as the webhook. */
    public Optional<String> whyTooLarge() {
        return object.isTooLarge() || stored.isTooLarge()
                ? Optional.of(UserText.plain(object.namespace() + "/" + object.text(Fields.NAME)) + " "
                        + ClusterDocument.TOO_LARGE)
                : Optional.empty();
    }

    boolean changesStoredObject() {
        return operation == Operation.UPDATE || operation == Operation.SCALE;
    }
}
