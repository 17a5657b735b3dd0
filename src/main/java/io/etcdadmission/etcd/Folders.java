package io.etcdadmission.etcd;

import java.util.Optional;
import java.util.StringTokenizer;
import java.util.function.Consumer;

/** Where a member keeps its data. */
public final class Folders {
    public static final String DATA_DIR = "data-dir";
    public static final String WAL_DIR = "wal-dir";

    private Folders() {}

    /** The folder that {@code data-dir} or {@code wal-dir} stands for; empty when the value is not literal. */
    public static Optional<String> of(Configuration configuration, String flag) {
        if (flag.equals(WAL_DIR)
                && configuration
                        .setting(WAL_DIR)
                        .filter(setting -> !setting.isBlanked())
                        .isEmpty()) {
            return of(configuration, DATA_DIR).map(data -> data + "/member/wal");
        }
        return configuration.text(flag, "").map(Folders::cleaned);
    }

    /**
     * Whether {@code wal-dir} contains the database. etcd replaces that folder when it creates its log, and then exits
     * if the database was in there.
     */
    public static boolean logHoldsData(Configuration configuration) {
        return configuration.has(WAL_DIR)
                && configuration.has(DATA_DIR)
                && of(configuration, DATA_DIR)
                        .flatMap(data -> of(configuration, WAL_DIR).filter(log -> isWithin(data + "/member", log)))
                        .isPresent();
    }

    static void check(Configuration configuration, Consumer<ConfigError> report) {
        if (logHoldsData(configuration)) {
            configuration
                    .error(
                            WAL_DIR,
                            "holds the data of data-dir, and etcd empties that folder to create its log",
                            "remove this setting",
                            DATA_DIR)
                    .ifPresent(report);
        }
    }

    /** Whether the path is the folder or lies below it. Both must be {@link #cleaned}. */
    public static boolean isWithin(String path, String folder) {
        return (path + "/").startsWith(folder.equals("/") ? folder : folder + "/");
    }

    /** An absolute path without empty, {@code .} and {@code ..} steps. */
    public static String cleaned(String path) {
        if (!path.startsWith("/")) {
            return path;
        }
        StringBuilder clean = new StringBuilder();
        for (StringTokenizer steps = new StringTokenizer(path, "/"); steps.hasMoreTokens(); ) {
            String step = steps.nextToken();
            if (step.equals("..")) {
                clean.setLength(Math.max(0, clean.lastIndexOf("/")));
            } else if (!step.equals(".")) {
                clean.append('/').append(step);
            }
        }
        return clean.isEmpty() ? "/" : clean.toString();
    }
}
