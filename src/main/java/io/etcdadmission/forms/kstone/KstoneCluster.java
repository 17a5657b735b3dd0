package io.etcdadmission.forms.kstone;

import static com.google.common.base.Suppliers.memoize;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.zafarkhaja.semver.Version;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.document.Versions;
import io.etcdadmission.etcd.plan.Plan;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** What kstone's operator makes of one document. Each part is worked out on first use, as defaulting needs none. */
final class KstoneCluster {
    private final ClusterDocument document;
    private final Supplier<Map<String, Plan>> plans;
    private final Supplier<Optional<Version>> version;
    private volatile Supplier<Spec> spec;
    private volatile Supplier<EtcdCluster.Status> status;
    private volatile Supplier<MemberCommand> command;

    private KstoneCluster(ClusterDocument document) {
        this.document = document;
        plans = memoize(() -> Map.of("", KstoneForm.FORM.plan(document)));
        version = memoize(() -> Versions.parse(document.text(KstoneFields.VERSION)));
        spec = memoize(() -> document.decoded(Fields.SPEC, Spec.class).orElse(Spec.EMPTY));
        status = memoize(
                () -> document.decoded(Fields.STATUS, EtcdCluster.Status.class).orElse(EtcdCluster.Status.EMPTY));
        command = memoize(() -> new MemberCommand(document));
    }

    static KstoneCluster of(ClusterDocument document) {
        return document.readAs(KstoneCluster.class, KstoneCluster::new);
    }

    static String domainOf(ClusterDocument document) {
        String written = document.text(KstoneFields.CLUSTER_DOMAIN);
        return written.isEmpty() ? "cluster.local" : written;
    }

    Map<String, Plan> plans() {
        return plans.get();
    }

    Spec spec() {
        return spec.get();
    }

    List<EtcdCluster.Member> members() {
        return status.get().members();
    }

    MemberCommand command() {
        return command.get();
    }

    /** {@code spec.version}, when it can be read. */
    Optional<Version> version() {
        return version.get();
    }

    /** The lowest version that a member reports, else {@code spec.version}; empty when none can be read. */
    Optional<Version> runningVersion() {
        return Versions.lowest(members().stream().map(EtcdCluster.Member::version))
                .or(this::version);
    }

    /** Takes over an earlier version's parts, as far as their inputs are the same. */
    void reuse(KstoneCluster earlier) {
        Predicate<FieldPath> isKept = field -> document.written(field).equals(earlier.document.written(field));
        if (isKept.test(KstoneFields.MEMBERS)) {
            status = earlier.status;
        }
        if (MemberCommand.INPUTS.stream().allMatch(isKept)
                && document.namespace().equals(earlier.document.namespace())) {
            command = earlier.command;
            spec = isKept.test(Fields.SPEC) ? earlier.spec : memoize(() -> specWithPartsOf(earlier.spec()));
        }
    }

    /** Binds all but the two large parts. */
    private Spec specWithPartsOf(Spec other) {
        ObjectNode rest = JsonNodeFactory.instance.objectNode();
        document.decoded(Fields.SPEC).forEachEntry(rest::set);
        Spec own = document.bind(rest.without(List.of("secure", "template")), Spec.class);
        return new Spec(
                own.provider(),
                own.size(),
                own.version(),
                own.repository(),
                own.clientPort(),
                own.learners(),
                other.secure(),
                other.template());
    }
}
