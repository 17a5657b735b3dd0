package io.etcdadmission.report;

import static java.util.stream.Collectors.joining;

import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.Fields;
import io.etcdadmission.policy.Form;
import io.etcdadmission.text.UserText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The outcome for one object.
 *
 * @param place null for a stored object
 * @param owner its controlling owner as an argument for kubectl, if it is stored and has one
 * @param overlay the folder of the kustomization that it was built from, or empty
 */
public record Result(
        @Nullable Place place,
        String namespace,
        String name,
        @Nullable String owner,
        List<Remark> remarks,
        Form form,
        String overlay,
        Optional<Unread> unread,
        Reading reading,
        Optional<Health> health) {
    public static Result of(
            @Nullable Place place, Form form, ClusterDocument object, @Nullable String owner, List<Remark> remarks) {
        String name = object.text(Fields.NAME);
        return new Result(
                place,
                form.kind().isInClusters() ? object.namespace() : "",
                name.isEmpty() ? object.text(Fields.GENERATE_NAME) : name,
                owner,
                remarks,
                form,
                "",
                Optional.empty(),
                Reading.NONE,
                Optional.empty());
    }

    public Result builtFrom(String folder) {
        return new Result(place, namespace, name, owner, remarks, form, folder, unread, reading, health);
    }

    public Result withReading(Reading other) {
        return new Result(place, namespace, name, owner, remarks, form, overlay, unread, other, health);
    }

    public Result withHealth(Health other) {
        return new Result(place, namespace, name, owner, remarks, form, overlay, unread, reading, Optional.of(other));
    }

    /** Drops the warning {@code settings-unread}, because the commands report an unread etcd in their own way. */
    public Result withUnread(Optional<Unread> other) {
        List<Remark> all = new ArrayList<>(remarks);
        all.removeIf(remark -> remark.rule().equals(Unread.RULE) && remark.level() != Remark.Level.DENY);
        other.filter(etcd -> !etcd.failsTheRun()).map(Unread::asNote).ifPresent(all::add);
        return new Result(place, namespace, name, owner, all, form, overlay, other, reading, health);
    }

    boolean isAllowed() {
        return !has(Remark.Level.DENY) && unread.filter(Unread::failsTheRun).isEmpty();
    }

    /** For formats that need a file and a line. A stored object gets a path that names it. */
    Place fileOf(@Nullable Place known) {
        return known == null
                ? new Place(String.join("/", "cluster", namespace, form.kind().name(), name), 1, false)
                : known.withALine();
    }

    /** The object's name, which for a base's object needs the overlay to be unique. */
    public String title() {
        return fullName() + (overlay.isEmpty() ? "" : " in " + UserText.oneLine(overlay));
    }

    public String fullName() {
        return UserText.plain(namespace) + (namespace.isEmpty() ? "" : "/") + UserText.plain(name);
    }

    boolean has(Remark.Level level) {
        return remarks.stream().anyMatch(remark -> remark.level() == level);
    }

    /** Formats a remark as one line that also names the object and the field, as far as they have names. */
    String describe(Remark remark) {
        return Stream.of(title(), remark.field().toString(), remark.message())
                .filter(part -> !part.isEmpty())
                .collect(joining(": "));
    }
}
