package io.etcdadmission.cli;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.etcdadmission.cli.report.JsonOutput;
import io.etcdadmission.cli.report.Output;
import io.etcdadmission.cli.report.Report;
import io.etcdadmission.cli.report.Stderr;
import io.etcdadmission.kubeclient.ApiClient;
import io.etcdadmission.kubeclient.ApiFailure;
import io.etcdadmission.restmapper.ApiResource;
import io.etcdadmission.restmapper.Matches;
import io.etcdadmission.restmapper.NoMatch;
import io.etcdadmission.restmapper.RestMapper;
import io.etcdadmission.text.UserText;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "resolve",
        description =
                "Lists the resources that a name could mean, in kubectl's order. kubectl picks the first, or all of them if the name is a category. Exits 2 when nothing matches.",
        footerHeading = "%nExamples:%n",
        footer = {"  etcd-admission resolve etcdclusters", "  etcd-admission resolve deploy -o json"},
        sortOptions = false,
        abbreviateSynopsis = true)
public final class ResolveCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "NAME",
            description = "A plural, singular, short name, kind or category, as in kubectl get NAME.")
    private String name = "";

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            converter = TextOrJson.class,
            description = "text (the default) or json.")
    private Output output = Output.TEXT;

    @Mixin
    private final ClusterOptions cluster = new ClusterOptions();

    @Spec
    @SuppressWarnings("NullAway.Init") // set by picocli
    private CommandSpec command;

    private final ObjectMapper mapper;

    public ResolveCommand(ObjectMapper mapper) {
        this.mapper = mapper;
    }

    @Override
    public Integer call() throws IOException {
        PrintWriter out = command.commandLine().getOut();
        PrintWriter err = command.commandLine().getErr();
        Matches matches;
        try (ApiClient api = cluster.connect(mapper)) {
            matches = new RestMapper(api).resolve(name);
        } catch (ApiFailure | NoMatch e) {
            Stderr.print(err, String.valueOf(e.getMessage()));
            return Report.FAILED;
        }
        if (output == Output.JSON) {
            printJson(matches, out);
        } else {
            printTable(matches, out);
        }
        out.flush();
        matches.undiscovered()
                .forEach(place ->
                        Stderr.print(err, "discovery failed for " + place + ", which could hold another match"));
        return ExitCode.OK;
    }

    private static void printTable(Matches matches, PrintWriter out) {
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

    private static void printJson(Matches matches, PrintWriter out) throws IOException {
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
