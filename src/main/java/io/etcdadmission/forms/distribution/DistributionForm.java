package io.etcdadmission.forms.distribution;

import io.etcdadmission.document.FieldPath;
import io.etcdadmission.etcd.Folders;
import io.etcdadmission.etcd.InitialCluster;
import io.etcdadmission.etcd.Listeners;
import io.etcdadmission.etcd.Origin;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.forms.shared.FileForm;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Kind;
import io.etcdadmission.policy.RuleSet;
import io.etcdadmission.policy.rules.etcd.DataDirRules;
import io.etcdadmission.policy.rules.etcd.FlagRules;
import io.etcdadmission.policy.rules.etcd.ProbeRules;
import io.etcdadmission.policy.rules.etcd.ProductionRules;
import java.util.List;
import java.util.stream.Stream;

/** The configuration of a Kubernetes distribution that runs etcd itself. */
public abstract class DistributionForm extends FileForm {
    DistributionForm(Kind kind) {
        super("distribution", kind);
    }

    public static List<Form> forms() {
        return List.of(K3sForm.FORM, K3sUnitForm.FORM, TalosForm.FORM, K0sForm.FORM, K0sForm.IN_K0SCTL, K0sForm.OLD);
    }

    @Override
    public void configure(RuleSet rules) {
        super.configure(rules);
        rules.add(ProbeRules.PROBE_FAILS);
        // This etcd serves kube-apiserver, which compacts it.
        rules.remove(List.of(ProductionRules.COMPACTION_OFF, FlagRules.FLAG_ENV_CONFLICT, DataDirRules.FLAG_DATA_DIR));
    }

    /** k3s, RKE2 and Talos set these under their old names, beside which etcd 3.6 refuses the new ones. */
    static void addOwnChecks(Invocation.Builder settings) {
        settings.ownFlag("experimental-initial-corrupt-check", "true");
        settings.ownFlag("experimental-watch-progress-notify-interval", "5s");
    }

    /** Starts with the flags that every distribution sets, whose exact values depend on the node. */
    static Invocation.Builder withOwnFlags(String launcher, FieldPath arguments, String clientUrls, String peerUrls) {
        Invocation.Builder settings = Invocation.builder(launcher, arguments, Origin.NONE);
        Stream.of("name", Folders.DATA_DIR, InitialCluster.FLAG, "advertise-client-urls", "initial-advertise-peer-urls")
                .forEach(flag -> settings.ownUnknownFlag(flag, flag));
        settings.ownFlag(Listeners.CLIENT, clientUrls);
        settings.ownFlag(Listeners.PEER, peerUrls);
        settings.ownCertificate("", "server.crt", "server.key", "ca.crt");
        settings.ownCertificate("peer-", "peer.crt", "peer.key", "ca.crt");
        return settings;
    }
}
