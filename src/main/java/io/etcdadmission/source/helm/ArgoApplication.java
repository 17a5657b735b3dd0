package io.etcdadmission.source.helm;

import static io.etcdadmission.text.UserText.quoted;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.document.Fields;
import io.etcdadmission.source.Manifest;
import io.etcdadmission.source.Source;
import io.etcdadmission.source.UnreadObjects;
import io.etcdadmission.source.repository.RepositoryFolder;
import io.etcdadmission.text.PathText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;

/** Reads the charts of an Application as Argo CD's repository server does. */
record ArgoApplication(Manifest object, Neighbourhood around, Charts charts) {
    private static final Pattern TAG_OR_COMMIT =
            Pattern.compile("(?:refs/tags/.*|.*\\d\\.\\d.*|v\\d+|\\p{XDigit}{7,40})");

    static boolean isOne(Manifest document) {
        return document.kind().equals("Application")
                && document.tree().text("apiVersion").startsWith("argoproj.io/");
    }

    /** The fields of the sources that count. */
    static List<FieldPath> sourcesOf(Manifest object) {
        FieldPath several = Fields.SPEC.field("sources");
        FieldPath dry = Fields.SPEC.field("sourceHydrator").field("drySource");
        int count = several.in(object.json()).size();
        if (dry.in(object.json()).isObject()) {
            return List.of(dry);
        }
        return count == 0
                ? List.of(Fields.SPEC.field("source"))
                : IntStream.range(0, count).mapToObj(several::index).toList();
    }

    /** The sources that are charts. A folder of plain manifests is checked where it lies. */
    List<FieldPath> chartSources() {
        return sourcesOf(object).stream()
                .filter(field -> {
                    JsonNode source = field.in(object.json());
                    return !source.has("plugin")
                            && !source.has("kustomize")
                            && !source.has("directory")
                            && (source.has("chart")
                                    || source.has("helm")
                                    || (isOci(source)
                                            && UnreadObjects.isEtcdChart(
                                                    source.path("repoURL").asText()))
                                    || (source.has("path")
                                            && around.findChart(
                                                            source.get("path").asText())
                                                    .isPresent()));
                })
                .toList();
    }

    private static boolean isOci(JsonNode source) {
        return source.path("repoURL").asText().startsWith("oci://");
    }

    HelmRelease read(FieldPath field) {
        JsonNode source = field.in(object.json());
        RepositoryFolder chart = chartOf(source);
        // The last of these that has a setting decides it.
        List<Source> settings = new ArrayList<>(List.of(new Source(object, field.field("helm"), "")));
        Stream.of(".argocd-source.yaml", ".argocd-source-" + object.text(Fields.NAME) + ".yaml")
                .flatMap(name -> chart.document(name).stream())
                .forEach(file -> settings.add(new Source(file, FieldPath.ROOT.field("helm"), "")));
        Function<String, Source> setting = key -> settings.stream()
                .map(helm -> new Source(helm.document(), helm.field().field(key), ""))
                .reduce((earlier, later) -> valueOf(later).isMissingNode() ? earlier : later)
                .orElseThrow();
        Function<String, JsonNode> value = key -> valueOf(setting.apply(key));
        HelmRelease release = new HelmRelease(
                value.apply("releaseName").asText(object.text(Fields.NAME)),
                value.apply("namespace").asText(destination()),
                chart);
        value.apply("valueFiles")
                .forEach(file -> addFiles(
                        filled(file.asText()),
                        value.apply("ignoreMissingValueFiles").asBoolean(),
                        release));
        Source inline = setting.apply(value.apply("valuesObject").isObject() ? "valuesObject" : "values");
        release.values.add(
                valueOf(inline).isObject()
                        ? Values.at(inline.field(), inline.document())
                        : Values.inText(inline.field(), inline.document()));
        Source parameters = setting.apply("parameters");
        for (int i = 0; valueOf(parameters).isArray() && i < valueOf(parameters).size(); i++) {
            JsonNode parameter = valueOf(parameters).get(i);
            release.set(
                    parameter.path("forceString").asBoolean() ? "--set-string" : "--set",
                    parameter.path("name").asText(),
                    filled(parameter.path("value").asText("")),
                    parameters.document().placeOf(parameters.field().index(i)));
        }
        value.apply("fileParameters").forEach(parameter -> addFileParameter(parameter, release));
        Optional.ofNullable(value.apply("kubeVersion").textValue())
                .ifPresent(version -> release.flags.add("--kube-version=" + version));
        value.apply("apiVersions").forEach(version -> release.flags.add("--api-versions=" + version.asText()));
        return release;
    }

    private static JsonNode valueOf(Source setting) {
        return setting.field().in(setting.document().json());
    }

    private String destination() {
        return object.text(Fields.SPEC.field("destination").field("namespace"));
    }

    private String filled(String text) {
        return text.replaceAll(
                        "\\$(?:ARGOCD_APP_NAMESPACE\\b|\\{ARGOCD_APP_NAMESPACE})",
                        Matcher.quoteReplacement(destination()))
                .replaceAll(
                        "\\$(?:ARGOCD_APP_NAME\\b|\\{ARGOCD_APP_NAME})",
                        Matcher.quoteReplacement(object.text(Fields.NAME)));
    }

    private RepositoryFolder chartOf(JsonNode source) {
        String url = source.path("repoURL").asText();
        if (source.has("chart") || isOci(source)) {
            // Argo CD takes an address without a scheme for a registry.
            return charts.fetch(new Charts.Address(
                    url.contains("://") ? url : "oci://" + url,
                    isOci(source) ? "" : source.path("chart").asText(),
                    source.path("targetRevision").asText("").replaceFirst("^HEAD$", ""),
                    false));
        }
        requireUnpinned(source);
        return around.localChart(source.path("path").asText());
    }

    /** The files here stand for a branch, but not for a tag or a commit. */
    private static void requireUnpinned(JsonNode source) {
        if (TAG_OR_COMMIT.matcher(source.path("targetRevision").asText()).matches()) {
            throw Unrendered.inAnotherRevision();
        }
    }

    /** Where a path starts, and the rest of it. */
    private Map.Entry<RepositoryFolder, String> locate(String path, HelmRelease release) {
        if (!path.startsWith("$")) {
            return Map.entry(
                    path.startsWith("/") ? release.chart.top() : release.chart, StringUtils.stripStart(path, "/"));
        }
        String ref = StringUtils.substringBefore(path.substring(1), '/');
        requireUnpinned(sourcesOf(object).stream()
                .map(field -> field.in(object.json()))
                .filter(source -> source.path("ref").asText().equals(ref))
                .findFirst()
                .orElseThrow(() -> Unrendered.broken("no source has the ref " + quoted(ref), "add one")));
        return Map.entry(around.folder().top(), StringUtils.substringAfter(path, '/'));
    }

    private void addFiles(String written, boolean mayBeMissing, HelmRelease release) {
        Map.Entry<RepositoryFolder, String> start = locate(written, release);
        String path = start.getValue();
        String folder = PathText.folderOf(path);
        List<String> matching = !path.contains("*")
                ? List.of(path)
                : start.getKey().folder(folder).stream()
                        .flatMap(found -> found.names().stream())
                        .filter(name -> FilenameUtils.wildcardMatch(name, PathText.nameOf(path)))
                        .map(folder::concat)
                        .toList();
        for (String file : matching.isEmpty() ? List.of(path) : matching) {
            if (!mayBeMissing
                    || file.contains("://")
                    || start.getKey().find(file).isPresent()) {
                release.values.add(Values.inFile(start.getKey(), file, object));
            }
        }
    }

    private void addFileParameter(JsonNode parameter, HelmRelease release) {
        Map.Entry<RepositoryFolder, String> start =
                locate(parameter.path("path").asText(), release);
        Manifest file = start.getKey()
                .text(start.getValue())
                .orElseThrow(() -> Unrendered.broken(
                        "the repository has no file " + quoted(start.getValue()), "correct the path"));
        release.flags.add("--set-literal=" + parameter.path("name").asText() + "=" + file.text(Manifest.TEXT));
    }
}
