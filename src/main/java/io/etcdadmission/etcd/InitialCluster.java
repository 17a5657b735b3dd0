package io.etcdadmission.etcd;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The value of {@code initial-cluster}.
 *
 * @param urlsByName each member's peer URLs, as they are written
 */
public record InitialCluster(Map<String, List<String>> urlsByName) {
    public static final String FLAG = "initial-cluster";
    public static final String STATE = "initial-cluster-state";

    /** These find the other members through a service, in place of this list. */
    public static final List<String> DISCOVERY_FLAGS =
            List.of("discovery", "discovery-srv", "discovery-endpoints", "discovery-token");

    /** Empty unless the flag is set to a known value. */
    public static Optional<InitialCluster> in(Configuration configuration) {
        return configuration.text(FLAG, "").filter(text -> !text.isEmpty()).map(InitialCluster::parse);
    }

    /** etcd trims no spaces around a name. */
    static InitialCluster parse(String text) {
        Map<String, List<String>> members = new LinkedHashMap<>();
        GoValues.entries(text).filter(entry -> !entry.isEmpty()).forEach(entry -> {
            String[] sides = entry.split("=", 2);
            members.computeIfAbsent(sides[0], name -> new ArrayList<>())
                    .add(sides.length > 1 ? GoValues.trim(sides[1]) : "");
        });
        return new InitialCluster(members);
    }

    /** Whether nothing tells a member about others, so that it starts a cluster of its own. */
    public static boolean isAbsentFrom(Configuration configuration) {
        return configuration.isComplete() && !configuration.has(FLAG) && !isFoundElsewhere(configuration);
    }

    /** Whether etcd may ask a discovery service for its peers, or may run as a proxy and have none. */
    static boolean isFoundElsewhere(Configuration configuration) {
        return DISCOVERY_FLAGS.stream().anyMatch(configuration::has)
                || configuration.has("discovery-srv-name")
                || !configuration.text("proxy", "off").equals(Optional.of("off"));
    }

    public int size() {
        return urlsByName.size();
    }

    public boolean has(String name) {
        return urlsByName.containsKey(name);
    }
}
