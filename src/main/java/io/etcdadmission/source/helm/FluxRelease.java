package io.etcdadmission.source.helm;

import static io.etcdadmission.text.UserText.quoted;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.hash.Hashing;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.document.Sops;
import io.etcdadmission.report.Place;
import io.etcdadmission.source.Manifest;
import io.etcdadmission.source.repository.RepositoryFolder;
import io.etcdadmission.text.UserText;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a HelmRelease as Flux's controllers do. */
record FluxRelease(Manifest object, Neighbourhood around, Charts charts) {
    private static final int LONGEST_NAME = 53;
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{\\w++");
    private static final Pattern QUOTED = Pattern.compile("(?s)([\"'])(.*)\\1");

    static boolean isOne(Manifest document) {
        return document.kind().equals("HelmRelease")
                && document.tree().text("apiVersion").startsWith("helm.toolkit.fluxcd.io/");
    }

    private JsonNode spec() {
        return object.json().path("spec");
    }

    private String ownNamespace() {
        return object.text(Fields.NAMESPACE);
    }

    private Manifest referred(JsonNode reference, String namespace) {
        String kind = reference.path("kind").asText();
        String name = reference.path("name").asText();
        return around.find(kind, reference.path("namespace").asText(namespace), name)
                .orElseThrow(() -> Unrendered.outOfReach(
                        "the " + UserText.plain(kind) + " " + quoted(name) + " is not in the input",
                        "check its file in the same run"));
    }

    HelmRelease read() {
        Optional<Manifest> referred = Optional.of(spec().path("chartRef"))
                .filter(JsonNode::isObject)
                .map(reference -> referred(reference, ownNamespace()));
        JsonNode wanted = referred.map(found -> found.json().path("spec")).orElse(spec().at("/chart/spec"));
        boolean isInGit = wanted.at("/sourceRef/kind").asText().equals("GitRepository");
        RepositoryFolder chart =
                referred.filter(found -> found.kind().equals("OCIRepository")).isPresent()
                        ? artifact(wanted)
                        : chartOf(wanted, referred.orElse(object).text(Fields.NAMESPACE), isInGit);
        HelmRelease release =
                new HelmRelease(name(), spec().path("targetNamespace").asText(ownNamespace()), chart);
        RepositoryFolder files = isInGit ? chart.top() : chart;
        for (JsonNode file : wanted.path("valuesFiles")) {
            release.dropsChartValues = true;
            if (files.find(file.asText()).isPresent()
                    || !wanted.path("ignoreMissingValuesFiles").asBoolean()) {
                release.values.add(Values.inFile(files, file.asText(), object));
            }
        }
        spec().path("valuesFrom").forEach(reference -> addValues(reference, release));
        release.values.add(Values.at(Fields.SPEC.field("values"), object));
        spec().path("postRenderers").forEach(renderer -> release.postRenderers.add(renderer.path("kustomize")));
        release.values.forEach(layer -> VARIABLE.matcher(layer.json().toString())
                .results()
                .forEach(variable -> release.substituted.add(variable.group())));
        return release;
    }

    private String name() {
        String target = spec().path("targetNamespace").asText("");
        String name =
                spec().path("releaseName").asText((target.isEmpty() ? "" : target + "-") + object.text(Fields.NAME));
        return name.length() <= LONGEST_NAME
                ? name
                : name.substring(0, 40) + "-"
                        + Hashing.sha256()
                                .hashString(name, StandardCharsets.UTF_8)
                                .toString()
                                .substring(0, 12);
    }

    private RepositoryFolder artifact(JsonNode source) {
        JsonNode ref = source.path("ref");
        String url = source.path("url").asText();
        String version = ref.has("digest") ? "" : ref.path("semver").asText("");
        String suffix = ref.has("digest")
                ? "@" + ref.get("digest").asText()
                : version.isEmpty() ? ":" + ref.path("tag").asText("latest") : "";
        return charts.fetch(new Charts.Address(
                url + suffix, "", version, source.path("insecure").asBoolean()));
    }

    private RepositoryFolder chartOf(JsonNode wanted, String namespace, boolean isInGit) {
        JsonNode reference = wanted.path("sourceRef");
        String chart = wanted.path("chart").asText();
        if (isInGit) {
            // Flux's own GitRepository is often not among the files.
            boolean isPinned = around.find(
                            "GitRepository",
                            reference.path("namespace").asText(namespace),
                            reference.path("name").asText())
                    .map(source -> source.json().at("/spec/ref"))
                    .filter(ref -> Stream.of("tag", "semver", "commit").anyMatch(ref::has))
                    .isPresent();
            if (isPinned) {
                throw Unrendered.inAnotherRevision();
            }
            return around.localChart(chart);
        }
        JsonNode source = referred(reference, namespace).json().path("spec");
        return charts.fetch(new Charts.Address(
                source.path("url").asText(),
                chart,
                wanted.path("version").asText("*"),
                source.path("insecure").asBoolean()));
    }

    private void addValues(JsonNode reference, HelmRelease release) {
        String kind = reference.path("kind").asText();
        String target = reference.path("targetPath").asText("");
        FieldPath key =
                FieldPath.ROOT.field("data").key(reference.path("valuesKey").asText("values.yaml"));
        if (kind.equals("Secret") && !target.isEmpty()) {
            // No value of a Secret is read. One value is a password, for which any other does as well.
            set(release, target, "\"secret\"", true, object.placeOf(FieldPath.ROOT));
            return;
        }
        Optional<Manifest> holder =
                around.find(kind, ownNamespace(), reference.path("name").asText());
        if (reference.path("optional").asBoolean()
                && holder.filter(found ->
                                kind.equals("Secret") || !found.text(key).isEmpty())
                        .isEmpty()) {
            return;
        }
        if (kind.equals("Secret")) {
            throw Unrendered.outOfReach(
                    "the values in the Secret " + quoted(reference.path("name").asText()) + " are not read",
                    "take each secret value with a targetPath, or pipe the output of helm template to check");
        }
        Manifest found = holder.orElseGet(() -> referred(reference, ownNamespace()));
        if (!key.in(found.json()).isTextual() || Sops.isCiphertext(found.text(key))) {
            throw Unrendered.broken("its ConfigMap has no readable key " + quoted(key.leaf()), "correct valuesKey");
        }
        if (target.isEmpty()) {
            release.values.add(Values.inText(key, found));
        } else {
            set(release, target, found.text(key), reference.path("literal").asBoolean(), found.placeOf(key));
        }
    }

    /** Flux merges the inline values last, so one of those wins over a {@code targetPath}. */
    private void set(HelmRelease release, String target, String value, boolean isLiteral, Place place) {
        Matcher quoted = QUOTED.matcher(value);
        if (!spec().path("values").at("/" + target.replace('.', '/')).isValueNode()) {
            release.set(
                    isLiteral || quoted.matches() ? "--set-string" : "--set",
                    target,
                    quoted.matches() ? quoted.group(2) : value,
                    place);
        }
    }
}
