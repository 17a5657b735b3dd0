package io.etcdadmission.cli;

import io.etcdadmission.kubeclient.ApiClient;
import io.etcdadmission.kubeclient.ApiFailure;
import io.etcdadmission.report.MatchesFormat;
import io.etcdadmission.report.Output;
import io.etcdadmission.report.RunOutput;
import io.etcdadmission.restmapper.Matches;
import io.etcdadmission.restmapper.NoMatch;
import io.etcdadmission.restmapper.RestMapper;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "resolve",
        description =
                "Lists the resources that a name could mean, in kubectl's order. kubectl picks the first, or all of them if the name is a category. Exits 2 when nothing matches.",
        footer = {"  etcd-admission resolve etcdclusters", "  etcd-admission resolve deploy -o json"},
        abbreviateSynopsis = true)
public final class ResolveCommand extends Subcommand {
    @Parameters(
            paramLabel = "NAME",
            description = "A plural, singular, short name, kind or category, as in kubectl get NAME.")
    private String name = "";

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            converter = Converters.TextOrJson.class,
            description = "text (the default) or json.")
    private Output output = Output.TEXT;

    @Mixin
    private final ClusterOptions cluster = new ClusterOptions();

    @Override
    public Integer call() throws IOException {
        Matches matches;
        try (ApiClient api = cluster.connect()) {
            matches = new RestMapper(api).resolve(name);
        } catch (ApiFailure | NoMatch e) {
            console().tell(String.valueOf(e.getMessage()));
            return RunOutput.FAILED;
        }
        if (output == Output.JSON) {
            MatchesFormat.printJson(matches, out());
        } else {
            MatchesFormat.printTable(matches, out());
        }
        out().flush();
        matches.undiscovered()
                .forEach(place -> console().tell("discovery failed for " + place + ", which could hold another match"));
        return ExitCode.OK;
    }
}
