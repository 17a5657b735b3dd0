package io.etcdadmission.forms;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.forms.compose.ComposeForm;
import io.etcdadmission.forms.configfile.ConfigFileForm;
import io.etcdadmission.forms.configfile.VariableFileForm;
import io.etcdadmission.forms.distribution.DistributionForm;
import io.etcdadmission.forms.etcdoperator.EtcdOperatorForm;
import io.etcdadmission.forms.kstone.KstoneForm;
import io.etcdadmission.forms.kubeadm.KubeadmForm;
import io.etcdadmission.forms.systemd.SystemdForm;
import io.etcdadmission.forms.workload.WorkloadForm;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Settings;
import io.etcdadmission.policy.rules.RuleCatalog;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The forms that this release knows. */
public final class Forms {
    public static final List<Form> ALL = Stream.of(
                    List.<Form>of(KstoneForm.FORM, EtcdOperatorForm.FORM),
                    WorkloadForm.ALL,
                    KubeadmForm.ALL,
                    List.<Form>of(ConfigFileForm.FORM, VariableFileForm.FORM),
                    List.<Form>of(SystemdForm.FORM, ComposeForm.FORM),
                    DistributionForm.forms())
            .flatMap(List::stream)
            .toList();

    // Rules on one topic stand together, whichever form they belong to. A rule need not be named here.
    private static final String RULE_ORDER = """
            quorum-lost alarm-raised cluster-split member-down rollout-stalled claim-terminating quota-near
            certificate-expiring settings-drift upgrade-unhealthy quota-below-database
            field-type field-unknown name-format name-long cluster-domain-format cluster-domain-immutable control-paused
            provider-unknown delete-protected cluster-removed protected-label protected-dependency quorum-at-stake
            data-at-stake guard-limited size-range fault-tolerance scale-up scale-down replicas-membership
            members-disagree cluster-cannot-form peers-change disruption-budget scale-deletes-claims update-refused
            learner-count learner-index learner-is-voter learner-seed learner-swap learner-unsupported client-port-range
            client-port-immutable load-balancer-provider load-balancer-plaintext version-format version-unsupported
            version-tag version-advisory version-downgrade version-skip upgrade-prerequisite image-not-rolled-out
            repository-format repository-allowed init-image-empty tls-source-conflict tls-client-cert-missing
            tls-mixed-sources tls-off tls-not-served tls-not-issued tls-san tls-immutable tls-change-ignored secret-name
            credential-namespace secret-missing secret-invalid storage-immutable storage-missing storage-invalid
            storage-shared storage-small storage-class-missing data-at-risk ephemeral-restart rollout-stuck
            change-ignored change-dormant resize-unsafe template-ignored affinity-ineffective pod-template-invalid
            resources-invalid resources-unusable memory-small reserved-label settings-unread container-command
            bitnami-setting flag-syntax flag-unknown flag-value flag-timing flag-env-conflict flag-bootstrap
            flag-cannot-serve flag-reserved flag-listener flag-force-new-cluster probe-fails probe-needs-quorum
            flag-data-dir flag-file flag-ineffective setting-ignored quota-lowered flag-risky flag-unverified
            flag-deprecated memory-unlimited members-colocated compaction-off version-outdated
            """;

    public static final RuleCatalog CATALOG = new RuleCatalog(ALL, List.of(StringUtils.split(RULE_ORDER)));
    public static final Settings DEFAULT_SETTINGS = Settings.byDefault(ALL);

    private Forms() {}

    public static List<String> namesOf(List<Form> forms) {
        return forms.stream().map(Form::name).distinct().toList();
    }

    /** The forms whose documents are objects in a cluster. */
    public static List<Form> inClusters(List<Form> forms) {
        return forms.stream().filter(Form::isServed).toList();
    }

    /** The forms whose kind is made for etcd alone. */
    public static List<Form> dedicated(List<Form> forms) {
        return forms.stream().filter(form -> !form.isShared()).toList();
    }

    /** Finds the forms by a name such as {@code etcdclusters.operator.etcd.io}. There is one for each version. */
    public static List<Form> withResource(List<Form> forms, String qualifiedResource) {
        return inClusters(forms).stream()
                .filter(form -> form.kind().qualifiedResource().equals(qualifiedResource))
                .toList();
    }

    /** Finds the form of a document that describes an etcd. The file's name may be empty. */
    public static Optional<Form> find(List<Form> forms, String apiVersion, String kind, JsonNode json, String file) {
        for (Form form : forms) {
            if (form.kind().is(apiVersion, kind) && form.describesEtcd(json, file)) {
                return Optional.of(form);
            }
        }
        return Optional.empty();
    }

    /** The form of that kind, or else the one that is nearest to it, so that a refusal can say what differs. */
    public static Form likeliest(List<Form> forms, String apiVersion, String kind) {
        List<Form> ofVersion = forms.stream()
                .filter(form -> form.kind().apiVersion().equals(apiVersion))
                .toList();
        return ofVersion.stream()
                .filter(form -> form.kind().name().equals(kind))
                .findFirst()
                .orElse(ofVersion.isEmpty() ? forms.get(0) : ofVersion.get(0));
    }

    /** Names what the forms read, as in "EtcdCluster of etcd.tkestack.io or etcd of the form workload". */
    public static String describe(List<Form> forms) {
        List<String> shared = namesOf(forms.stream().filter(Form::isShared).toList());
        return Stream.concat(
                        dedicated(forms).stream().map(form -> form.kind().toString()),
                        shared.isEmpty() ? Stream.of() : Stream.of("etcd of the form " + String.join(" or ", shared)))
                .collect(joining(" or "));
    }
}
