package io.etcdadmission.source.helm;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.document.FieldPath;
import io.etcdadmission.report.Place;
import io.etcdadmission.source.Manifest;
import io.etcdadmission.source.repository.Kustomization;
import io.etcdadmission.source.repository.Kustomize;
import io.etcdadmission.source.repository.RepositoryFolder;
import io.etcdadmission.source.repository.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;

/** Renders releases. One instance serves both revisions, so that a release that has not changed is rendered once. */
public final class Helm {
    private static final List<String> OF_A_POST_RENDERER = List.of("patches", "images");

    /** What helm has made of a release. */
    public record Rendering(
            Path output,
            String namespace,
            Set<String> substituted,
            Function<Manifest, Function<FieldPath, Place>> places) {}

    private final HelmProgram helm;
    private final Charts charts;
    private final Once<List<Object>, Path> outputs = new Once<>();

    public Helm(Workspace workspace) {
        helm = new HelmProgram(workspace);
        charts = new Charts(helm);
    }

    /** Whether it is a HelmRelease, an Application or the file {@code Chart.yaml}. */
    public static boolean mayRender(Manifest document) {
        return FluxRelease.isOne(document) || ArgoApplication.isOne(document) || isChart(document);
    }

    public static boolean isChart(Manifest document) {
        return FilenameUtils.getName(document.file()).equals(Charts.FILE);
    }

    /** The folders of this repository that a release takes its charts from. */
    public static List<RepositoryFolder> localChartsOf(Manifest release, Neighbourhood around) {
        if (isChart(release)) {
            return List.of(around.folder());
        }
        return chartPathsOf(release)
                .flatMap(path -> around.findChart(path).stream())
                .toList();
    }

    /** The paths that a release names in Git. A document of another kind has none. */
    public static Stream<String> chartPathsOf(Manifest release) {
        JsonNode flux = release.json().at("/spec/chart/spec");
        return Stream.concat(
                        Stream.of(flux.path("chart"))
                                .filter(any ->
                                        flux.at("/sourceRef/kind").asText().equals("GitRepository")),
                        ArgoApplication.sourcesOf(release).stream()
                                .map(source -> source.in(release.json()).path("path")))
                .filter(path -> path.isTextual() && mayRender(release))
                .map(JsonNode::asText);
    }

    /**
     * Returns a rendering for each of the document's charts, or fails with {@link Unrendered}.
     *
     * @param isInstalled whether the release exists already, so that Flux would upgrade it
     */
    public List<Rendering> render(Manifest document, Neighbourhood around, boolean isInstalled) {
        return releasesOf(document, around, isInstalled).stream()
                .map(release -> new Rendering(
                        outputOf(release),
                        release.namespace,
                        release.substituted,
                        object -> new ValueTrace(release, document, object)::placeOf))
                .toList();
    }

    private List<HelmRelease> releasesOf(Manifest document, Neighbourhood around, boolean isInstalled) {
        if (FluxRelease.isOne(document)) {
            HelmRelease release = new FluxRelease(document, around, charts).read();
            release.isUpgrade = isInstalled;
            return List.of(release);
        }
        if (ArgoApplication.isOne(document)) {
            ArgoApplication application = new ArgoApplication(document, around, charts);
            return application.chartSources().stream().map(application::read).toList();
        }
        boolean isPart = document.tree().text("type").equals("library")
                || (around.folder().path().resolveSibling("").endsWith("charts")
                        && around.folder().find("../../" + Charts.FILE).isPresent());
        return isPart
                ? List.of()
                : List.of(new HelmRelease(
                        document.tree().text("name").toLowerCase(Locale.ROOT).replace('_', '-'), "", around.folder()));
    }

    private Path outputOf(HelmRelease release) {
        Charts.Copy chart = charts.copyOf(release);
        List<JsonNode> values = release.values.stream()
                .map(Values::json)
                .filter(JsonNode::isObject)
                .toList();
        return outputs.get(
                List.of(
                        chart.digest(),
                        release.name,
                        release.namespace,
                        values,
                        release.flags,
                        release.postRenderers,
                        release.isUpgrade),
                () -> {
                    // A schema may name addresses of its own, which helm would fetch.
                    List<String> arguments = new ArrayList<>(List.of(
                            "template",
                            "--skip-schema-validation",
                            "--skip-tests",
                            "--namespace=" + StringUtils.defaultIfEmpty(release.namespace, "default")));
                    for (JsonNode layer : values) {
                        arguments.add("--values=" + written("values.yaml", layer));
                    }
                    arguments.addAll(release.flags);
                    arguments.addAll(List.of("--", release.name, chart.folder().toString()));
                    Path output = template(arguments, release.isUpgrade);
                    for (JsonNode renderer : release.postRenderers) {
                        output = kustomized(output, renderer);
                    }
                    return output;
                });
    }

    private Path template(List<String> arguments, boolean isUpgrade) throws IOException {
        List<String> all = new ArrayList<>(arguments);
        all.add(1, "--is-upgrade=" + isUpgrade);
        Workspace.Outcome outcome = helm.run(all);
        if (outcome.isSuccess()) {
            return outcome.output();
        }
        // In an upgrade, some charts insist on a password that they would look up in the cluster.
        if (isUpgrade) {
            return template(arguments, false);
        }
        throw Unrendered.broken(
                "helm cannot render it (" + HelmProgram.causeIn(outcome) + ")", "correct the chart or its values");
    }

    private Path kustomized(Path rendered, JsonNode renderer) throws IOException {
        ObjectNode kustomization = JsonNodeFactory.instance.objectNode();
        kustomization.putArray("resources").add("rendered.yaml");
        if (renderer.has("patchesStrategicMerge") || renderer.has("patchesJson6902")) {
            throw Unrendered.outOfReach(
                    "its postRenderers use a kind of patch that Flux has dropped", "move it to patches");
        }
        OF_A_POST_RENDERER.stream().filter(renderer::has).forEach(key -> kustomization.set(key, renderer.get(key)));
        if (!kustomization.path("patches").findValues("path").isEmpty()) {
            throw Unrendered.broken("a patch of its postRenderers names a file", "write the patch itself");
        }

        Path file = written(Kustomization.NAMES.get(0), kustomization);
        helm.workspace().write(() -> Files.copy(rendered, file.resolveSibling("rendered.yaml")));
        Workspace.Outcome outcome = new Kustomize(helm.workspace()).buildOwn(requireNonNull(file.getParent()));
        if (!outcome.isSuccess()) {
            throw Unrendered.broken(
                    "kustomize cannot apply its postRenderers (" + HelmProgram.causeIn(outcome) + ")", "correct them");
        }
        return outcome.output();
    }

    private Path written(String name, JsonNode content) throws IOException {
        Path file = helm.workspace().newFolder().resolve(name);
        helm.workspace().write(() -> Files.writeString(file, content.toString()));
        return file;
    }
}
