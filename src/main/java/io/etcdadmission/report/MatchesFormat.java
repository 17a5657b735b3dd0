package io.etcdadmission.report;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonGenerator;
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
        JsonGenerator json = JsonOutput.to(out);
        json.writeStartObject();
        json.writeArrayFieldStart("matches");
        for (ApiResource match : matches.all()) {
            json.writeStartObject();
            json.writeStringField("group", match.group());
            json.writeStringField("version", match.version());
            json.writeStringField("resource", match.plural());
            json.writeStringField("kind", match.kind());
            json.writeBooleanField("namespaced", match.namespaced());
            json.writeBooleanField("picked", matches.isPicked(match));
            json.writeEndObject();
        }
        JsonOutput.finish(json, out);
    }
}
