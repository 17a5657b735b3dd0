package io.etcdadmission.forms.etcdoperator;

import static io.etcdadmission.forms.etcdoperator.OperatorCluster.OPTIONS;

import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.Fields;
import io.etcdadmission.etcd.Listeners;
import io.etcdadmission.etcd.Origin;
import io.etcdadmission.etcd.plan.Invocation;
import io.etcdadmission.forms.shared.Arguments;
import io.etcdadmission.forms.shared.Expansion;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Merges {@code etcdOptions} as the operator does. It appends the entries unchanged to five flags of its own, and drops
 * any of its own flags that an entry also names.
 */
final class EtcdOptions {
    static final String DATA_DIR = "/var/lib/etcd";

    private static final String POD_NAME = "POD_NAME";
    private static final Pattern DROPS_A_FLAG = Pattern.compile("--([a-z-]{1,40})(?:=.*| [^=]*)?", Pattern.DOTALL);

    private EtcdOptions() {}

    static Invocation merge(ClusterDocument document) {
        String name = document.text(Fields.NAME);
        String pod = name + "-0";
        String url = "http://" + pod + "." + name + "." + document.namespace() + ".svc.cluster.local:";

        Invocation.Builder settings = Invocation.builder("the operator", OPTIONS, Origin.NONE);
        settings.manage();
        settings.ownFlag("name", pod);
        settings.ownFlag(Listeners.PEER, "http://0.0.0.0:2380");
        settings.ownFlag(Listeners.CLIENT, "http://0.0.0.0:2379");
        settings.ownFlag("initial-advertise-peer-urls", url + 2380);
        settings.ownFlag("advertise-client-urls", url + 2379);
        settings.followsPodName(setting -> setting.written().contains("$(" + POD_NAME + ")"));

        Expansion expansion = Expansion.in(document);
        expansion.define(POD_NAME, Optional.of(pod));
        expansion.define("POD_NAMESPACE", Optional.of(document.namespace()));
        // These come from a ConfigMap that the operator writes.
        BiConsumer<String, String> variable = (key, value) -> {
            settings.ownVariable(key, value);
            expansion.define(key, Optional.of(value));
        };
        variable.accept("ETCD_DATA_DIR", DATA_DIR);
        variable.accept("ETCD_INITIAL_CLUSTER", pod + "=" + url + 2380);
        variable.accept("ETCD_INITIAL_CLUSTER_STATE", "new");

        List<Arguments.Entry> entries = Arguments.Entry.allIn(OPTIONS, document.decoded(OPTIONS));
        entries.stream()
                .map(entry -> DROPS_A_FLAG.matcher(entry.text()))
                .filter(Matcher::matches)
                .forEach(entry -> settings.dropOwnFlag(entry.group(1)));
        Arguments.parse(entries, expansion, settings);
        return settings.build();
    }
}
