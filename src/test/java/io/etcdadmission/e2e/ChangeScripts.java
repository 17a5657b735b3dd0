package io.etcdadmission.e2e;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Shell functions with which a test writes the states of a repository in a few words. */
final class ChangeScripts {

    /**
     * {@code etcd FILE} writes a protected StatefulSet on etcd 3.6 that is named {@code $NAME}, {@code downgrade FILE}
     * takes it to 3.5, and {@code kustomization FOLDER LINE...} writes a kustomization.
     */
    static final String FUNCTIONS =
            """
            etcd() {
              mkdir -p "$(dirname "$1")"
              sed -e '/enable-v2/d' -e "s/etcd-\\([012]\\)/${NAME:-etcd}-\\1/g" \\
                -e "s|^  name: etcd|  name: ${NAME:-etcd}\\\\n  labels: {admission.etcd.tkestack.io/protected: 'true'}|" \\
                '%s' >"$1"
            }
            downgrade() { sed -i s/3.6.14/3.5.21/ "$1"; }
            fault() { sed -i 's/^\\( *\\)- --name=.*/&\\n\\1- --no-such-flag/' "$1"; }
            kustomization() { mkdir -p "$1" && printf '%%s\\n' "${@:2}" >"$1/kustomization.yaml"; }
            tag() { echo "images: [{name: quay.io/coreos/etcd, newTag: v$1}]"; }
            commit() { git add -A && git commit -qm change; }
            submodule() { git -c protocol.file.allow=always submodule --quiet "$@"; }
            """.formatted(Path.of("examples/statefulset.yaml").toAbsolutePath());

    private ChangeScripts() {}

    /** What blocks a change in a JSON report, as "file rule" or "file error", with the files relative to a folder. */
    static List<String> blockersIn(JsonNode report, String folder) {
        Stream<String> denials = report.required("results")
                .valueStream()
                .flatMap(result -> result.get("findings")
                        .valueStream()
                        .filter(finding -> finding.get("action").asText().equals("deny"))
                        .map(finding ->
                                result.path("overlay").asText(result.get("file").asText()) + " "
                                        + finding.get("rule").asText()));
        Stream<String> errors = report.path("errors")
                .valueStream()
                .map(error -> error.get("file").asText() + " error");
        return Stream.concat(denials, errors)
                .filter(line -> line.startsWith(folder))
                .map(line -> line.substring(folder.length()))
                .distinct()
                .toList();
    }
}
