package io.etcdadmission.source;

import static io.etcdadmission.text.UserText.quoted;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.etcdadmission.document.Fields;
import io.etcdadmission.document.Sops;
import io.etcdadmission.etcd.Flag;
import io.etcdadmission.etcd.plan.UnseenSettings;
import io.etcdadmission.forms.Forms;
import io.etcdadmission.forms.kubeadm.KubeadmForm;
import io.etcdadmission.forms.workload.PodContainers;
import io.etcdadmission.forms.workload.WorkloadForm;
import io.etcdadmission.policy.Form;
import io.etcdadmission.policy.Kind;
import io.etcdadmission.text.Spelling;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Recognises the documents that run an etcd although no form can read them. */
public final class UnreadObjects {
    private static final Pattern ETCD_CHART = Pattern.compile("(?:.*[-/])?etcd(?:-cluster|-ha)?(?:-v?\\d[^/]*\\.tgz)?");
    private static final List<String> OF_A_SUBCHART =
            List.of("replicaCount", "replicas", "image", "persistence", "extraEnvVars", "resources");
    private static final List<String> OF_A_CLIENT = List.of("endpoints", "host", "hosts", "servers");
    private static final Set<String> OTHER_OPERATORS_KINDS = Set.of("Etcd", "EtcdCluster");
    private static final Pattern TEMPLATED_WORD = Pattern.compile("(?:[^\\s{]*+\\{\\{[^{}]*+}})++\\S*+");
    private static final Set<String> READ_FIELDS =
            Set.of("name", "image", "replicas", "size", "version", "command", "args", "extraArgs", "etcdOptions");
    private static final Set<String> MAY_BE_ENCRYPTED = Set.of("value", "args", "etcdOptions", "annotations");
    public static final UnseenSettings TEMPLATE = new UnseenSettings(
            "it is a template", "check the rendered text, and leave the template out with --exclude");

    private UnreadObjects() {}

    /** Why a document of no form is an etcd all the same. Only what the given forms are about counts. */
    static Optional<UnseenSettings> ofNoForm(
            JsonNode json, String apiVersion, String kind, String file, List<Form> forms) {
        Optional<UnseenSettings> mistyped = mistyped(json, apiVersion, kind, forms);
        if (mistyped.isPresent() || !forms.contains(WorkloadForm.POD)) {
            return mistyped;
        }
        if (Sops.hasSealed(json) && json.has("spec") && hidesItsPods(json, kind) && (file + json).contains("etcd")) {
            return Optional.of(Sops.UNSEEN);
        }
        if (!kind.isEmpty()
                && !isOfAForm(apiVersion, kind)
                && runsEtcdInPods(json)
                && Fields.OWNERS.in(json).isEmpty()) {
            return unseen(
                    "the rules do not read the kind " + quoted(kind) + " of " + quoted(apiVersion),
                    "run etcd in a StatefulSet of apps/v1");
        }
        if (OTHER_OPERATORS_KINDS.contains(kind)
                && json.has("spec")
                && !json.at("/spec/clusterType").asText().equals("imported")) {
            return unseen(
                    "the rules do not know the operator behind " + quoted(apiVersion),
                    "run audit, which judges the workload that it makes");
        }
        if (installsEtcd(json, kind)) {
            return unseen(
                    "its Helm chart runs etcd, and has not been rendered",
                    kind.equals("HelmRelease") || kind.equals("Application")
                            ? "pass --render to check"
                            : "pipe the output of helm template with these values to check");
        }

        return configuresAnInstaller(json, apiVersion)
                ? unseen(
                        "the rules do not read this installer's settings for etcd",
                        "check them as a file of ETCD_* variables")
                : Optional.empty();
    }

    /** Why a document of a form does not say what etcd would get. */
    static Optional<UnseenSettings> ofAForm(JsonNode json, Form form) {
        // The other forms take a placeholder for one unknown value, as cloud-init fills in some on each machine.
        if (!form.kind().isInClusters() || form instanceof KubeadmForm) {
            return Optional.empty();
        }
        if (Sops.hasSealed(json) && isEncrypted(json.path("spec"))) {
            return Optional.of(Sops.UNSEEN);
        }
        return isTemplated(json.path("metadata"), "") || isTemplated(json.path("spec"), "")
                ? Optional.of(TEMPLATE)
                : Optional.empty();
    }

    private static Optional<UnseenSettings> unseen(String problem, String fix) {
        return Optional.of(new UnseenSettings(problem, fix));
    }

    private static boolean isOfAForm(String apiVersion, String kind) {
        return !kind.isEmpty()
                && Forms.ALL.stream().anyMatch(form -> form.kind().is(apiVersion, kind));
    }

    /** kOps, Rancher, RKE1 and kind each have a place of their own for the settings of the control plane's etcd. */
    private static boolean configuresAnInstaller(JsonNode json, String apiVersion) {
        return json.path("spec").has("etcdClusters")
                || json.at("/spec/rkeConfig/machineGlobalConfig").has("etcd-arg")
                || json.at("/services/etcd").has("extra_args")
                || (apiVersion.startsWith("kind.x-k8s.io/")
                        && json.findValues("kubeadmConfigPatches").stream()
                                .flatMap(JsonNode::valueStream)
                                .anyMatch(patch -> patch.asText().contains("\netcd:")));
    }

    private static Optional<UnseenSettings> mistyped(JsonNode json, String apiVersion, String kind, List<Form> forms) {
        if (isOfAForm(apiVersion, kind)) {
            return Optional.empty();
        }
        String group = apiVersion.contains("/") ? StringUtils.substringBefore(apiVersion, '/') : "";
        for (Form form : forms) {
            Kind ours = form.kind();
            boolean hasOurGroup = isNear(group, ours.group())
                    || (form instanceof WorkloadForm
                            && List.of("", "apps", "extensions").contains(group));
            if (form.isShared()
                    && !ours.version().isEmpty()
                    && (form.isServed() || !ours.isInClusters())
                    && hasOurGroup
                    && isNear(kind, ours.name())
                    && form.describesEtcd(json)) {
                return Optional.of(
                        kind.equals(ours.name())
                                ? wrongField("apiVersion", apiVersion, ours.apiVersion())
                                : wrongField("kind", kind, ours.name()));
            }
        }
        return Optional.empty();
    }

    static UnseenSettings wrongField(String name, String written, String expected) {
        return new UnseenSettings(
                name + (written.isEmpty() ? " is missing" : " " + quoted(written) + " is not known"),
                "write " + name + ": " + expected);
    }

    static boolean isNear(String written, String name) {
        return written.equals(name) || Spelling.nearest(written, List.of(name)).isPresent();
    }

    private static boolean runsEtcdInPods(JsonNode json) {
        return json.findParents("containers").stream().anyMatch(PodContainers::haveEtcd);
    }

    private static boolean hidesItsPods(JsonNode json, String kind) {
        return Sops.isCiphertext(kind)
                || json.findValuesAsText("image").stream().anyMatch(Sops::isCiphertext);
    }

    /** Flux, Argo CD, k3s, kustomize and helmfile each have a way of their own to name a chart. */
    private static boolean installsEtcd(JsonNode json, String kind) {
        JsonNode spec = json.path("spec");
        Stream<JsonNode> releases = switch (kind) {
            case "HelmRelease", "HelmChart" -> Stream.of(spec);
            case "Application", "ApplicationSet" ->
                Stream.concat(
                        spec.findValues("source").stream(),
                        spec.findValues("sources").stream().flatMap(JsonNode::valueStream));
            case "", "Kustomization" ->
                Stream.concat(
                        json.path("helmCharts").valueStream(),
                        json.path("releases").valueStream().filter(release -> release.has("chart")));
            default -> Stream.empty();
        };
        return releases.anyMatch(release -> Stream.of(
                                release.path("chart"),
                                release.at("/chart/spec/chart"),
                                release.at("/chartRef/name"),
                                release.has("chart") ? MissingNode.getInstance() : release.path("name"),
                                release.path("repoURL").asText().startsWith("oci:")
                                        ? release.path("repoURL")
                                        : MissingNode.getInstance())
                        .anyMatch(chart -> isEtcdChart(chart.asText()))
                || Stream.of(release.path("values"), release.path("valuesInline"), release.at("/helm/valuesObject"))
                        .anyMatch(UnreadObjects::enablesSubchart));
    }

    public static boolean isEtcdChart(String name) {
        return ETCD_CHART.matcher(name).matches();
    }

    private static boolean enablesSubchart(JsonNode values) {
        JsonNode etcd = values.path("etcd");
        return etcd.path("enabled").asBoolean(true)
                && (OF_A_SUBCHART.stream().anyMatch(etcd::has)
                        || (etcd.has("enabled") && OF_A_CLIENT.stream().noneMatch(etcd::has)));
    }

    private static boolean isEncrypted(JsonNode value) {
        return Sops.isCiphertext(value.asText())
                || (value.isArray() && value.valueStream().anyMatch(UnreadObjects::isEncrypted))
                || value.propertyStream()
                        .anyMatch(member ->
                                !MAY_BE_ENCRYPTED.contains(member.getKey()) && isEncrypted(member.getValue()));
    }

    /** Other programs' settings, such as Vault's annotations, use the same braces for templates of their own. */
    private static boolean isTemplated(JsonNode value, String key) {
        if (value.isTextual()) {
            return value.textValue().contains("{{")
                    && READ_FIELDS.contains(key)
                    && TEMPLATED_WORD.matcher(value.textValue()).matches();
        }
        if (value.isArray()) {
            for (JsonNode entry : value) {
                if (isTemplated(entry, key)) {
                    return true;
                }
            }
            return false;
        }
        if (value.path("name").asText().startsWith(Flag.VARIABLE_PREFIX)) {
            return isTemplated(value.path("value"), "args");
        }
        boolean isAnotherProgram =
                value.has("image") && !(value.path("image") + " " + value.path("command")).contains("etcd");
        for (Map.Entry<String, JsonNode> member : value.properties()) {
            if (!isAnotherProgram && isTemplated(member.getValue(), member.getKey())) {
                return true;
            }
        }
        return false;
    }
}
