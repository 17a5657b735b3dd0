package io.etcdadmission.source.helm;

import com.fasterxml.jackson.databind.JsonNode;
import io.etcdadmission.report.Place;
import io.etcdadmission.source.repository.RepositoryFolder;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** All that {@code helm template} needs for one release. */
final class HelmRelease {
    final String name;
    final String namespace;
    final RepositoryFolder chart;
    /** The later ones win. */
    final List<Values> values = new ArrayList<>();
    /** What the flags set, which wins over all {@link #values}. */
    final List<Values> parameters = new ArrayList<>();

    final List<String> flags = new ArrayList<>();
    /** Kustomizations without resources, to be applied in order. */
    final List<JsonNode> postRenderers = new ArrayList<>();

    /** The variables in the values that a Kustomization of Flux may fill in. */
    final Set<String> substituted = new TreeSet<>();

    boolean dropsChartValues;
    boolean isUpgrade;

    HelmRelease(String name, String namespace, RepositoryFolder chart) {
        this.name = name;
        this.namespace = namespace;
        this.chart = chart;
    }

    /** Adds a parameter with a flag such as {@code --set}. A comma in a value is no separator, unless braces enclose it. */
    void set(String flag, String key, String value, Place place) {
        flags.add(flag + "=" + key + "="
                + (value.startsWith("{") && value.endsWith("}") ? value : value.replaceAll("(?<!\\\\),", "\\\\,")));
        parameters.add(Values.ofParameter(key, value, place));
    }
}
