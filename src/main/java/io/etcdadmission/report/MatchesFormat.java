package io.etcdadmission.report;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.restmapper.ApiResource;
import io.etcdadmission.restmapper.Matches;
import io.etcdadmission.text.UserText;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the command {@code resolve} prints. */
public final class MatchesFormat {
    private MatchesFormat() {}

    public static void printTable(Matches matches, PrintWriter out) {
        List<List<String>> rows = new ArrayList<>(List.of(List.of("RESOURCE", "VERSION", "KIND", "SCOPE", "PICKED")));
        for (ApiResource match : matches.all()) {
            rows.add(Stream.of(
                            match.qualifiedName(),
                            match.version(),
                            match.kind(),
                            match.namespaced() ? "Namespaced" : "Cluster",
                            matches.isPicked(match) ? "yes" : "no")
                    .map(UserText::oneLine)
                    .toList());
        }
        String layout = IntStream.range(0, rows.get(0).size())
                .map(column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElseThrow())
                .mapToObj(width -> "%-" + width + "s")
                .collect(joining("  "));
        rows.forEach(row -> out.println(String.format(layout, row.toArray()).stripTrailing()));
    }

    public static void printJson(Matches matches, PrintWriter out) throws IOException {
        ObjectNode json = JsonOutput.object();
        ArrayNode listed = json.putArray("matches");
        for (ApiResource match : matches.all()) {
            listed.addObject()
                    .put("group", match.group())
                    .put("version", match.version())
                    .put("resource", match.plural())
                    .put("kind", match.kind())
                    .put("namespaced", match.namespaced())
                    .put("picked", matches.isPicked(match));
        }
        JsonOutput.print(json, out);
    }
}
