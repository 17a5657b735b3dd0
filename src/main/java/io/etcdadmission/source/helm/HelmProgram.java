package io.etcdadmission.source.helm;

import io.etcdadmission.source.repository.Workspace;
import io.etcdadmission.text.Secrets;
import io.etcdadmission.text.UserText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Runs the user's helm, without its plugins. */
record HelmProgram(Workspace workspace) {
    private static final int MOST_ERROR_CHARACTERS = 300;

    Workspace.Outcome run(List<String> arguments) throws IOException {
        ProcessBuilder helm = new ProcessBuilder(
                Stream.concat(Stream.of("helm"), arguments.stream()).toList());
        Path empty = workspace.newFolder();
        // A chart's name must not be taken for a folder, and an address must not choose a plugin that downloads it.
        helm.directory(empty.toFile()).environment().put("HELM_PLUGINS", empty.toString());
        helm.environment().put("HELM_CACHE_HOME", workspace.newFolder().toString());
        return workspace.run(helm).orElseThrow(() -> Unrendered.outOfReach("helm is not on the PATH", "install it"));
    }

    static String causeIn(Workspace.Outcome outcome) {
        String cause = StringUtils.normalizeSpace(outcome.errors()
                .replaceFirst("(?s).*?Error: ", "")
                .replace("Use --debug flag to render out invalid YAML", ""));
        return UserText.oneLine(Secrets.masked(StringUtils.abbreviateMiddle(cause, " ... ", MOST_ERROR_CHARACTERS)));
    }
}
