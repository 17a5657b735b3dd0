package io.etcdadmission.forms;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import io.etcdadmission.Fuzzing;
import io.etcdadmission.policy.Write;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** An input is a script in a StatefulSet's command. */
class ScriptFuzzTest extends Fuzzing {
    @Override
    protected Stream<String> seeds() {
        return Stream.of(
                "exec etcd --name=${HOSTNAME##*-} \\\n --data-dir \"${D:-/d}\" $(cat /flags) `id -u`",
                "for i in $(seq 0 $((3 - 1))); do L=\"${L}${L:+,}e-$i=http://e-$i:2380\"; done; export ETCD_INITIAL_CLUSTER=$L; etcd",
                "f() { local a=$1; shift; case $a in *-0|x) etcd \"$@\";; *) return 1;; esac; }; f $HOSTNAME --name=a || exit",
                "set -eu; a=(--name=a); a+=(--x); while ! [[ -d /d/member && $a =~ ^(x|y)$ ]]; do ((n++)); done; exec etcd \"${a[@]/x/y}\"",
                "cat <<-EOF > /c\n\tname: a\n\tEOF\nif [ -z \"$A\" -o 1 -lt 2 ]; then eval \"etcd --config-file=/c\" & wait; fi",
                "etcd $(".repeat(500),
                "A=a; while :; do A=$A$A; done; etcd",
                "etcd '",
                "etcd ${");
    }

    @Override
    protected void check(byte[] input) {
        for (String shell : List.of("sh", "bash")) {
            ObjectNode set = (ObjectNode) Fixtures.yaml(Path.of("examples/statefulset.yaml"));
            ObjectNode container = set.withObject("/spec/template/spec/containers/0");
            container
                    .put("image", "registry.k8s.io/etcd:3.5.21-0")
                    .putArray("ports")
                    .addObject()
                    .put("containerPort", 2379);
            container.putArray("command").add(shell).add("-c").add(text(input)).add("start.sh");
            assertIsJudged(Write.create(Fixtures.formOf(set), Fixtures.document(set)));
        }
    }
}
