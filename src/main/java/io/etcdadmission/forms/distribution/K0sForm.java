package io.etcdadmission.forms.distribution;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.etcd.Url;
import io.etcdadmission.etcd.plan.Image;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.etcd.plan.Plan;
import io.etcdadmission.forms.shared.Arguments;
import io.etcdadmission.forms.shared.Expansion;
import io.etcdadmission.forms.shared.NamedValue;
import io.etcdadmission.policy.Kind;

/** Makes the plan of a k0s configuration, alone or inside k0sctl's. */
final class K0sForm extends DistributionForm {
    private static final String GROUP = "k0s.k0sproject.io";
    static final K0sForm FORM = new K0sForm(new Kind(GROUP, "v1beta1", "ClusterConfig", ""), FieldPath.ROOT);

    /** The same file under the kind that early releases had. */
    static final K0sForm OLD = new K0sForm(new Kind(GROUP, "v1beta1", "Cluster", ""), FieldPath.ROOT);

    static final K0sForm IN_K0SCTL = new K0sForm(
            new Kind("k0sctl.k0sproject.io", "v1beta1", "Cluster", ""),
            Fields.SPEC.field("k0s").field("config"));

    private static final FieldPath VERSION = Fields.SPEC.field("k0s").field("version");

    private final FieldPath storage;

    private K0sForm(Kind kind, FieldPath config) {
        super(kind);
        storage = config.field("spec").field("storage");
    }

    @Override
    public boolean describesEtcd(JsonNode json) {
        JsonNode written = storage.in(json);
        return !written.path("type").asText().equals("kine")
                && !written.path("etcd").hasNonNull("externalCluster");
    }

    @Override
    public Plan plan(ClusterDocument document) {
        FieldPath extraArgs = storage.field("etcd").field("extraArgs");
        FieldPath rawArgs = storage.field("etcd").field("rawArgs");
        Invocation.Builder settings =
                withOwnFlags("k0s", extraArgs, "https://127.0.0.1:2379", "https://" + Url.POD_ADDRESS + ":2380");
        NamedValue.allIn(extraArgs, document.written(extraArgs)).forEach(flag -> flag.addTo(settings));
        // k0s fills in no variables, so $(NAME) must be a template's placeholder, whose value is not known.
        Expansion unknown = Expansion.in(document);
        unknown.mayDefineMore();
        Arguments.parse(Arguments.Entry.allIn(rawArgs, document.written(rawArgs)), unknown, settings);
        return Plan.ofOneMember(
                Image.unstated(document.assumedRelease()
                        .or(() -> BundledEtcd.Version.parse(document.text(VERSION))
                                .flatMap(BundledEtcd.K0S::in))),
                settings.build());
    }
}
