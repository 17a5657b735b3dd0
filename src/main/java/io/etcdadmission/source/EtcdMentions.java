package io.etcdadmission.source;

import io.etcdadmission.yaml.Limits;
import java.io.IOException;
import java.io.Reader;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;

/** Tells from its bare text whether a file that cannot be parsed may describe an etcd. The word alone is not enough. */
public final class EtcdMentions {
    private static final int CHUNK = 1 << 20;
    private static final int OVERLAP = 512;
    private static final List<String> CLUES = List.of(
            "etcd", "Etcd", "ETCD_", "-urls", "initial-cluster", "quota-backend", "kubeadm", "Kubeadm", "k0sproject");
    private static final Pattern SIGN = Pattern.compile(String.join(
            "|",
            "kind[\"']?: *[\"']?(?:Etcd(?:Cluster)?|ClusterConfiguration|KubeadmControlPlane)",
            "(?:etcd\\.tkestack|operator\\.etcd|k0sproject)\\.io/v1",
            "\\b(?:image|command|chart)[\"']?:[^\\n,]{0,200}?etcd(?!-?[a-z])",
            "(?:listen|advertise)-(?:client|peer)-urls|(?:initial-cluster|quota-backend-bytes)[\"']?[=:]|etcd-arg",
            "ETCD_(?:NAME|DATA_DIR|QUOTA_BACKEND_BYTES|(?:LISTEN|INITIAL|ADVERTISE)_[A-Z_]++)\\b",
            "etcd:\\s{1,40}(?:local|extraArgs):"));
    private static final Pattern OF_A_SERVER = Pattern.compile(
            "(?m)^kind: *[\"']?Etcd(?:Cluster)?[\"']?\\s*$|listen-(?:client|peer)-urls|ETCD_LISTEN_(?:CLIENT|PEER)_URLS\"?(?:[:=]|\\s*$)");
    private static final Pattern TELLING_NAME = Pattern.compile(
            "(?i)(?:.*[-_./])?etcd(?:[-_.](?:cluster|statefulset|sts|conf|config|sops|enc))?\\.(?:ya?ml|json)");

    private EtcdMentions() {}

    /** Reads up to the limit on a file's size, and keeps little of it in memory. */
    static boolean areIn(Reader text) throws IOException {
        char[] chunk = new char[CHUNK];
        String end = "";
        for (long read = 0; read < Limits.FILE_BYTES; read += CHUNK) {
            int length = IOUtils.read(text, chunk);
            String part = end + new String(chunk, 0, length);
            if (areIn(part)) {
                return true;
            }
            if (length < CHUNK) {
                break;
            }
            end = StringUtils.right(part, OVERLAP);
        }
        return false;
    }

    /** A stricter test, for a chart's template. Many charts have a client of etcd, or only rules about it. */
    public static boolean areOfAServerIn(String text) {
        return OF_A_SERVER.matcher(text).find();
    }

    static boolean areIn(String text) {
        return CLUES.stream().anyMatch(text::contains) && SIGN.matcher(text).find();
    }

    /** Whether the file is named as a manifest of etcd itself would be, and not as one of its Secrets or dashboards. */
    static boolean areInName(String file) {
        return TELLING_NAME.matcher(file).matches();
    }
}
