package io.etcdadmission.forms.shared;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.document.ClusterDocument;
import io.etcdadmission.document.Related;
import io.etcdadmission.etcd.Configuration;
import io.etcdadmission.etcd.InitialCluster;
import io.etcdadmission.etcd.Listeners;
import io.etcdadmission.etcd.Url;
import io.etcdadmission.etcd.plan.Plan;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * What a member that has settings of its own says about itself and its cluster. A text that is not known is empty.
 *
 * @param label what to call it in a message
 * @param addresses the peer URLs that it advertises
 * @param sockets the fixed addresses and ports that it listens on, apart from loopback
 * @param list the entries of its {@code initial-cluster}, in order
 * @param isFounder whether it starts a new cluster, and does not join one
 */
public record ClusterMember(
        String label,
        String name,
        List<String> addresses,
        List<String> sockets,
        List<String> list,
        String token,
        boolean isFounder,
        boolean forcesNewCluster) {
    static final String TOKEN = "initial-cluster-token";
    static final String FORCE_NEW_CLUSTER = "force-new-cluster";
    static final String ADDRESSES = "initial-advertise-peer-urls";

    /** Empty unless the plan lists several members. */
    public static Optional<ClusterMember> of(String label, Plan plan) {
        Configuration configuration = plan.invocation().on(plan.image().likeliest());
        return InitialCluster.in(configuration)
                .filter(cluster -> cluster.size() > 1
                        && !plan.invocation().mayNeverRun()
                        && !plan.invocation().isPastBootstrap())
                .map(cluster -> new ClusterMember(
                        label,
                        configuration.text("name", "default").orElse(""),
                        configuration.text(ADDRESSES, "").stream()
                                .flatMap(urls -> Stream.of(StringUtils.split(urls, ',')))
                                .toList(),
                        Listeners.FLAGS.stream()
                                .flatMap(flag -> socketsOf(configuration, flag))
                                .toList(),
                        cluster.urlsByName().entrySet().stream()
                                .flatMap(member -> member.getValue().stream().map(url -> member.getKey() + "=" + url))
                                .sorted()
                                .toList(),
                        configuration.text(TOKEN, "etcd-cluster").orElse(""),
                        configuration.text(InitialCluster.STATE, "new").equals(Optional.of("new")),
                        configuration.isSetTo(FORCE_NEW_CLUSTER, true)));
    }

    static Stream<String> socketsOf(Configuration configuration, String flag) {
        return Listeners.urls(configuration, flag)
                .filter(Url::hasFixedAddress)
                .map(url -> url.host() + ":" + url.portNumber());
    }

    /** Whether the two lists have a peer URL in common. */
    public boolean knows(ClusterMember other) {
        return !Collections.disjoint(listedUrls(), other.listedUrls());
    }

    private List<String> listedUrls() {
        return list.stream()
                .map(entry -> StringUtils.substringAfter(entry, '='))
                .toList();
    }

    public long clusterSize() {
        return list.stream()
                .map(entry -> StringUtils.substringBefore(entry, '='))
                .distinct()
                .count();
    }

    public JsonNode toJson() {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("label", label)
                .put("name", name)
                .put("token", token)
                .put("isFounder", isFounder)
                .put("forcesNewCluster", forcesNewCluster);
        addresses.forEach(json.putArray("addresses")::add);
        sockets.forEach(json.putArray("sockets")::add);
        list.forEach(json.putArray("list")::add);
        return json;
    }

    /** The other members of the cluster that one plan of the document belongs to. */
    static List<ClusterMember> besides(ClusterDocument document, String key) {
        Function<JsonNode, List<String>> texts =
                list -> list.valueStream().map(JsonNode::asText).toList();
        return document.written(Related.MEMBERS.key(key))
                .valueStream()
                .map(json -> new ClusterMember(
                        json.path("label").asText(),
                        json.path("name").asText(),
                        texts.apply(json.path("addresses")),
                        texts.apply(json.path("sockets")),
                        texts.apply(json.path("list")),
                        json.path("token").asText(),
                        json.path("isFounder").asBoolean(),
                        json.path("forcesNewCluster").asBoolean()))
                .toList();
    }
}
