package io.etcdadmission.e2e;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.etcdadmission.Fixtures;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * What a user gives a cluster. In a value, CLIENT and PEER stand for the member's own URLs, PORT for a free port, CERT
 * and KEY for a pair of files, VOLUME for where the claim is mounted, and SCRATCH for a folder that goes with the pod.
 */
record FlagSet(Launcher launcher, int size, boolean tls, List<String> extraArgs, Map<String, String> env) {
    enum Launcher {
        KSTONE,
        ETCD_OPERATOR,
        /** The set is the whole command line and environment. */
        NONE,
        /** The arguments are the lines of etcd's configuration file. */
        CONFIG_FILE
    }

    private static final Pattern PLACEHOLDER =
            Pattern.compile("(?<![-\\w])(CLIENT|PEER|CERT|KEY|PORT|VOLUME|SCRATCH)(?![-\\w])");

    FlagSet(int size, boolean tls, List<String> extraArgs, Map<String, String> env) {
        this(Launcher.KSTONE, size, tls, extraArgs, env);
    }

    /** For etcd-io/etcd-operator, which serves no TLS and takes no variables. */
    static FlagSet ofEtcdOptions(int size, List<String> options) {
        return new FlagSet(Launcher.ETCD_OPERATOR, size, false, options, Map.of());
    }

    String scheme() {
        return tls ? "https" : "http";
    }

    FlagSet filledIn(Map<String, String> words) {
        UnaryOperator<String> fill = text -> PLACEHOLDER
                .matcher(text)
                .replaceAll(word -> Matcher.quoteReplacement(
                        word.group().equals("PORT") ? "" + assertDoesNotThrow(Ports::free) : words.get(word.group())));
        Map<String, String> variables = new LinkedHashMap<>(env);
        variables.replaceAll((name, value) -> fill.apply(value));
        return new FlagSet(launcher, size, tls, extraArgs.stream().map(fill).toList(), variables);
    }

    FlagSet inAPod() {
        return filledIn(wordsInAPod());
    }

    /** The set with these settings of a pod, and with the words back in their places. */
    FlagSet fromAPod(List<String> arguments, Map<String, String> variables) {
        Map<String, String> words = new HashMap<>(wordsInAPod());
        words.remove("SCRATCH");
        UnaryOperator<String> unfill = text -> StringUtils.replaceEach(
                text, words.values().toArray(String[]::new), words.keySet().toArray(String[]::new));
        Map<String, String> unfilled = new LinkedHashMap<>(variables);
        unfilled.replaceAll((name, value) -> unfill.apply(value));
        return new FlagSet(launcher, size, tls, arguments.stream().map(unfill).toList(), unfilled);
    }

    private Map<String, String> wordsInAPod() {
        // Without an operator, the URLs have to differ from etcd's defaults, as those of the real member do.
        String address =
                launcher == Launcher.KSTONE || launcher == Launcher.ETCD_OPERATOR ? "://0.0.0.0:" : "://127.0.0.1:1";
        return Map.of(
                "CLIENT",
                scheme() + address + 2379,
                "PEER",
                scheme() + address + 2380,
                "CERT",
                "/etc/etcd/pki/server/server.pem",
                "KEY",
                "/etc/etcd/pki/server/server-key.pem",
                "VOLUME",
                "/var/lib/etcd",
                "SCRATCH",
                "/tmp");
    }

    ObjectNode asCluster(String version) {
        FlagSet inAPod = inAPod();
        if (launcher == Launcher.ETCD_OPERATOR) {
            ObjectNode cluster = (ObjectNode) Fixtures.yaml("""
 apiVersion: operator.etcd.io/v1alpha1
 kind: EtcdCluster
 metadata: {name: orders-etcd}
 spec: {size: %d, version: v%s, storageSpec: {volumeSizeRequest: 20Gi}}
 """.formatted(size, version));
            inAPod.extraArgs.forEach(cluster.withArray("/spec/etcdOptions")::add);
            return cluster;
        }
        ObjectNode cluster = Fixtures.cluster(
                "spec: {size: %d, version: %s%s}".formatted(size, version, tls ? "" : ", secure: null"));
        ObjectNode template = cluster.withObject("/spec/template");
        inAPod.extraArgs.forEach(template.putArray("extraArgs")::add);
        inAPod.env.forEach((name, value) ->
                template.withArray("env").addObject().put("name", name).put("value", value));
        return cluster;
    }
}
